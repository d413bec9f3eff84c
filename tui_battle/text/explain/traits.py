"""What traits and tags give their holder, as sentences."""

from tui_battle.battle.viewing import LASTING
from tui_battle.database.model.traits import LIVE, MULTIPLIED_FIGURES, Trait
from tui_battle.database.phrases import counted
from tui_battle.text.explain.formulas import Wording, percent, sentence, spoken

SHARES = {
    "hit": "hit rate", "eva": "evasion", "cri": "critical rate", "cev": "critical evasion",
    "mev": "magic evasion", "mrf": "magic reflection", "cnt": "counter rate",
}  # fmt: skip
"""Chances that traits add to."""

_REGENERATED = {"hrg": "hp", "mrg": "mp", "trg": "tp"}
_SUMS = {
    "attack_speed": "attack speed", "attack_hits": "hits with each attack", "moves": "actions a turn",
    "window_ms": "timing windows, in ms,", "attack_bonus": "attack", "defence_bonus": "defence",
    "damage_bonus": "damage taken", "block_bonus": "damage stopped by a block",
    "discount": "discount on skills",
}  # fmt: skip
_RATES = {
    "tgr": "chance of being targeted", "grd": "guard strength", "rec": "healing received",
    "pha": "effect of items", "mcr": "magic costs", "tcr": "TP gained", "pdr": "physical damage taken",
    "mdr": "magical damage taken", "fdr": "floor damage taken", "exr": "experience",
    "damage_dealt": "damage dealt", "damage_taken": "damage taken",
}  # fmt: skip
_TAGS = {
    "guard": "takes less damage",
    "dual_wield": "wields two weapons",
    "preserve_tp": "keeps TP between battles",
    "pays_in_hp": "pays for skills in HP",
    "unstoppable": "no state stops it from acting",
    "substitute": "steps in front of allies in danger",
    "auto_battle": "fights by itself",
    "dependent": "gives up when the others on its side have fallen",
}
"""The tags that the rules themselves act on."""


def tag_sentence(tag: str) -> str:
    """Empty for a tag that only other content asks about."""
    return sentence(_TAGS[tag]) if tag in _TAGS else ""


def trait_sentence(words: Wording, trait: Trait) -> str:
    """Empty if it changes nothing, or nothing in a battle."""
    clause = _clause(words, trait)
    if clause and trait.when:
        clause += f" {'when' if trait.kind in LIVE else 'while'} {words.condition(trait.when)}"
    return clause and sentence(clause)


def _clause(words: Wording, trait: Trait) -> str:
    kind, of, value = trait.kind, trait.of, trait.value
    if isinstance(value, str):
        subject = _RATES.get(kind) or _SUMS.get(kind) or spoken(kind)
        return f"{subject} {'×' if kind in _RATES else '+'} {words.amount(value)}"
    if kind in SHARES:
        return f"{SHARES[kind]} {'+' * (value > 0)}{percent(value)}" if value else ""
    if kind in _REGENERATED:
        way = "regains" if value > 0 else "loses"
        return (
            f"{way} {percent(abs(value))} of its {words.pool(_REGENERATED[kind])} each turn" if value else ""
        )
    if kind in _SUMS:
        return f"{_SUMS[kind]} {value:+g}" if value else ""
    if kind in _RATES:
        return f"{_RATES[kind]} {_scaled(value)}" if value != 1 or kind not in MULTIPLIED_FIGURES else ""
    return _keyed(words, kind, of, value)


def _scaled(rate: float) -> str:
    return f"{'+' * (rate > 1)}{percent(rate - 1)}"


def _keyed(words: Wording, kind: str, of: str, value: float) -> str:
    system, word = words.database.system, words.database.terms.word
    match kind:
        case "param_rate" | "element_rate" | "debuff_rate" | "state_rate" if value == 1:
            return ""
        case "param_rate":
            return f"{word(of)} {_scaled(value)}"
        case "element_rate":
            manner = "weak to" if value > 1 else "resists" if value else "immune to"
            return f"{manner} {words.element(of)}" + (f" (damage {_scaled(value)})" if value else "")
        case "debuff_rate":
            return f"chance of lowered {word(of)} {_scaled(value)}"
        case "state_rate" if value:
            return f"chance of {words.state(of)} {_scaled(value)}"
        case "state_rate" | "state_resist":
            return f"immune to {words.state(of)}{'' if of in words.database.states else ' states'}"
        case "state_turns":
            if value > LASTING:
                return f"{words.state(of)} never wears off"
            turns = counted(abs(int(value)), "turn")
            return f"{words.state(of)} lasts {turns} {'longer' if value > 0 else 'less'}"
        case "defence_against":
            return f"defence against {words.element(of)} {value:+g}"
        case "pool_max":
            return f"max {words.pool(of)} {value:+g}"
        case "attack_element":
            return f"attacks deal {words.element(of)} damage"
        case "attack_state":
            return f"attacks inflict {words.state(of)} ({percent(value)} chance)"
        case "attack_skill":
            return f"attacks with {words.skill(of)}"
        case "add_skill":
            return f"grants {words.skill(of)}"
        case "extra_action":
            return f"{percent(value)} chance of an extra action"
        case "seal_skill_type":
            return f"can't use {system.skill_types.get(of, of)}"
        case "seal_skill":
            return f"can't use {words.skill(of)}"
        case "seal_tag":
            return f"can't use {spoken(of)} moves"
        case "seal_slot":
            return f"can't wear anything as {system.slots.get(of, of)}"
        case "tag":
            return _TAGS.get(of) or f"counts as {spoken(of)}"
    return ""
