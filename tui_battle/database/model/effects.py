"""The one vocabulary of effects, spoken by skills, items, triggers and scripts.

Each class with a `tag` is an effect that content can write. Its docstrings go into the schema and the manual.
"""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import field

from tui_battle.database.model.base import (
    LARGEST,
    Between,
    Cosmetic,
    Formula,
    IdOf,
    OneLine,
    Param,
    Position,
    Record,
)

GROUPS = ("target", "user", "allies", "other_allies", "foes", "random_foe", "party", "troop")
"""What an effect's `on` may say, besides `actor:ID`, `enemy:PLACE` (from 0) and `actor_in:VARIABLE`."""


class BaseEffect(Record, frozen=True, kw_only=True, tag_field="do"):
    """Something that happens. In its formulas `a` is the user, or a trigger's owner, and `b` the target."""

    when: str = ""
    """A formula; the effect is passed over unless it holds."""


class BattlerEffect(BaseEffect, frozen=True, kw_only=True):
    """An effect on each battler named by `on`, who is then `b`."""

    on: str = "target"
    """Whom it affects."""


class Recover(BattlerEffect, frozen=True, kw_only=True, tag="recover"):
    """Restore HP or MP, scaled by the receiver's recovery rate."""

    pool: Literal["hp", "mp"] = "hp"
    """What it restores."""
    amount: Formula = 0
    """A flat amount."""
    share: Annotated[float, Between(-1, 1)] = 0
    """A fraction of the maximum, added to the amount."""


class Gain(BattlerEffect, frozen=True, kw_only=True, tag="gain"):
    """Change HP, MP, TP or a party pool by exactly this amount; negative to take. HP only on the living."""

    pool: Annotated[str, IdOf("pools")] = "hp"
    """What it changes."""
    amount: Formula = 0
    """By how much."""
    lethal: bool = True
    """It can take the last HP."""


class Hurt(BattlerEffect, frozen=True, kw_only=True, tag="hurt"):
    """Direct damage: no attack, defence or block applies."""

    amount: Annotated[Formula, Between(0, LARGEST)] = 1
    """The HP lost."""
    lethal: bool = True
    """It can take the last HP."""


class Revive(BattlerEffect, frozen=True, kw_only=True, tag="revive"):
    """Bring a fallen battler back with this much HP."""

    amount: Annotated[Formula, Between(0, LARGEST)] = 1
    """At least 1."""


class RecoverAll(BattlerEffect, frozen=True, kw_only=True, tag="recover_all"):
    """Wipe every state, even a knock-out, and fill HP and MP."""


class AddState(BattlerEffect, frozen=True, kw_only=True, tag="add_state"):
    """Inflict or grant a state. A hit that was blocked inflicts none."""

    state: Annotated[str, IdOf("states")]
    chance: Annotated[Formula, Between(0, 10)] = 1
    """Against a foe, multiplied by its `state_rate` and by luck."""
    turns: Annotated[Formula | None, Between(0, 9999)] = None
    """In place of the state's own length."""
    stacks: Annotated[int, Between(1, 99)] = 1
    """How many to add."""
    sure: bool = False
    """Ignore state rates, luck and blocks."""


class AttackStates(BattlerEffect, frozen=True, kw_only=True, tag="attack_states"):
    """Try each state of the user's `attack_state` traits."""

    chance: Annotated[float, Between(0, 10)] = 1
    """Multiplies each trait's own."""


class RemoveState(BattlerEffect, frozen=True, kw_only=True, tag="remove_state"):
    """End a state."""

    state: Annotated[str, IdOf("states")]
    chance: Annotated[float, Between(0, 1)] = 1
    """That it works."""


class Cleanse(BattlerEffect, frozen=True, kw_only=True, tag="cleanse"):
    """End every state that has one of these tags."""

    tags: tuple[str, ...] = ("bad",)
    """Tags of states."""


class PassStates(BattlerEffect, frozen=True, kw_only=True, tag="pass_states"):
    """Hand over the user's states that have one of these tags."""

    tags: tuple[str, ...] = ("good", "bad")
    """Tags of states."""


class Buff(BattlerEffect, frozen=True, kw_only=True, tag="buff"):
    """Raise a parameter by a quarter, up to twice."""

    param: Param
    turns: Annotated[int, Between(0, 9999)] = 3
    """How long it lasts."""


class Debuff(BattlerEffect, frozen=True, kw_only=True, tag="debuff"):
    """Lower a parameter by a quarter, up to twice."""

    param: Param
    turns: Annotated[int, Between(0, 9999)] = 3
    """How long it lasts."""


class RemoveBuff(BattlerEffect, frozen=True, kw_only=True, tag="remove_buff"):
    """Reset a raised parameter."""

    param: Param


class RemoveDebuff(BattlerEffect, frozen=True, kw_only=True, tag="remove_debuff"):
    """Reset a lowered parameter."""

    param: Param


class Stagger(BattlerEffect, frozen=True, kw_only=True, tag="stagger"):
    """Take poise from an enemy, as hits on its weaknesses do (classic)."""

    amount: Annotated[int, Between(1, 99)] = 1
    """How many points."""


class Flee(BattlerEffect, frozen=True, kw_only=True, tag="flee"):
    """Leave the battle. An enemy that leaves pays nothing."""


class Grow(BattlerEffect, frozen=True, kw_only=True, tag="grow"):
    """Raise a parameter for good."""

    param: Param
    amount: Formula = 1
    """Negative to lower it."""


class Learn(BattlerEffect, frozen=True, kw_only=True, tag="learn"):
    """Teach an actor a skill, or make it forget one."""

    skill: Annotated[str, IdOf("skills")]
    forget: bool = False
    """Take the skill away."""


class Move(BattlerEffect, frozen=True, kw_only=True, tag="move"):
    """Take to the air, fall, dig in."""

    to: Position


class GrantActions(BattlerEffect, frozen=True, kw_only=True, tag="actions"):
    """Add to a battler's action budget, now or next turn; negative to take."""

    amount: Annotated[int, Between(-10, 10)] = 1
    """How many actions."""
    next_turn: bool = False
    """Wait for the next turn, as it always does in classic."""


class React(BattlerEffect, frozen=True, kw_only=True, tag="react"):
    """The user answers with a free action, aimed at the target, once the present action is over."""

    skill: Annotated[str, IdOf("skills")]


class Launch(BattlerEffect, frozen=True, kw_only=True, tag="launch"):
    """Send a skill at the target's place. It lands at a later turn's end, on whoever stands there."""

    skill: Annotated[str, IdOf("skills")]
    turns: Annotated[int, Between(0, 9999)] = 1
    """0 is the end of this turn, 1 of the next."""


class Steal(BattlerEffect, frozen=True, kw_only=True, tag="steal"):
    """Take an item from the bag. It comes back if the thief falls."""

    on: str = "user"
    """The thief, who must be an enemy."""


class DropLoot(BattlerEffect, frozen=True, kw_only=True, tag="drop_loot"):
    """Give back a stolen item."""

    on: str = "user"
    """The thief."""


class Study(BattlerEffect, frozen=True, kw_only=True, tag="study"):
    """Describe an enemy, and show its kind's HP and defence from then on."""


class Appear(BattlerEffect, frozen=True, kw_only=True, tag="appear"):
    """Bring in a hidden member of the troop."""


class Transform(BattlerEffect, frozen=True, kw_only=True, tag="transform"):
    """Turn an enemy into another. HP, MP, TP, states and buffs stay."""

    enemy: Annotated[str, IdOf("enemies")]


class Force(BattlerEffect, frozen=True, kw_only=True, tag="force"):
    """Replace a battler's actions with this one, performed at once, usable or not."""

    skill: Annotated[str, IdOf("skills")]
    aim: Annotated[int | Literal["last", "random"], Between(0, 99)] = "random"
    """A place in the line, from 0; its last target; or anyone."""


class GainExperience(BattlerEffect, frozen=True, kw_only=True, tag="experience"):
    """Give an actor experience."""

    amount: Formula


class GainLevels(BattlerEffect, frozen=True, kw_only=True, tag="level"):
    """Move an actor's level."""

    amount: Formula


class Equip(BattlerEffect, frozen=True, kw_only=True, tag="equip"):
    """Put on a piece from the bag, or empty the slot."""

    slot: Annotated[int, Between(0, 99)]
    """From 0."""
    piece: Annotated[str, IdOf("equipment")] = ""
    """Without it, the slot is emptied."""


class Rename(BattlerEffect, frozen=True, kw_only=True, tag="rename"):
    """Give a battler another name."""

    name: Annotated[str, OneLine()]


class ChangeClass(BattlerEffect, frozen=True, kw_only=True, tag="change_class"):
    """Give an actor another class."""

    class_id: Annotated[str, IdOf("classes")] = field(name="class")
    keep_experience: bool = False
    """Otherwise each class has its own."""


class Summon(BaseEffect, frozen=True, kw_only=True, tag="summon"):
    """Add an enemy if there is room. It acts from the next turn and pays nothing."""

    enemy: Annotated[str, IdOf("enemies")]


class StopMove(BaseEffect, frozen=True, kw_only=True, tag="stop"):
    """End the present action. From a `before_hit` trigger, that hit does not land."""


class CancelTurn(BaseEffect, frozen=True, kw_only=True, tag="cancel_turn"):
    """Whoever has not acted yet loses this turn."""


class End(BaseEffect, frozen=True, kw_only=True, tag="end"):
    """End the battle."""

    outcome: Literal["abort", "defeat", "training", "withdraw"] = "abort"
    """`abort` is no win or loss; `training` ends a lesson; `withdraw` is a win in which the enemies leave."""


class Reserve(BaseEffect, frozen=True, kw_only=True, tag="script"):
    """Run a named script after the action, whether it hit or not."""

    script: Annotated[str, IdOf("scripts")]


class SetSwitches(BaseEffect, frozen=True, kw_only=True, tag="switch"):
    """Turn switches on or off."""

    ids: tuple[str, ...]
    value: bool = True
    """On or off."""


class SetVariables(BaseEffect, frozen=True, kw_only=True, tag="variable"):
    """Set variables, or do a sum on them. Results are rounded down."""

    ids: tuple[str, ...]
    value: Formula
    operation: Literal["=", "+", "-", "*", "/", "%"] = "="
    """What to do with `value`."""


class GainGold(BaseEffect, frozen=True, kw_only=True, tag="gold"):
    """Give or take gold."""

    amount: Formula


class GainItem(BaseEffect, frozen=True, kw_only=True, tag="item"):
    """Give or take an item or a piece of equipment."""

    item: Annotated[str, IdOf("goods")]
    amount: Formula = 1
    """Negative to take."""
    strip: bool = False
    """Take a shortfall from what the party wears."""


class ChangeMember(BaseEffect, frozen=True, kw_only=True, tag="member"):
    """An actor joins the party, or leaves it. In a pack, the first member never leaves."""

    actor: Annotated[str, IdOf("actors")]
    leave: bool = False
    """Leave, rather than join."""
    reset: bool = False
    """Join as the actor was first written."""


class Say(BaseEffect, frozen=True, kw_only=True, tag="say"):
    """Show a message, or scrolling text."""

    text: Cosmetic[str]
    speaker: Annotated[Cosmetic[str], OneLine()] = ""
    """The name over the message."""
    scroll: Cosmetic[bool] = False
    """Scroll it up the screen."""


class Timer(BaseEffect, frozen=True, kw_only=True, tag="timer"):
    """Start the timer that aborts the battle when it runs out; with no seconds, stop it."""

    seconds: Annotated[int | None, Between(0, LARGEST)] = None
    """Real time."""


class Screen(BaseEffect, frozen=True, kw_only=True, tag="screen"):
    """Pause, or shake, flash or tint the stage."""

    kind: Literal["wait", "shake", "flash", "tint"]
    seconds: Annotated[float, Between(0, 60)] = 0.5
    """How long it lasts."""
    colour: Annotated[Cosmetic[tuple[int, int, int]], Between(-255, 255)] = (255, 255, 255)
    """Of a flash, 0 to 255; a tint adds it, -255 to 255."""
    strength: Annotated[Cosmetic[float], Between(0, 10)] = 1
    """Of a shake or a flash."""
    wait: bool = True
    """Hold the battle until it is over."""


class Fade(BaseEffect, frozen=True, kw_only=True, tag="fade"):
    """Darken the stage, or bring it back."""

    out: bool = True
    """Darken it."""


class Animate(BattlerEffect, frozen=True, kw_only=True, tag="animate"):
    """Play an animation on a battler who is standing."""

    animation: Annotated[str, IdOf("animations")]
    """Which one."""


class Play(BaseEffect, frozen=True, kw_only=True, tag="play"):
    """Play a sound, or change the music."""

    sound: Annotated[str, IdOf("sounds")] = ""
    """An effect."""
    music: Annotated[str | None, IdOf("music", or_empty=True)] = None
    """A piece to loop from now on; empty for silence."""
    fanfare: Annotated[str, IdOf("music")] = ""
    """A piece to play once, after which the music goes on."""
    ambience: Annotated[str | None, IdOf("sounds", or_empty=True)] = None
    """An effect to loop until the battle ends; empty for none."""


class Unsupported(BaseEffect, frozen=True, kw_only=True, tag="unsupported"):
    """Stands where a project runs JavaScript or a plugin, so that play and reports can say so."""

    what: str
    source: str = ""


if TYPE_CHECKING:
    Effect: TypeAlias = BaseEffect
else:  # msgspec reads a tag only within a union
    _KINDS = BattlerEffect.__subclasses__() + BaseEffect.__subclasses__()
    Effect = reduce(or_, [kind for kind in _KINDS if kind is not BattlerEffect])
