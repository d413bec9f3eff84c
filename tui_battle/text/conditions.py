"""A battler's states and buffs, each as an icon and in words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tui_battle.battle.protocol.views import BattlerView
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import State
from tui_battle.database.model.tags import BattlerTag
from tui_battle.database.model.terms import Terms
from tui_battle.database.phrases import counted


class Icon(NamedTuple):
    glyph: str
    colour: str
    hints: str = ""
    """How words begin, in the name of a state that it suits."""


ICONS = {
    "warning": Icon("!", "accent", "fuse"),
    "fire": Icon("♨", "warn", "burn fire flame heat hot scorch blaz"),
    "drop": Icon("≈", "info", "soak wet dous drench drown"),
    "oil": Icon("●", "gold", "oil greas stick tar"),
    "poison": Icon("☠", "magic", "poison venom toxi blight"),
    "frost": Icon("❄", "info", "froz freez frost chill ice"),
    "spark": Icon("↯", "gold", "electri shock spark paraly numb charge"),
    "light": Icon("☼", "gold", "lit light bright glow"),
    "sleep": Icon("☾", "info", "sleep asleep drows"),
    "stun": Icon("✶", "bad", "stun dizz daze"),
    "muddle": Icon("?", "magic", "confus beguil charm"),
    "blind": Icon("ø", "dim", "blind ink"),
    "ghost": Icon("◌", "dim", "invisib hidden dodg"),
    "shield": Icon("◈", "info", "guard shield plat brace sturdy"),
    "broken": Icon("✗", "bad", "crack brok break flip"),
    "thorns": Icon("♠", "good", "thorn spik"),
    "mirror": Icon("⇄", "info", "mirror reflect"),
    "taunt": Icon("⚑", "warn", "taunt challeng provok"),
    "heart": Icon("♥", "good", "regen mend"),
    "up": Icon("▲", "good"),
    "down": Icon("▼", "bad"),
    "sealed": Icon("⊘", "bad", "seal silen"),
}
_BY_TRAIT = {
    "mrf": "mirror", "cnt": "thorns", "eva": "ghost", "hrg": "heart", "seal_tag": "sealed",
    "seal_skill_type": "sealed", "seal_skill": "sealed",
}  # fmt: skip
_BETTER_WHEN_LOW = frozenset({"damage_taken", "damage_bonus", "pdr", "mdr", "element_rate"})
_RATES = frozenset({"damage_taken", "damage_dealt", "pdr", "mdr", "element_rate", "param_rate"})


class Condition(NamedTuple):
    icon: Icon
    name: str
    stacks: int = 1
    turns: int | None = None

    @property
    def brief(self) -> str:
        return self.name + (f" ×{self.stacks}" if self.stacks > 1 else "")

    @property
    def in_full(self) -> str:
        return self.brief + (f" ({counted(self.turns, 'turn')})" if self.turns else "")


def conditions(battler: BattlerView, terms: Terms) -> Iterator[Condition]:
    for skill, turns in battler.incoming:
        yield Condition(Icon("↓", "accent"), skill.name, turns=turns)
    yield from states_and_buffs(battler, terms)


def states_and_buffs(battler: BattlerView, terms: Terms) -> Iterator[Condition]:
    for held in battler.states:
        if held.state.name:
            yield Condition(_icon_of(held.state), held.state.name, held.stacks, held.turns)
    for param, stage in zip(PARAMS, battler.buffs, strict=True):
        if stage:
            yield Condition(ICONS["up" if stage > 0 else "down"], f"{terms.word(param)} {stage * 25:+}%")


def _icon_of(state: State) -> Icon:
    if state.icon in ICONS:
        return ICONS[state.icon]
    if len(state.icon) == 1:
        return Icon(state.icon, "accent")
    return ICONS[_by_name(f"{state.name} {state.id}") or _by_rules(state)]


@lru_cache(maxsize=512)
def _by_name(name: str) -> str:
    words = name.lower().replace("_", " ").split()
    for key, icon in ICONS.items():
        if icon.hints and any(word.startswith(tuple(icon.hints.split())) for word in words):
            return key
    return ""


def _by_rules(state: State) -> str:
    if state.restriction != "none":
        return "stun" if state.restriction == "cannot_move" else "muddle"
    if BattlerTag.PROVOKING in state.tags:
        return "taunt"
    for trait in state.traits:
        if trait.kind in _BY_TRAIT and not (isinstance(trait.value, float | int) and trait.value < 0):
            return _BY_TRAIT[trait.kind]
    if BattlerTag.BAD in state.tags or BattlerTag.GOOD in state.tags:
        return "down" if BattlerTag.BAD in state.tags else "up"
    for trait in state.traits:
        if isinstance(trait.value, float | int):
            is_raised = trait.value > (trait.kind in _RATES)
            return "up" if is_raised != (trait.kind in _BETTER_WHEN_LOW) else "down"
    return "warning"
