"""The settings of a whole pack or project."""

from typing import Literal

from tui_battle.database.base import Record
from tui_battle.database.traits import Trait, Trigger


class Pool(Record, frozen=True, kw_only=True):
    """A resource that the whole party shares."""

    name: str
    size: int
    start: int | None = None
    """Without it, the pool starts full and a new level fills it."""
    per_turn: int = 0
    unit: int = 1
    """Points to one bar, for a pool that is shown in bars."""


class Upgrade(Record, frozen=True, kw_only=True):
    """One of the rewards that a new level offers, in rule sets where the party levels as one."""

    name: str
    hp: int = 0
    pools: dict[str, int] = {}
    points: int = 0
    limit: int = 99
    """How often it can be taken."""


class Kit(Record, frozen=True, kw_only=True):
    """What the party is expected to have by a level, for battles fought outside a run."""

    level: int = 1
    wears: dict[str, tuple[str, ...]] = {}
    """By actor: equipment and badges."""
    skills: dict[str, tuple[str, ...]] = {}
    bag: dict[str, int] = {}


class TestBattler(Record, frozen=True, kw_only=True):
    """A member of an RPG Maker project's battle-test party."""

    actor: str
    level: int = 1
    equips: tuple[str, ...] = ()


class System(Record, frozen=True, kw_only=True):
    """Which rules apply, who fights, and what things are called."""

    title: str = ""
    description: str = ""
    rules: str = "classic"
    dialect: Literal["mv", "mz"] = "mv"
    party: tuple[str, ...] = ()
    kits: tuple[Kit, ...] = ()
    attack_skill: str = "attack"
    guard_skill: str = "guard"
    knockout_state: str = "knockout"
    elements: dict[str, str] = {}
    """Ids and names, here and in the next four."""
    skill_types: dict[str, str] = {}
    slots: dict[str, str] = {}
    """The first holds weapons."""
    switches: dict[str, str] = {}
    variables: dict[str, str] = {}
    unarmed_element: str = ""
    critical_rate: float = 3
    slip_kills: bool = False
    reserves_gain_exp: bool = False
    show_tp: bool = False
    pools: dict[str, Pool] = {}
    points: int = 0
    """The party's starting budget for badges or medals."""
    upgrades: dict[str, Upgrade] = {}
    traits: tuple[Trait, ...] = ()
    """Held by every battler, like the triggers."""
    triggers: tuple[Trigger, ...] = ()
    backdrop: str = "plain"
    show_intents: bool = True
    """Enemies show their next move, and targets a preview of the damage."""
    rpg_maker: bool = False
    """Set by the reader, like the next two."""
    test_battlers: tuple[TestBattler, ...] = ()
    plugins: int = 0
    """How many the project enables."""
