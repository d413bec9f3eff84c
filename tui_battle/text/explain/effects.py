"""What effects and triggers do, as sentences."""

import re
from collections.abc import Iterable

from tui_battle.database.model import effects as fx
from tui_battle.database.model.base import Formula
from tui_battle.database.model.records import Database
from tui_battle.database.model.traits import Moment, Trigger
from tui_battle.database.phrases import counted, listed
from tui_battle.text.explain.formulas import PLACES, Wording, named, percent, sentence, spoken

_GROUPS = {
    "allies": "each ally", "other_allies": "each other ally", "foes": "each foe",
    "random_foe": "a random foe", "party": "each of the party", "troop": "each enemy",
}  # fmt: skip

_MOMENTS: dict[Moment, tuple[str, str]] = {
    "battle_start": ("as a battle starts", ""),
    "ambush": ("on starting with the advantage", ""),
    "turn_start": ("as each turn starts", ""),
    "tick": ("each turn", ""),
    "turn_end": ("as each turn ends", ""),
    "acting": ("before acting", ""),
    "acted": ("after acting", ""),
    "go_ended": ("after its last action", ""),
    "rest": ("on doing nothing", ""),
    "relay": ("on passing an action", "the receiver"),
    "before_hit": ("just before it is hit", "the attacker"),
    "hit_taken": ("when hit", "the attacker"),
    "hit_dealt": ("on landing a hit", "the target"),
    "ally_hit": ("when an ally is hit", "that ally"),
    "blocked": ("on blocking", "the attacker"),
    "attacked": ("after being attacked", "the attacker"),
    "fallen": ("on falling", ""),
    "ally_fallen": ("when an ally falls", "that ally"),
    "state_added": ("as it begins", ""),
}
"""Each moment, and what to call `b` then if it is someone else."""

_BY_A_MOVE = {"before_hit": "by", "hit_taken": "by", "attacked": "with", "hit_dealt": "with"}
_A_MOVE = re.compile(r"it is (an? (?:\w+ or )*\w+ move)(?:$| and (?!.* or )(.+))")
"""A condition that begins with the kind of move, which reads better as part of the moment."""

_UNNOTICED = (
    fx.AttackStates, fx.Equip, fx.Rename, fx.ChangeClass, fx.SetSwitches, fx.SetVariables, fx.Say, fx.Timer,
    fx.Screen, fx.Fade, fx.Animate, fx.Play, fx.Unsupported,
)  # fmt: skip


def effect_sentences(words: Wording, effects: Iterable[fx.Effect]) -> list[str]:
    """One for each effect that a player could notice."""
    return [sentence(clause) for clause in _clauses(words, effects)]


def trigger_sentence(database: Database, trigger: Trigger, owner: str) -> str:
    """Empty if it does nothing that a player could notice."""
    if trigger.description:
        return trigger.description
    moment, other = _MOMENTS[trigger.on]
    words = Wording(database, owner, other or owner)
    test = words.condition(trigger.when) if trigger.when else ""
    if trigger.on in _BY_A_MOVE and (move := _A_MOVE.fullmatch(test)):
        moment, test = f"{moment} {_BY_A_MOVE[trigger.on]} {move[1]}", move[2]
    limits = [
        f"if {test}" if test else "",
        f"{percent(trigger.chance)} of the time" if trigger.chance < 1 else "",
        f"once per {trigger.once_per}" if trigger.once_per else "",
    ]
    clauses = _clauses(words, trigger.effects)
    return sentence(f"{', '.join(filter(None, [moment, *limits]))}: {'; '.join(clauses)}") if clauses else ""


def _clauses(words: Wording, effects: Iterable[fx.Effect]) -> list[str]:
    clauses = []
    for effect in effects:
        if isinstance(effect, _UNNOTICED):
            continue
        own = words
        if isinstance(effect, fx.React):
            clause = f"{words.owner} answers with {words.skill(effect.skill)}"
        elif isinstance(effect, fx.BattlerEffect):
            who = {"target": words.other, "user": words.owner, **_GROUPS}.get(effect.on, "someone")
            own = Wording(words.database, words.owner, "it" if effect.on in _GROUPS else who)
            deed = _done_to(own, effect)
            clause = deed and f"{who} {deed}"
        else:
            clause = _done(words, effect)
        clause = clause or _as_documented(effect)
        clauses.append(f"{clause} if {own.condition(effect.when)}" if effect.when else clause)
    return clauses


def _as_documented(effect: fx.Effect) -> str:
    """For an effect with no wording of its own below: the first sentence of its record's docstring."""
    first = (effect.__doc__ or "").partition(".")[0]
    return first[:1].lower() + first[1:]


def _done_to(words: Wording, effect: fx.BattlerEffect) -> str:
    database, word = words.database, words.database.terms.word
    match effect:
        case fx.Recover(pool=pool, amount=amount, share=share):
            parts = [f"{percent(share)} of its {word(pool)}"] * bool(share)
            parts += [f"{words.amount(amount)} {word(pool)}"] * bool(amount or not share)
            return f"recovers {listed(parts)}"
        case fx.Gain(pool=pool, amount=amount):
            unit = database.system.pools[pool].unit if pool in database.system.pools else 1
            if unit > 1:  # players count such a pool in bars
                amount = f"({amount}) / {unit}" if isinstance(amount, str) else amount / unit
            return _change(words, amount, words.pool(pool))
        case fx.Hurt(amount=amount, lethal=lethal):
            return f"takes {words.amount(amount)} damage{'' if lethal else ', never its last HP'}"
        case fx.Revive(amount=amount):
            return f"gets back up with {words.amount(amount)} {word('hp')}"
        case fx.RecoverAll():
            return "is fully restored"
        case fx.AddState():
            return _state_added(words, effect)
        case fx.RemoveState(state=state) if state == database.system.knockout_state:
            return f"gets back up{_odds(words, effect.chance)}"
        case fx.RemoveState(state=state, chance=chance):
            return f"loses {words.state(state)}{_odds(words, chance)}"
        case fx.Cleanse(tags=tags):
            return f"loses every {listed(map(spoken, tags), 'or')} state"
        case fx.PassStates(tags=tags):
            return f"takes over {words.owner}'s {listed(map(spoken, tags))} states"
        case fx.Buff(param=param, turns=turns) | fx.Debuff(param=param, turns=turns):
            way = "gains" if isinstance(effect, fx.Buff) else "loses"
            return f"{way} 25% {word(param)} for {counted(turns, 'turn')}"
        case fx.RemoveBuff(param=param) | fx.RemoveDebuff(param=param):
            way = "raised" if isinstance(effect, fx.RemoveBuff) else "lowered"
            return f"has {way} {word(param)} put back to normal"
        case fx.Flee():
            return "leaves the battle"
        case fx.Grow(param=param, amount=amount):
            return f"{_change(words, amount, word(param))} for good"
        case fx.Learn(skill=skill, forget=forget):
            return f"{'forgets' if forget else 'learns'} {words.skill(skill)}"
        case fx.Move(to=place):
            return f"ends up {PLACES[place]}"
        case fx.GrantActions(amount=amount, next_turn=later):
            way = "gains" if amount > 0 else "loses"
            return f"{way} {counted(abs(amount), 'action')}{' next turn' * later}"
        case fx.Launch(skill=skill, turns=turns):
            return f"has {words.skill(skill)} land on its place in {counted(turns, 'turn')}"
        case fx.Steal():
            return "steals an item from the bag"
        case fx.Stagger(amount=points):
            return f"loses {points} poise"
        case fx.DropLoot():
            return "drops what it stole"
        case fx.Study():
            return f"has its {word('hp')} and defence shown from then on"
        case fx.Appear():
            return "joins the fight"
        case fx.Transform(enemy=enemy):
            return f"turns into {named(database.enemies, enemy)}"
        case fx.Force(skill=skill):
            return f"uses {words.skill(skill)} at once"
        case fx.GainExperience(amount=amount):
            return _change(words, amount, word("exp"))
        case fx.GainLevels(amount=amount):
            return _change(words, amount, word("level"))
    return ""


def _done(words: Wording, effect: fx.Effect) -> str:
    database = words.database
    match effect:
        case fx.Summon(enemy=enemy):
            return f"{named(database.enemies, enemy)} is called in"
        case fx.StopMove():
            return "the move stops there"
        case fx.CancelTurn():
            return "whoever has not acted loses this turn"
        case fx.End():
            return "the battle ends"
        case fx.GainGold(amount=amount):
            return f"the party {_change(words, amount, database.terms.word('gold'))}"
        case fx.GainItem(item=item, amount=amount):
            name = named(database.items if item in database.items else database.equipment, item)
            return f"the party {_change(words, amount, name)}"
        case fx.ChangeMember(actor=actor, leave=leave):
            return f"{named(database.actors, actor)} {'leaves' if leave else 'joins'} the party"
        case fx.Reserve():
            return "a script runs afterwards"
    return ""


def _change(words: Wording, amount: Formula, what: str) -> str:
    if not isinstance(amount, str) and amount < 0:
        return f"loses {words.amount(-amount)} {what}"
    return f"gains {words.amount(amount)} {what}"


def _odds(words: Wording, chance: Formula) -> str:
    if isinstance(chance, str):
        return f" (chance: {words.formula(chance)})"
    return f" ({percent(chance)} chance)" if chance < 1 else ""


def _state_added(words: Wording, effect: fx.AddState) -> str:
    state = words.database.states.get(effect.state)
    if effect.state == words.database.system.knockout_state:
        return f"is knocked out{_odds(words, effect.chance)}"
    stacks = f"{effect.stacks} stacks of " if effect.stacks > 1 else ""
    length = ""
    if state and state.expires != "never":
        turns = words.amount(effect.turns) if effect.turns is not None else state.turns
        longest = f" to {state.max_turns}" if effect.turns is None and state.max_turns > state.turns else ""
        length = f" for {counted(f'{turns}{longest}', 'turn')}"
    return f"gets {stacks}{words.state(effect.state)}{length}{_odds(words, effect.chance)}"
