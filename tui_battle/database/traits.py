"""What a battler is, and how it reacts: traits and triggers."""

from typing import Literal, TypeAlias, get_args

from tui_battle.database.base import Formula, Record
from tui_battle.database.effects import Effect

SummedFigure: TypeAlias = Literal[
    "hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg",
    "attack_speed", "attack_hits", "moves", "window_ms",
]  # fmt: skip
"""Sums from 0. `moves` adds to the action budget; `window_ms` widens timed presses."""

MultipliedFigure: TypeAlias = Literal["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"]
"""Products from 1."""

KeyedRate: TypeAlias = Literal["param_rate", "element_rate", "debuff_rate", "state_rate"]
"""A product from 1 for each `of`."""

KeyedSum: TypeAlias = Literal["state_turns", "defence_against", "pool_max"]
"""A sum for each `of`: a state's length, the defence against an element or tag, a party pool's size."""

Membership: TypeAlias = Literal[
    "state_resist", "attack_element", "skill_type", "seal_skill_type", "seal_skill", "seal_tag",
    "weapon_type", "armor_type", "lock_slot", "seal_slot", "tag",
]  # fmt: skip
"""The set of each trait's `of`. `state_resist` takes a state or a tag of states."""

Listed: TypeAlias = Literal["attack_state", "attack_skill", "add_skill", "extra_action"]
"""Kept in order, with repeats."""

Live: TypeAlias = Literal[
    "attack_bonus", "defence_bonus", "damage_bonus", "block_bonus", "discount", "damage_dealt", "damage_taken"
]  # fmt: skip
"""Worked out for each hit, so `value` may be a formula and `when` may ask about the move and the other battler.

The last two are rates; the rest are sums. `damage_bonus` adds to damage taken and can't be pierced.
"""

SUMMED_FIGURES: tuple[str, ...] = get_args(SummedFigure)
MULTIPLIED_FIGURES: tuple[str, ...] = get_args(MultipliedFigure)
KEYED_RATES: tuple[str, ...] = get_args(KeyedRate)
KEYED_SUMS: tuple[str, ...] = get_args(KeyedSum)
MEMBERSHIPS: tuple[str, ...] = get_args(Membership)
LIVE: tuple[str, ...] = get_args(Live)


class Trait(Record, frozen=True, kw_only=True):
    """One lasting property of whoever holds it."""

    kind: SummedFigure | MultipliedFigure | KeyedRate | KeyedSum | Membership | Listed | Live
    of: str = ""
    value: Formula = 1
    when: str = ""
    """A formula on its holder `a`; the trait counts only while it holds."""


Moment: TypeAlias = Literal[
    "battle_start", "ambush", "turn_start", "tick", "turn_end", "acting", "acted", "go_ended", "rest", "relay",
    "before_hit", "hit_taken", "hit_dealt", "ally_hit", "blocked", "attacked", "fallen", "ally_fallen",
    "state_added",
]  # fmt: skip
"""When a trigger fires, and who `b` is then (otherwise the owner).

battle_start, turn_start, turn_end: for everyone; the last also for the fallen.
ambush: at the start of a battle in which the owner's side has the advantage.
tick: just before the owner's states count down.
acting, acted: before and after the owner's action. go_ended: after its last action in a row.
rest: it does nothing. relay: it gives an action to `b`.
before_hit, hit_taken, blocked: `b`'s hit is about to land on the owner, has landed, was blocked.
hit_dealt: the owner's hit has landed on `b`. ally_hit: a foe's hit has landed on the owner's ally `b`.
attacked: after a whole action in which `b`, a foe, hit the owner.
fallen, ally_fallen: the owner is knocked out; its ally `b` is.
state_added: the state that holds this trigger has been put on the owner.
"""


class Trigger(Record, frozen=True, kw_only=True):
    """Effects that happen at a moment. `a` and `user` are the trigger's owner; `b` and `target` the other."""

    on: Moment
    effects: tuple[Effect, ...]
    when: str = ""
    chance: float = 1
    once_per: Literal["action", "turn", "battle"] | None = None
    tag: str = ""
    """Only an owner with this tag has the trigger."""
