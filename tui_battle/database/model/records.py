"""The database's tables. Both readers produce these records; ids are always text."""

from typing import Annotated, Literal, TypeAlias

from msgspec import field

from tui_battle.database.model.art import Art
from tui_battle.database.model.base import (
    LARGEST,
    MAX_REPEATS,
    Between,
    Cosmetic,
    Entry,
    Formula,
    IdOf,
    KeysOf,
    OneLine,
    Param,
    Position,
    Record,
)
from tui_battle.database.model.effects import Effect
from tui_battle.database.model.prompts import Prompt
from tui_battle.database.model.run_rules import RunRules
from tui_battle.database.model.sound import Audio
from tui_battle.database.model.steps import Step
from tui_battle.database.model.system import System
from tui_battle.database.model.tale import Tale
from tui_battle.database.model.terms import Terms
from tui_battle.database.model.traits import Trait, Trigger

Scope: TypeAlias = Literal[
    "none", "user", "one_foe", "all_foes", "random_foes", "one_ally", "all_allies",
    "one_fallen", "all_fallen", "any_ally", "whole_side", "everyone",
]  # fmt: skip
"""Whom a move is aimed at. Foes and allies are the user's, so an enemy's foes are the party.

none: Nobody; only its `after` effects and scripts happen.
user: Whoever uses it.
one_foe, all_foes: Standing foes within its `reach`.
random_foes: As many as `random_targets`, each picked afresh.
one_ally, all_allies: Standing allies, the user among them.
one_fallen, all_fallen: Allies who are knocked out.
any_ally, whole_side: One ally or all, standing or not.
everyone: All who stand, on both sides.
"""


HOSTILE_SCOPES = frozenset({"one_foe", "all_foes", "random_foes", "everyone"})
POISE, BROKEN = "poise", "broken"
"""The keys of the states that an enemy with `poise` goes between."""
ENEMY_ATTACK = "plain_enemy_attack"
"""The key of the skill that an enemy with no `actions` is given, where the party's attack is a timed one."""


class Holder(Entry, frozen=True, kw_only=True):
    """An entry that gives traits, tags and triggers to a battler."""

    traits: tuple[Trait, ...] = ()
    """Lasting properties."""
    tags: tuple[str, ...] = ()
    """Words that the rules and `hasTag` can ask about."""
    triggers: tuple[Trigger, ...] = ()
    """Effects that happen at given moments."""


class Damage(Record, frozen=True, kw_only=True):
    """What a hit takes or restores."""

    formula: Formula
    """The amount. In duo and relay the rules take defence off; in classic the formula does."""
    kind: Literal["damage", "recover", "drain"] = "damage"
    """`drain` gives the user what it takes."""
    pool: Literal["hp", "mp"] = "hp"
    """What it takes or restores."""
    element: Annotated[str, IdOf("elements")] = ""
    """`attack` takes the user's attack elements."""
    variance: Annotated[int, Between(0, 100)] = 0
    """The most that it strays either way, in percent (classic)."""
    critical: bool = False
    """It can be a critical hit, by the user's `cri` trait (classic)."""


class Skill(Entry, frozen=True, kw_only=True):
    """A move, for actors and enemies alike."""

    type: Annotated[str, IdOf("skill_types")] = ""
    """The command that lists it; without it, Skill."""
    cost: Annotated[dict[str, int], KeysOf("pools"), Between(0, LARGEST)] = {}
    """By pool: `hp`, `mp`, `tp`, or one of the party's."""
    target: Scope = "one_foe"
    """Whom it is aimed at."""
    random_targets: Annotated[int, Between(1, MAX_REPEATS)] = 1
    """How many `random_foes` picks."""
    max_targets: Annotated[Formula | None, Between(1, MAX_REPEATS)] = None
    """Only this many are hit, front first. It is worked out after the action command."""
    reach: tuple[Position, ...] = ("ground", "air", "ceiling")
    """The positions in which it can hit a foe."""
    front_only: bool = False
    """It reaches only the first foe in those positions."""
    tags: tuple[str, ...] = ()
    """Words that the rules and `tagged` can ask about."""
    hit_type: Literal["certain", "physical", "magical"] = "physical"
    """Physical moves use `hit` and `eva`, magical ones `mev`. By default, certain unless aimed at foes."""
    success: Annotated[float, Between(0, 1)] = 1
    """The chance that a hit lands, before `hit` and evasion."""
    repeats: Annotated[Formula, Between(1, MAX_REPEATS)] = 1
    """Hits on each target."""
    speed: int = 0
    """Added to agility for the order of the turn (classic)."""
    tp_gain: Annotated[int, Between(0, LARGEST)] = 0
    """The user's own TP, for each hit that lands (classic)."""
    damage: Damage | None = None
    """What each hit takes or restores; a bare formula or number will do."""
    effects: tuple[Effect, ...] = ()
    """With each hit that lands."""
    after: tuple[Effect, ...] = ()
    """Once, after all hits, with the user as the target."""
    command: Prompt | None = None
    """The action command. On an enemy's move it is how the player defends, in place of the usual block."""
    team: Annotated[tuple[str, ...], IdOf("actors")] = ()
    """The actors who perform it together."""
    joint: bool = False
    """Each of its `team` pays the TP, and only the one who chooses it spends a move (classic)."""
    replaces: Annotated[str, IdOf("skills")] = ""
    """Makes it a fork of that skill, or of an Attack: a camp teaches it, and it takes the other's place."""
    weapon_types: tuple[str, ...] = ()
    """An actor must wield one of these."""
    requires: str = ""
    """A formula on the user `a`. It is asked again as the move starts, so a planned move can be spoiled."""
    in_battle: bool = True
    """It can be chosen in a battle."""
    price: Annotated[int, Between(0, LARGEST)] = 0
    """In a shop."""
    message: Cosmetic[str | None] = None
    """`%1` is the user and `%2` the skill. Empty for none; without it, the usual sentence."""
    animation: Annotated[Cosmetic[str], IdOf("animations")] = ""
    """Played on each target."""
    sound: Annotated[Cosmetic[str], IdOf("sounds")] = ""
    """Heard as it lands; without it, the sound with the key of its animation or its element."""
    motion: Annotated[Cosmetic[str], IdOf("motions")] = ""
    """How the user moves; without it, by hit type."""
    sprite: Annotated[Cosmetic[str], IdOf("sprites")] = ""
    """Its picture as a prize, and its motion's missile."""


class Item(Skill, frozen=True, kw_only=True):
    """A skill that comes out of the bag."""

    target: Scope = "one_ally"
    """Whom it is aimed at."""
    hit_type: Literal["certain", "physical", "magical"] = "certain"
    """As for a skill."""
    consumable: bool = True
    """Using it takes one from the bag."""
    category: str = "item"
    """`item`, or in an RPG Maker project `key`, `hidden_a` or `hidden_b`."""


class Equipment(Holder, frozen=True, kw_only=True):
    """A weapon, a piece of armour, a badge or medal, a relic, or a challenge."""

    kind: Literal["weapon", "armor", "badge", "relic", "challenge"] = "armor"
    """A medal is a `badge` too. A `relic` works from the bag, as does a ladder's or day's `challenge`."""
    slot: Annotated[str, IdOf("slots")] = ""
    """A weapon goes in the first by default. Badges have none: they are worn within the party's points."""
    type: str = ""
    """Only actors with this `weapon_type` or `armor_type` may wear it; empty for anyone."""
    points: Annotated[int, Between(0, LARGEST)] = 0
    """What a badge takes from the party's budget."""
    stats: dict[Param, int] = {}
    """Added to the wearer's."""
    price: Annotated[int, Between(0, LARGEST)] = 0
    """In a shop."""
    animation: Annotated[Cosmetic[str], IdOf("animations")] = ""
    """A weapon's, for its wielder's Attack."""
    sprite: Annotated[Cosmetic[str], IdOf("sprites")] = ""
    """Its picture; without it, a common icon."""
    guest: Annotated[Cosmetic[str], IdOf("sprites")] = ""
    """Stands behind the party while a hero has this, and performs the skills that it reacts with."""
    sound: Annotated[Cosmetic[str], IdOf("sounds")] = ""
    """Likewise."""
    held_by: Literal["party", "leader", "enemies"] = "party"
    """Who has a relic's or challenge's stats, traits and triggers. The leader starts a battle in front."""
    run: Cosmetic[RunRules | None] = None
    """How a relic or challenge changes the run."""
    upgrade: Annotated[Cosmetic[str], IdOf("equipment")] = ""
    """The piece that a shop turns it into, for the difference in price."""
    only: Cosmetic[tuple[str, ...]] = ()
    """It is offered as a prize only while these facts hold."""

    @property
    def is_worn(self) -> bool:
        return self.kind not in ("relic", "challenge")


class State(Holder, frozen=True, kw_only=True):
    """A condition. Its traits count once for each stack, and its tags are its bearer's too."""

    icon: Annotated[Cosmetic[str], OneLine(8)] = ""
    """One character, or `fire`, `drop`, `oil`, `poison`, `frost`, `spark`, `light`, `sleep`, `stun`,
    `muddle`, `blind`, `ghost`, `shield`, `broken`, `thorns`, `mirror`, `taunt`, `heart`, `up`, `down`,
    `sealed` or `warning`. With anything else, its name and what it does choose one of those.
    """
    sound: Annotated[Cosmetic[str], IdOf("sounds")] = ""
    """Heard as it is given; without it, the sound with the state's key, or one that suits what it does."""
    restriction: Literal["none", "attack_foe", "attack_anyone", "attack_friend", "cannot_move"] = "none"
    """Its bearer attacks a random foe, anyone or a friend, or loses its turns."""
    priority: int = 50
    """Higher ones are shown first."""
    expires: Literal["never", "action_end", "turn_end"] = "turn_end"
    """When it goes, once its turns have run out."""
    turns: Annotated[int, Between(0, 9999)] = 3
    """How long it lasts."""
    max_turns: Annotated[int, Between(0, 9999)] = 0
    """If more than `turns`, the length is rolled between the two."""
    reapply: Literal["reset", "add", "add_half", "add_on_enemies"] = "reset"
    """A second dose resets its turns, or adds all or half. With `add_on_enemies` heroes keep the longer."""
    stacks: Annotated[int, Between(1, 99)] = 1
    """The most that a battler can hold."""
    group: str = ""
    """States of one group replace each other."""
    cancels: Annotated[str, IdOf("states")] = ""
    """Its opposite: adding one to the bearer of the other removes that instead."""
    resistance_gain: Annotated[float, Between(0, 10)] = 0
    """An enemy's rate for this state falls by this much each time it lands."""
    hard_resistance_gain: Annotated[float, Between(0, 10)] = 0
    """Added to that in hard mode."""
    repeat_resistance_gain: Annotated[float, Between(0, 10)] = 0
    """Added to it if the state also landed in this turn or the one before."""
    damage_removes: Annotated[int, Between(0, 100)] = 0
    """The chance in percent that damage ends it."""
    restriction_removes: bool = False
    """It ends when its bearer comes under a restriction."""
    ends_with_battle: bool = True
    """Otherwise it is carried into the next."""
    on_actor: Cosmetic[str | None] = None
    """Said when a hero gets it, with `%1` for the bearer. Empty for nothing; without it, the usual
    sentence.
    """
    on_enemy: Cosmetic[str | None] = None
    """Likewise, when an enemy gets it."""
    persists: Cosmetic[str] = ""
    """Said each turn while it lasts (classic)."""
    on_removal: Cosmetic[str | None] = None
    """Said when it ends."""
    guest: Annotated[Cosmetic[str], IdOf("sprites")] = ""
    """Stands behind the party while a hero has this, and performs the skills that it reacts with."""


class Class(Holder, frozen=True, kw_only=True):
    """What actors of a kind share."""

    stats: Annotated[dict[Param, float], Between(0, LARGEST)] = {}
    """At level 1. Those left out are as low as the rules allow."""
    growth: dict[Param, float] = {}
    """Added with each level, and rounded down."""
    curves: Annotated[dict[Param, tuple[int, ...]], Between(0, LARGEST)] = {}
    """A figure for every level from 0, in place of stats and growth."""
    learns: Annotated[dict[str, int], KeysOf("skills"), Between(1, 99)] = {}
    """Each skill, and the level that teaches it."""
    exp_curve: Annotated[tuple[float, float, float, float], Between(0, LARGEST)] = (30, 20, 30, 30)
    """RPG Maker's base, extra and two accelerations, for the experience that levels take (classic)."""


class Actor(Holder, frozen=True, kw_only=True):
    """Someone who can be in the party."""

    class_id: Annotated[str, IdOf("classes")] = field(default="", name="class")
    """Without it, the class with the actor's key."""
    level: Annotated[int, Between(1, 99)] = 1
    """Used when neither the troop nor `--level` gives one."""
    max_level: Annotated[int, Between(1, 99)] = 99
    """It rises no higher."""
    equips: Annotated[tuple[str, ...], IdOf("equipment", or_empty=True)] = ()
    """A piece for each slot in order; empty for none."""
    attack: Annotated[str, IdOf("skills")] = ""
    """Its own Attack skill, in place of the system's."""
    sprite: Annotated[Cosmetic[str], IdOf("sprites")] = ""
    """Without it, the sprite with the actor's key."""
    motion: Annotated[Cosmetic[str], IdOf("motions")] = ""
    """For its Attack, in place of that skill's."""


class EnemyAction(Record, frozen=True, kw_only=True):
    """A skill that an enemy may choose. Those rated 3 or more below the best that applies are left out."""

    skill: Annotated[str, IdOf("skills")]
    """What it uses."""
    rating: Annotated[int, Between(0, 99)] = 5
    """A higher one is chosen more often."""
    when: str = ""
    """A formula on the enemy `a`, asked as it plans its turn."""


class Drop(Record, frozen=True, kw_only=True):
    """An item or a piece of equipment that a fallen enemy may leave."""

    item: Annotated[str, IdOf("goods")]
    """What it leaves."""
    one_in: Annotated[int, Between(1, LARGEST)] = 1
    """4 is one time in four."""


class Enemy(Holder, frozen=True, kw_only=True):
    """A kind of foe."""

    stats: Annotated[dict[Param, int], Between(0, LARGEST)] = {}
    """It needs `mhp`. Those left out are as low as the rules allow."""
    actions: tuple[EnemyAction, ...] = ()
    """What it chooses from; a bare skill key will do. Without it, a plain attack."""
    exp: Annotated[int, Between(0, LARGEST)] = 0
    """Experience for beating it. In relay it pays less as the party's rank rises."""
    gold: Annotated[int, Between(0, LARGEST)] = 0
    """Gold for beating it. In relay, the most that is rolled."""
    drops: tuple[Drop, ...] = ()
    """What it may leave; a bare key always drops."""
    boss: bool = False
    """Marks a boss, on which bots spend items and pools freely."""
    sprite: Annotated[Cosmetic[str], IdOf("sprites")] = ""
    """Without it, the sprite with the enemy's key."""
    motion: Annotated[Cosmetic[str], IdOf("motions")] = ""
    """For the system's attack skill, in place of that skill's."""
    entrance: Annotated[Cosmetic[str], IdOf("motions")] = ""
    """The motion with which it comes on as the battle opens."""
    epithet: Annotated[Cosmetic[str], OneLine()] = ""
    """Shown under its name after its entrance."""
    last_words: Cosmetic[str] = ""
    """Said as it falls."""
    death: Annotated[Cosmetic[str], IdOf("motions")] = ""
    """The motion with which it falls, in place of crumbling away."""
    sound: Annotated[Cosmetic[str], IdOf("sounds")] = ""
    """Its cry, as it starts a move."""
    position: Position = "ground"
    """Where it starts. A move must have this in its `reach`."""
    states: Annotated[tuple[str, ...], IdOf("states")] = ()
    """Those it starts with."""
    poise: Annotated[int, Between(0, 99)] = 0
    """The hits on its weaknesses that break it (classic). The pack needs the states `poise` and `broken`."""
    level: Annotated[int, Between(0, 99)] = 1
    """In duo, sets the experience that it gives if it has no `exp`."""
    escape: Annotated[int, Between(0, 100)] = 50
    """In duo, the chance in percent of running from it."""


class TroopMember(Record, frozen=True, kw_only=True):
    """An enemy in a troop."""

    enemy: Annotated[str, IdOf("enemies")]
    """Which enemy."""
    hidden: bool = False
    """It waits for an `appear` effect."""


class Page(Record, frozen=True, kw_only=True):
    """A troop's script, and when it runs."""

    steps: tuple[Step, ...]
    """The script. In it `a` is the first enemy and `b` the front hero."""
    when: str = ""
    """It runs as soon as this holds; without it, at once."""
    turn_end: bool = False
    """Only at the end of a turn."""
    span: Literal["battle", "turn", "moment"] = "battle"
    """It runs once a battle, once a turn, or whenever it can."""


class Troop(Entry, frozen=True, kw_only=True):
    """An encounter."""

    members: Annotated[tuple[str | TroopMember, ...], IdOf("enemies")] = ()
    """Enemies, front first. Those beyond the rule set's room wait in reserve."""
    pages: tuple[Page, ...] = ()
    """Scripts that run during the battle."""
    level: Annotated[int, Between(0, 99)] = 0
    """The party's level that it is made for."""
    party: Annotated[tuple[str, ...], IdOf("actors")] = ()
    """Who fights it, in place of the usual party."""
    backdrop: Annotated[Cosmetic[str], IdOf("backdrops")] = ""
    """Without it, the act's or the system's."""
    music: Annotated[Cosmetic[str], IdOf("music")] = ""
    """Without it, the act's piece for a battle or a boss."""
    can_escape: bool = True
    """The party may run."""
    can_lose: bool = False
    """Defeat is not a game over."""
    tags: tuple[str, ...] = ()
    """Words that the rules ask about."""

    def lineup(self) -> list[TroopMember]:
        return [TroopMember(enemy=member) if isinstance(member, str) else member for member in self.members]

    def in_sight(self) -> list[str]:
        """The enemies that are not hidden as it starts."""
        return [member.enemy for member in self.lineup() if not member.hidden]


class Script(Entry, frozen=True, kw_only=True):
    """A script that skills and other scripts can run by name: RPG Maker's common event."""

    steps: tuple[Step, ...] = ()
    """What it does, in order."""


class Database(Record, frozen=True, kw_only=True, dict=True):
    """Everything that a pack or a project holds. Tables keep the order of their files."""

    system: System = field(default_factory=System)
    terms: Cosmetic[Terms] = field(default_factory=Terms)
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
    art: Cosmetic[Art] = field(default_factory=Art)
    audio: Cosmetic[Audio] = field(default_factory=Audio)
    tale: Tale | None = None

    def backdrop_of(self, troop: str, local: str = "") -> str:
        """The troop's own comes before that of the place where it is met, and that before the system's."""
        return self.troops[troop].backdrop or local or self.system.backdrop
