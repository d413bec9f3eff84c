"""What a battler is, and how it reacts: traits and triggers."""

from typing import Annotated, Literal, TypeAlias, get_args

from tui_battle.database.model.base import (
    Between,
    Cosmetic,
    Formula,
    Record,
)
from tui_battle.database.model.effects import Effect

SummedFigure: TypeAlias = Literal[
    "hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg",
    "attack_speed", "attack_hits", "moves", "window_ms",
]  # fmt: skip
"""Sums, from 0. A `value` of 0.25 is 25% where the figure is a chance or a share.

hit: The chance that its physical moves land. In a pack everyone starts with 1.
eva: The chance of dodging a physical move.
cri: The chance of a critical hit, with a move that allows one.
cev: The share of critical hits that it avoids.
mev: The chance of dodging a magical move.
mrf: The chance of turning a magical move back.
cnt: The chance of attacking in place of taking a physical hit.
hrg, mrg, trg: The share of HP, MP or TP regained each turn; negative to lose it (classic).
attack_speed: Added to the speed of its Attack (classic).
attack_hits: More hits with each Attack.
moves: More actions each turn.
window_ms: Widens its timed presses.
"""

MultipliedFigure: TypeAlias = Literal["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"]
"""Products, from 1.

tgr: How often it is picked as a target.
grd: How well it guards (classic).
rec: The healing that it receives.
pha: The healing of the items that it uses.
mcr: Its MP costs.
tcr: The TP that it gains (classic).
pdr, mdr: The physical or magical damage that it takes (classic).
fdr: RPG Maker's floor damage, which only formulas read.
exr: The experience that it gains (classic).
"""

KeyedRate: TypeAlias = Literal["param_rate", "element_rate", "debuff_rate", "state_rate"]
"""A product from 1 for each `of`.

param_rate: Multiplies a parameter.
element_rate: The damage that it takes from an element (classic).
debuff_rate: The chance that a `debuff` of a parameter lands on it.
state_rate: The chance that a foe's state lands on it; 0 is immunity.
"""

KeyedSum: TypeAlias = Literal["state_turns", "defence_against", "pool_max"]
"""A sum for each `of`.

state_turns: Added to the length of a state that is put on it.
defence_against: Replaces `def` against moves with an element or tag (duo, relay). In duo 99 is immunity.
pool_max: Added to the size of a party pool.
"""

Membership: TypeAlias = Literal[
    "state_resist", "attack_element", "skill_type", "seal_skill_type", "seal_skill", "seal_tag",
    "weapon_type", "armor_type", "lock_slot", "seal_slot", "tag",
]  # fmt: skip
"""These take only an `of`.

state_resist: It never gets this state, or any state with this tag.
attack_element: The element of its moves whose element is `attack`.
skill_type: Lists this command even with no skills in it.
seal_skill_type: It can't use skills of this type.
seal_skill: It can't use this skill.
seal_tag: It can't use moves with this tag, or `attack`, `item`, `relay` or `skill` (any with a `type`).
weapon_type, armor_type: It may wear equipment of this `type`.
lock_slot: RPG Maker's lock on a slot, which only formulas read.
seal_slot: The slot must stay empty.
tag: It has this tag; unlike `tags`, this can have a `when`.
"""

Listed: TypeAlias = Literal["attack_state", "attack_skill", "add_skill", "extra_action"]
"""Kept in order, with repeats.

attack_state: The chance that its `attack_states` effects inflict a state.
attack_skill: A skill in place of its Attack.
add_skill: It knows a skill.
extra_action: The chance of one more action each turn (classic).
"""

Live: TypeAlias = Literal[
    "attack_bonus", "defence_bonus", "damage_bonus", "block_bonus", "discount", "damage_dealt", "damage_taken"
]  # fmt: skip
"""Worked out for each hit, so `value` may be a formula, and `when` may ask about the move and `b`.

attack_bonus: Added to the damage that it deals.
defence_bonus: Taken off the damage that it takes, unless that is pierced.
damage_bonus: Added to the damage that it takes, and never pierced.
block_bonus: Taken off a hit that it blocks.
discount: Taken off each hero's costs from party pools, down to 1. Not for a pool shown in bars.
damage_dealt: Multiplies the damage that it deals.
damage_taken: Multiplies the damage that it takes.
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
    """Which property it is."""
    of: str = ""
    """What it is about, for kinds that need to know."""
    value: Formula = 1
    """By how much. Only the kinds that are worked out for each hit take a formula."""
    when: str = ""
    """A formula on its holder `a`; the trait counts only while it holds."""


Moment: TypeAlias = Literal[
    "battle_start", "ambush", "turn_start", "tick", "turn_end", "acting", "acted", "go_ended", "rest",
    "relay", "before_hit", "hit_taken", "hit_dealt", "ally_hit", "blocked", "attacked", "fallen",
    "ally_fallen", "state_added",
]  # fmt: skip
"""When a trigger fires. `a` is its owner, and so is `b` where nobody else is named.

battle_start: Before the first turn.
ambush: At the start of a battle in which the owner's side has the advantage (classic, relay).
turn_start: As each turn starts.
tick: Just before the owner's states count down.
turn_end: As each turn ends, for the fallen too.
acting, acted: Before and after the owner's action, whose first target is `b`.
go_ended: After the owner's last action in a row.
rest: The owner does nothing with an action (duo, relay).
relay: The owner gives an action to `b` (relay).
before_hit: A hit from the foe `b` is about to land on the owner.
hit_taken: A hit from the foe `b` has landed on the owner, blocked or not.
hit_dealt: The owner's hit has landed on the foe `b`.
ally_hit: A foe's hit has landed on the owner's ally `b`.
blocked: The owner has blocked a hit from `b`.
attacked: After a whole action in which the foe `b` hit the owner.
fallen: The owner is knocked out.
ally_fallen: The owner's ally `b` is knocked out.
state_added: The state that holds this trigger has been put on the owner.
"""


class Trigger(Record, frozen=True, kw_only=True):
    """Effects that happen at a moment. `a` and `user` are the trigger's owner; `b` and `target` the other."""

    on: Moment
    """The moment at which it fires."""
    effects: tuple[Effect, ...]
    """What happens. One for the owner itself needs `on = "user"`."""
    when: str = ""
    """It fires only if this holds."""
    chance: Annotated[float, Between(0, 1)] = 1
    """That it fires."""
    once_per: Literal["action", "turn", "battle"] | None = None
    """Without it, every time."""
    tag: str = ""
    """Only an owner with this tag has the trigger."""
    description: Cosmetic[str] = ""
    """What Inspect says of it, in place of a sentence worked out from the rest."""
