"""Why something can't be picked, as a sentence."""

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.refusals import Reason, Refusal
from tui_battle.database.phrases import pool_name

SENTENCES = {
    Reason.NOTHING_ASKED: "Nothing is being asked.",
    Reason.WRONG_KIND_OF_ANSWER: "That does not answer what is being asked.",
    Reason.NOT_OFFERED: "That is not on this menu.",
    Reason.NOT_A_TARGET: "That is not a target for this move.",
    Reason.OUT_OF_RANGE: "That result is out of range.",
    Reason.TOO_MANY_DIGITS: "Give at most {} digits.",
    Reason.NO_TIMER: "No timer is running.",
    Reason.NOT_ENOUGH: "Not enough {}.",
    Reason.NONE_LEFT: "None left.",
    Reason.LAST_ONE_TAKEN: "The last one is spoken for.",
    Reason.NO_SKILLS: "None learned yet.",
    Reason.EMPTY_BAG: "The bag is empty.",
    Reason.SEALED: "Sealed.",
    Reason.ITEMS_SEALED: "Items are sealed.",
    Reason.WRONG_WEAPON: "Needs another kind of weapon.",
    Reason.NOT_FOR_BATTLE: "Not for use in battle.",
    Reason.ONLY_FOR_BATTLE: "Only for use in battle.",
    Reason.NO_EFFECT: "It would do nothing now.",
    Reason.REQUIREMENT_UNMET: "The moment is not right.",
    Reason.TEAM_NOT_FREE: "{} must be free to join in.",
    Reason.PARTNER_SHORT_OF_TP: "{} has not enough TP to join in.",
    Reason.TP_PROMISED: "{}'s TP is spoken for.",
    Reason.NOBODY_DOWN: "Nobody is down.",
    Reason.OUT_OF_REACH: "Nothing is within its reach.",
    Reason.ABSENT: "Not here.",
    Reason.CANNOT_MOVE: "Unable to move.",
    Reason.NO_ESCAPE: "There is no escaping this fight.",
    Reason.ITEM_EXPECTED: "Choose an item.",
    Reason.NO_USABLE_ITEM: "No item can be used.",
    Reason.KNOCKED_OUT: "{} is knocked out.",
    Reason.NOBODY_TO_SWAP_WITH: "There is nobody to swap with.",
    Reason.IN_A_LESSON: "Not during the lesson.",
    Reason.BETWEEN_ACTIONS: "Not between two actions.",
    Reason.HAS_ACTED: "{} has had a go.",
    Reason.CANNOT_ACT: "{} can't act.",
    Reason.NOBODY_FREE: "Nobody else is free.",
    Reason.NOBODY_TO_RELAY_TO: "There is nobody to relay to.",
    Reason.FORMATION_FIXED: "Only before anyone has run out of actions.",
    Reason.ALREADY_RELAYED: "{} has already relayed this turn.",
    Reason.CANNOT_RELAY: "{} can't relay now.",
    Reason.CANNOT_RECEIVE: "{} can't take an action now.",
    Reason.AT_LIMIT: "It can go no higher.",
    Reason.NOT_ENOUGH_POINTS: "Not enough points.",
}


def refusal_in_words(battle: Battle, refusal: Refusal | None) -> str:
    """Empty for none."""
    return SENTENCES[refusal.reason].format(_subject(battle, refusal)) if refusal else ""


def _subject(battle: Battle, refusal: Refusal) -> str:
    if refusal.reason is Reason.NOT_ENOUGH:
        return pool_name(battle.database, refusal.subject)
    if refusal.reason is Reason.TEAM_NOT_FREE:
        return battle.database.actors[refusal.subject].name
    battler = battle.state.battlers.get(refusal.subject)
    return battler.name if battler else refusal.subject
