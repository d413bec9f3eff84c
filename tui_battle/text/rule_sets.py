"""What each rule set is, for the player."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import listed


class Guide(NamedTuple):
    summary: str
    """For the choice of tale."""
    explanation: tuple[str, ...]
    """For the help screen."""
    commands: dict[Verb, str]
    """Help for the commands that are no skill. `{name}` and `{chance}` are the option's."""


GUIDES = {
    "classic": Guide(
        "Plan the whole party's turn, then watch it play.",
        (
            "Give everyone an order, then both sides act, the quickest first.",
            "Skills cost MP or TP. TP builds as you deal and take blows.",
            "Guard halves damage until the turn ends, and goes before most moves.",
            "Elements matter: hit a weakness for more.",
            "A failed escape loses the turn, but the next try is likelier.",
        ),
        {
            Verb.FIGHT: "Give each of the party an order.",
            Verb.ESCAPE: "Run, with a {chance:.0%} chance. Failing loses the turn.",
        },
    ),
    "duo": Guide(
        "A hero and a partner. Time your hits and blocks.",
        (
            "You and your partner each have one go a turn, in either order. Then the enemies act.",
            "Time a press for a stronger move. Press as a blow lands to block some of it, and any ailment.",
            "Damage is attack less defence. Mind what you touch: spikes, fire and sparks hurt.",
            "Only you have HP. A partner who is hit misses one turn for each point of damage.",
            "You share one pool for moves, and one gauge that fills a little each turn.",
        ),
        {
            Verb.SWAP: "Let the other one go first.",
            Verb.PASS: "Let this go pass.",
            Verb.DIP: "Several items as one action.",
            Verb.ESCAPE: "Mash to run. Failing loses both goes.",
        },
    ),
    "relay": Guide(
        "Act in any order, and pass turns to each other.",
        (
            "Each of the three has one action a turn. Switch lets them go in any order.",
            "Relay gives an action to a friend, but each attack tires: 1 less damage until the turn ends.",
            "Whoever is in front deals 1 more and is aimed at most. Rotating is free before anyone has "
            "finished.",
            "Press as a blow lands to block some of it, and its condition. Dead on, you block twice as much.",
            "Each reaches different places: the air, the front, underground. Spy shows an enemy's HP.",
        ),
        {
            Verb.RELAY: "Give this action to {name}, who tires with each attack. Once a turn.",
            Verb.ROTATE: "Free: the front goes to the back. The front deals 1 more.",
            Verb.SWAP: "Free: change places.",
            Verb.SWITCH: "Free: let someone else act first.",
            Verb.PASS: "Let this action pass.",
            Verb.ESCAPE: "Type the keys in time. Failing loses the turn.",
        },
    ),
}
_TIME_PROGRESS = {
    "wait": "Everyone acts when their gauge fills, the quickest most often. Time stops while you choose.",
    "active": "Everyone acts when their gauge fills, the quickest most often. Time runs on while you choose.",
}
"""In place of the first line of classic's explanation."""


def guide_to(database: Database) -> Guide:
    """Its rule set's, with the rules that this content opts into."""
    guide = GUIDES[database.system.rules]
    flow = _TIME_PROGRESS.get(database.system.battle_system, guide.explanation[0])
    return guide._replace(explanation=(flow, *guide.explanation[1:], *_opted_into(database)))


def _opted_into(database: Database) -> Iterator[str]:
    rules, pools = database.system.timing, database.system.pools
    if any(enemy.poise for enemy in database.enemies.values()):
        yield "A hit on a weakness takes one of a foe's poise. With none left it breaks, and loses a move."
    if any(skill.joint for skill in database.skills.values()):
        yield "A joint skill takes TP from each hero in it, but only one of them spends a move."
    yield from (each.description for each in database.system.triggers if each.description and not each.tag)
    if rules.perfect_ms:
        yield f"A press that is dead on is perfect, for {rules.perfect_bonus} more."
    if parry := rules.parry:
        yield (
            f"The parry key stops a blow, but its window is tight, and a miss hurts {parry.risk} more."
            + " A blow marked No parry can only be blocked." * bool(parry.when)
        )
    if flourish := rules.flourish:
        gains = listed([pools[pool].name for pool in flourish.gain]) or "show"
        yield f"After a well-timed move, press again as the ring closes: a flourish, for {gains}."
