"""The database's tables. Both readers produce these records; ids are always text."""

from typing import Literal, TypeAlias

from msgspec import field

from tui_battle.database.art import Art
from tui_battle.database.base import Entry, Formula, Param, Position, Record
from tui_battle.database.effects import Effect, Step
from tui_battle.database.prompts import Prompt
from tui_battle.database.system import System
from tui_battle.database.tale import Tale
from tui_battle.database.terms import Terms
from tui_battle.database.traits import Trait, Trigger

Scope: TypeAlias = Literal[
    "none", "user", "one_foe", "all_foes", "random_foes", "one_ally", "all_allies",
    "one_fallen", "all_fallen", "any_ally", "whole_side", "everyone",
]  # fmt: skip
"""`any_ally` and `whole_side` take the living and the fallen alike."""


class Holder(Entry, frozen=True, kw_only=True):
    """An entry that gives traits, tags and triggers to a battler."""

    traits: tuple[Trait, ...] = ()
    tags: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class Damage(Record, frozen=True, kw_only=True):
    """What a hit takes or restores."""

    formula: Formula
    kind: Literal["damage", "recover", "drain"] = "damage"
    pool: Literal["hp", "mp"] = "hp"
    element: str = ""
    """`attack` takes the user's attack elements."""
    variance: int = 0
    """In percent."""
    critical: bool = False


class Skill(Entry, frozen=True, kw_only=True):
    """A move, for actors and enemies alike."""

    type: str = ""
    """The command that lists it."""
    cost: dict[str, int] = {}
    """By pool: `hp`, `mp`, `tp`, or one of the party's."""
    target: Scope = "one_foe"
    random_targets: int = 1
    max_targets: Formula | None = None
    reach: tuple[Position, ...] = ("ground", "air", "ceiling")
    front_only: bool = False
    tags: tuple[str, ...] = ()
    hit_type: Literal["certain", "physical", "magical"] = "physical"
    """Skills aimed at friends are certain unless they say otherwise."""
    success: float = 1
    repeats: Formula = 1
    speed: int = 0
    tp_gain: int = 0
    damage: Damage | None = None
    effects: tuple[Effect, ...] = ()
    """With each hit that lands."""
    after: tuple[Effect, ...] = ()
    """Once, after all hits, with the user as the target."""
    command: Prompt | None = None
    """The action command. On an enemy's move it is how the player defends, in place of the usual block."""
    team: tuple[str, ...] = ()
    """The actors who perform it together."""
    weapon_types: tuple[str, ...] = ()
    """An actor must wield one of these."""
    requires: str = ""
    """A formula on the user `a`. It is asked again as the move starts, so a planned move can be spoiled."""
    in_battle: bool = True
    price: int = 0
    message: str | None = None
    """`%1` is the user and `%2` the skill. Empty for none; without it, the usual sentence."""
    animation: str = ""
    motion: Literal["strike", "leap", "throw", "cast", "guard", ""] = ""
    """How the user moves; without it, by hit type."""


class Item(Skill, frozen=True, kw_only=True):
    """A skill that comes out of the bag."""

    target: Scope = "one_ally"
    hit_type: Literal["certain", "physical", "magical"] = "certain"
    consumable: bool = True
    category: str = "item"
    """`item`, or in an RPG Maker project `key`, `hidden_a` or `hidden_b`."""


class Equipment(Holder, frozen=True, kw_only=True):
    """A weapon, a piece of armour, or a badge or medal."""

    kind: Literal["weapon", "armor", "badge"] = "armor"
    slot: str = ""
    """One of the system's slots. Badges have none: they are worn within the party's points."""
    type: str = ""
    """Only actors with this `weapon_type` or `armor_type` may wear it; empty for anyone."""
    points: int = 0
    stats: dict[Param, int] = {}
    price: int = 0
    animation: str = ""


class State(Holder, frozen=True, kw_only=True):
    """A condition. Its traits count once for each stack, and its tags are its bearer's too."""

    icon: str = ""
    """Up to three characters; without it, the start of the name."""
    restriction: Literal["none", "attack_foe", "attack_anyone", "attack_friend", "cannot_move"] = "none"
    priority: int = 50
    expires: Literal["never", "action_end", "turn_end"] = "turn_end"
    turns: int = 3
    max_turns: int = 0
    """If more than `turns`, the length is rolled between the two."""
    reapply: Literal["reset", "add", "add_half"] = "reset"
    stacks: int = 1
    group: str = ""
    """States of one group replace each other."""
    cancels: str = ""
    """Its opposite: adding one to the bearer of the other removes that instead."""
    resistance_gain: float = 0
    """An enemy's rate for this state falls by this much each time it lands."""
    hard_resistance_gain: float = 0
    """Added to that in hard mode."""
    damage_removes: int = 0
    """The chance in percent that damage ends it."""
    restriction_removes: bool = False
    ends_with_battle: bool = True
    on_actor: str | None = None
    """Sentences with `%1` for the bearer, here and below. Empty for none; without it, the usual one."""
    on_enemy: str | None = None
    persists: str = ""
    on_removal: str | None = None


class Class(Holder, frozen=True, kw_only=True):
    """What actors of a kind share."""

    stats: dict[Param, float] = {}
    """At level 1."""
    growth: dict[Param, float] = {}
    """Added with each level, and rounded down."""
    curves: dict[Param, tuple[int, ...]] = {}
    """A figure for every level from 0, in place of stats and growth."""
    learns: dict[str, int] = {}
    """Each skill, and the level that teaches it."""
    exp_curve: tuple[float, float, float, float] = (30, 20, 30, 30)


class Actor(Holder, frozen=True, kw_only=True):
    """Someone who can be in the party."""

    class_id: str = field(default="", name="class")
    level: int = 1
    max_level: int = 99
    equips: tuple[str, ...] = ()
    """A piece for each slot in order; empty for none."""
    attack: str = ""
    """Its own Attack skill, in place of the system's."""
    sprite: str = ""


class EnemyAction(Record, frozen=True, kw_only=True):
    """A skill that an enemy may choose. Those rated 3 or more below the best that applies are left out."""

    skill: str
    rating: int = 5
    when: str = ""


class Drop(Record, frozen=True, kw_only=True):
    """An item or a piece of equipment that a fallen enemy may leave."""

    item: str
    one_in: int = 1


class Enemy(Holder, frozen=True, kw_only=True):
    """A kind of foe."""

    stats: dict[Param, int] = {}
    actions: tuple[EnemyAction, ...] = ()
    exp: int = 0
    gold: int = 0
    drops: tuple[Drop, ...] = ()
    boss: bool = False
    sprite: str = ""
    position: Position = "ground"
    states: tuple[str, ...] = ()
    """Those it starts with."""
    level: int = 1
    """In duo, sets the experience it gives."""
    escape: int = 50
    """In duo, the chance in percent of running from it."""


class TroopMember(Record, frozen=True, kw_only=True):
    """An enemy in a troop."""

    enemy: str
    hidden: bool = False


class Page(Record, frozen=True, kw_only=True):
    """A troop's script, and when it runs."""

    steps: tuple[Step, ...]
    when: str = ""
    turn_end: bool = False
    """Only at the end of a turn."""
    span: Literal["battle", "turn", "moment"] = "battle"
    """It runs once a battle, once a turn, or whenever it can."""


class Troop(Entry, frozen=True, kw_only=True):
    """An encounter."""

    members: tuple[str | TroopMember, ...] = ()
    """Enemies, front first. Those beyond the rule set's room wait in reserve."""
    pages: tuple[Page, ...] = ()
    level: int = 0
    """The party's level that it is made for."""
    party: tuple[str, ...] = ()
    """Who fights it, in place of the usual party."""
    backdrop: str = ""
    can_escape: bool = True
    can_lose: bool = False
    tags: tuple[str, ...] = ()
    """In duo: `training`, `exchanged`, `demo`, `no_celebration`."""

    def lineup(self) -> list[TroopMember]:
        return [TroopMember(enemy=member) if isinstance(member, str) else member for member in self.members]


class Script(Entry, frozen=True, kw_only=True):
    """A script that skills and other scripts can run by name: RPG Maker's common event."""

    steps: tuple[Step, ...] = ()


class Database(Record, frozen=True, kw_only=True):
    """Everything that a pack or a project holds. Tables keep the order of their files."""

    system: System = field(default_factory=System)
    terms: Terms = field(default_factory=Terms)
    actors: dict[str, Actor] = {}
    classes: dict[str, Class] = {}
    skills: dict[str, Skill] = {}
    items: dict[str, Item] = {}
    equipment: dict[str, Equipment] = {}
    """Its keys differ from those of items, since one bag holds both."""
    enemies: dict[str, Enemy] = {}
    troops: dict[str, Troop] = {}
    states: dict[str, State] = {}
    scripts: dict[str, Script] = {}
    art: Art = field(default_factory=Art)
    tale: Tale | None = None
