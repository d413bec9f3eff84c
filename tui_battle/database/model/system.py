"""The settings of a whole pack or project."""

from typing import Annotated, Literal

from tui_battle.database.model.base import (
    LARGEST,
    Between,
    Cosmetic,
    IdOf,
    KeysOf,
    OneLine,
    Record,
)
from tui_battle.database.model.prompts import TimingRules
from tui_battle.database.model.traits import Trait, Trigger


class Pool(Record, frozen=True, kw_only=True):
    """A resource that the whole party shares."""

    name: Annotated[Cosmetic[str], OneLine()]
    """What players see."""
    size: Annotated[int, Between(0, LARGEST)]
    """The most that it holds, before upgrades."""
    start: Annotated[int | None, Between(0, LARGEST)] = None
    """Without it, the pool starts full and a new level refills it."""
    per_turn: int = 0
    """Gained each turn."""
    unit: Annotated[int, Between(1, LARGEST)] = 1
    """Points to one bar, for a pool that is shown in bars."""


class Upgrade(Record, frozen=True, kw_only=True):
    """One of the rewards that a new level offers, in rule sets where the party levels as one."""

    name: Annotated[Cosmetic[str], OneLine()]
    """What players see."""
    hp: int = 0
    """Added to each hero's maximum."""
    pools: Annotated[dict[str, int], KeysOf("party_pools")] = {}
    """Added to the size of these pools."""
    points: int = 0
    """Added to the budget for badges or medals."""
    limit: Annotated[int, Between(0, LARGEST)] = 99
    """How often it can be taken."""


class Kit(Record, frozen=True, kw_only=True):
    """What the party is expected to have by a level, for battles fought outside a run."""

    level: Annotated[int, Between(1, 99)] = 1
    """The highest kit that the party's level has reached is the one used."""
    wears: Annotated[dict[str, tuple[str, ...]], IdOf("equipment"), KeysOf("actors")] = {}
    """By actor: equipment and badges."""
    skills: Annotated[dict[str, tuple[str, ...]], IdOf("skills"), KeysOf("actors")] = {}
    """By actor: skills beyond those of its class."""
    bag: Annotated[dict[str, int], KeysOf("goods"), Between(0, LARGEST)] = {}
    """What the party carries, and how many of each."""


class TestBattler(Record, frozen=True, kw_only=True):
    """A member of an RPG Maker project's battle-test party."""

    actor: str
    level: int = 1
    equips: tuple[str, ...] = ()


class System(Record, frozen=True, kw_only=True):
    """Which rules apply, who fights, and what things are called."""

    title: Annotated[Cosmetic[str], OneLine()] = ""
    """Without it, the folder's name."""
    description: Cosmetic[str] = ""
    """A line about the pack."""
    rules: str = "classic"
    """`classic`, `duo` or `relay`."""
    dialect: Literal["mv", "mz"] = "mv"
    """Which RPG Maker to follow where the two differ. `mv` caps parameters and keeps them from 0."""
    battle_system: Literal["turns", "active", "wait"] = "turns"
    """`active` and `wait` are classic's time progress. With `active`, time runs while the player chooses."""
    settled_order: bool = False
    """In classic, roll the luck in each turn's order before planning, so that the order shown is certain."""
    party: Annotated[tuple[str, ...], IdOf("actors")] = ()
    """Who fights, front first. Without it, every actor."""
    kits: tuple[Kit, ...] = ()
    """What the party has in a battle outside a run."""
    attack_skill: Annotated[str, IdOf("skills")] = "attack"
    """The skill behind Attack."""
    guard_skill: Annotated[str, IdOf("skills")] = "guard"
    """The skill behind Guard."""
    knockout_state: Annotated[str, IdOf("states")] = "knockout"
    """The state of the fallen."""
    elements: Annotated[dict[str, str], OneLine()] = {}
    """Keys and names. An element must be listed here before it is used."""
    skill_types: Annotated[dict[str, str], OneLine()] = {}
    """Keys and names of the commands that list skills."""
    slots: Annotated[dict[str, str], OneLine()] = {}
    """Keys and names of equipment slots. The first holds weapons."""
    switches: dict[str, str] = {}
    """Keys and names. A pack may use any switch without listing it."""
    variables: dict[str, str] = {}
    """Likewise for variables."""
    unarmed_element: Annotated[str, IdOf("elements")] = ""
    """The attack element of an actor with no weapon."""
    critical_rate: Annotated[float, Between(0, 100)] = 3
    """What a critical hit multiplies damage by."""
    slip_kills: bool = False
    """A negative `hrg` can take the last HP."""
    reserves_gain_exp: bool = False
    """Members who did not fight get experience too (classic)."""
    show_tp: Cosmetic[bool] = False
    """Show each hero's own TP (classic)."""
    pools: dict[str, Pool] = {}
    """Resources that the party shares."""
    points: Annotated[int, Between(0, LARGEST)] = 0
    """The party's starting budget for badges or medals."""
    upgrades: dict[str, Upgrade] = {}
    """What a new level offers, in duo and relay."""
    level_healing: Annotated[float, Between(0, 1)] = 1
    """The share of HP, MP and pools that a new level gives back, in duo and relay."""
    timing: TimingRules = TimingRules()
    """Parries, perfect moves and flourishes, in duo and relay."""
    chooses_first_strike: bool = False
    """In duo, the player picks the free move that opens a battle. Without it, that is the Attack."""
    traits: tuple[Trait, ...] = ()
    """Held by every battler."""
    triggers: tuple[Trigger, ...] = ()
    """Held by every battler."""
    backdrop: Annotated[Cosmetic[str], IdOf("backdrops")] = "plain"
    """For troops that name none."""
    show_intents: Cosmetic[bool] = True
    """Enemies show their next move, and targets a preview of the damage."""
    rpg_maker: bool = False
    """Set by the reader, like the next two."""
    test_battlers: tuple[TestBattler, ...] = ()
    plugins: int = 0
    """How many the project enables."""
