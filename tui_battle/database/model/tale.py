"""A pack's run, as content describes it under `[tale]`. In its texts `%1` is the name that the player enters,
and a paragraph that begins with a condition, such as `{with:rook}` or `{not beat:heron}`, is read only if
that holds.

Pools of rewards and stock list *prizes*. A prize is the key of an item, of a piece of equipment or of one of
the tale's `rewards`, or `ACTOR:SKILL` for a skill to learn.
"""

import re
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import Meta

from tui_battle.database.model.base import (
    LARGEST,
    MAX_NAME,
    Between,
    IdOf,
    OneLine,
    Param,
    Record,
)

if TYPE_CHECKING:
    from tui_battle.database.model.records import Database

NodeKind: TypeAlias = Literal["fight", "elite", "shop", "camp", "event"]
Moment: TypeAlias = Literal["start", "middle", "before_boss", "end"]

FACTS = {
    "won": "1 once the tale is finished",
    "difficulty": "0 on story, 1 on normal, 2 on hard",
    "daily": "1 in a daily run",
    "rung": "the rung of the ladder; 0 below it",
    "acts": "acts finished",
    "level": "the party's highest level",
    "gold": "gold in hand",
    "badges": "badges or medals worn",
    "relics": "relics held",
    "forks": "skills forked",
    "best_hit": "the most damage that one of the party's hits has dealt",
    "bestiary": "the percentage of the tale's enemies beaten, over all runs",
    "battles": "battles fought, lessons aside",
    "turns": "turns in those battles",
    "victories": "battles won",
    "elites": "elites beaten",
    "ambushes": "battles won after the enemy struck first",
    "swift": "battles won in one turn",
    "unhurt": "battles that everyone ended with all the HP they began with",
    "last_stands": "battles won with one fighter standing and the rest down",
    "knockouts": "fighters who were down at a battle's end",
    "escapes": "battles fled",
    "retries": "retries after a game over",
    "timed": "action commands and blocks passed",
    "perfect": "those that were perfect",
    "items_used": "items used up, in battle or between fights",
    "spent": "gold spent in shops",
    "rests": "rests at a camp",
    "events": "events met",
}
"""What a tale can ask about, with `beat:TROOP`, `has:ITEM`, `with:ACTOR`, `kit:KIT` and `flag:NAME`."""

CONDITION = re.compile(r"\{((?:not )?(?:beat|has|with|kit|flag):[^{}\n]+)\} *")
"""How a paragraph of a tale's text says when it is read."""

ROUTE: tuple[tuple[NodeKind, ...], ...] = (
    ("fight", "fight"),
    ("event", "event", "event"),
    ("fight", "fight", "elite"),
    ("shop", "camp", "event"),
    ("fight", "fight", "fight"),
    ("event", "event", "shop"),
    ("fight", "elite"),
    ("camp", "camp"),
)
EVERYONE = "all"


class Gift(Record, frozen=True, kw_only=True):
    """What the party gains, or with negative figures loses, between battles."""

    gold: int = 0
    """Gold gained."""
    items: dict[str, int] = {}
    """Items and equipment."""
    skills: dict[str, str] = {}
    """By actor: a skill to learn."""
    growth: dict[str, dict[Param, int]] = {}
    """By actor, or for `all`: lasting changes to parameters."""
    upgrade: str = ""
    """One of the system's upgrades."""
    heal: float = 0
    """A share of everyone's HP, MP and pools. A negative share takes HP only, and never the last point."""
    joins: str = ""
    """An actor, who joins at the party's level."""
    opening: Literal["", "party", "partner", "enemy"] = ""
    """Who has the advantage in the next battle."""
    flag: str = ""
    """Counts towards the fact `flag:NAME`, for later events and for achievements."""


class Reward(Gift, frozen=True, kw_only=True):
    """A gift with a name, for pools of prizes."""

    name: Annotated[str, OneLine()]
    """What players see."""
    description: str = ""
    """Without it, what it gives is spelt out."""
    price: Annotated[int, Between(0, LARGEST)] = 0
    """In a shop."""
    repeat: bool = False
    """It can be offered again once taken."""
    sprite: Annotated[str, IdOf("sprites")] = ""
    """Its picture; without it, one for what it gives."""


class Result(Gift, frozen=True, kw_only=True):
    """What comes of a choice: some words, a gift and perhaps a fight."""

    text: str = ""
    """What happens, in words."""
    fight: str = ""
    """A troop that is then fought."""
    game: bool = False
    """The fight is a game of timing: it can't be lost, heals nobody and counts as no battle."""
    prizes: tuple[str, ...] = ()
    """Won in the fight: the player picks one of up to three."""
    weight: int = 1
    """Its odds within a gamble."""


class Choice(Result, frozen=True, kw_only=True):
    """A way to answer an event. Its negative gold and items are a price, which must be paid in full."""

    label: Annotated[str, OneLine()]
    """Its line in the menu."""
    hint: str = ""
    """Without it, what the choice costs and gives is spelt out, with the odds of a gamble."""
    needs: dict[str, int] = {}
    """Facts, and the least that each must be."""
    refusal: str = ""
    """Shown while its needs are not met."""
    gamble: tuple[Result, ...] = ()
    """One of these follows, by weight."""
    only: tuple[str, ...] = ()
    """It is listed only while these facts hold."""


class TaleEvent(Record, frozen=True, kw_only=True):
    """A short scene with a choice."""

    name: Annotated[str, OneLine()]
    """Its title."""
    text: str
    """What the party finds."""
    choices: tuple[Choice, ...]
    """One of them must have no needs and no price."""
    needs: dict[str, int] = {}
    """It comes up only once these facts hold, and then before any other."""
    only: tuple[str, ...] = ()
    """It is left out unless these facts hold. Each must be above 0, or with `not ` before it, be 0."""
    sprite: str = ""
    """Shown with the text."""


class Scene(Gift, frozen=True, kw_only=True):
    """A fixed moment of an act: some words, a gift and perhaps a fight."""

    at: Moment = "start"
    """Where in the act; `end` is after the boss."""
    only: tuple[str, ...] = ()
    """It is passed over unless these facts hold."""
    boss: str = ""
    """It is passed over unless this troop is the act's boss."""
    name: Annotated[str, OneLine()]
    """Its title."""
    text: str
    """What happens, in words."""
    sprite: str = ""
    """Shown with the text."""
    fight: str = ""
    """A troop to fight. If it names its own party, that one fights, and the run's is untouched."""
    lesson: bool = False
    """The fight can be skipped, and neither costs nor pays anything, even if lost."""
    prizes: tuple[str, ...] = ()
    """Won in the fight: the player picks one of up to three."""


class Act(Record, frozen=True, kw_only=True):
    """A map, and the pools that fill it."""

    name: Annotated[str, OneLine()]
    """Its title."""
    backdrop: str = ""
    """Behind its map and its battles."""
    intro: str = ""
    """Read as it begins."""
    early: tuple[str, ...]
    """Troops for the first half of the map."""
    late: tuple[str, ...] = ()
    """Troops for the second half; without it, the early ones."""
    elites: tuple[str, ...] = ()
    """Harder troops, which give rare rewards."""
    bosses: tuple[str, ...]
    """Troops, one of which ends the act."""
    events: tuple[str, ...] = ()
    """Keys of `[tale.events]`."""
    rewards: tuple[str, ...] = ()
    """Prizes after a fight. List one twice to see it more often."""
    rare_rewards: tuple[str, ...] = ()
    """After an elite or the boss; the ordinary ones make up any shortfall."""
    boss_rewards: tuple[str, ...] = ()
    """After the boss, before the rare ones."""
    supplies: tuple[str, ...] = ()
    """Items that every shop sells, in any number."""
    stock: tuple[str, ...] = ()
    """Prizes of which a shop shows four, one of each."""
    training: tuple[str, ...] = ()
    """Prizes of which a camp offers two, in place of a rest."""
    scenes: tuple[Scene, ...] = ()
    """Its fixed moments."""
    route: tuple[tuple[NodeKind, ...], ...] = ROUTE
    """The places side by side at each step before the boss. A kind whose pool is empty is left out."""


class Difficulty(Record, frozen=True, kw_only=True):
    """How hard a run is."""

    description: str = ""
    """Shown where it is chosen."""
    enemy_hp: float = 1
    """Multiplies enemies' HP."""
    enemy_damage: float = 1
    """Multiplies their damage, which duo and relay then round."""
    hard: bool = False
    """In relay, enemies deal 1 more and never tire."""
    healing: float = 0.1
    """The share of HP, MP and pools that comes back after each battle."""
    rest: float = 0.6
    """The share that a camp gives back."""
    act_rest: Annotated[float, Meta(ge=0, le=1)] = 1
    """The share that finishing an act gives back."""
    retries: Annotated[int, Meta(ge=0)] | None = None
    """How many lost fights a run may try again; without it, any number."""


class Achievement(Record, frozen=True, kw_only=True):
    """Earned as soon as a run's facts meet both bounds."""

    name: Annotated[str, OneLine()]
    """What players see."""
    description: str
    """How to earn it."""
    needs: dict[str, int]
    """Facts, and the least that each must be."""
    at_most: dict[str, int] = {}
    """Facts, and the most that each may be."""
    unlocks: tuple[str, ...] = ()
    """Kits and prizes that runs leave out until it is earned."""


class StartingKit(Record, frozen=True, kw_only=True):
    """One way to set out."""

    name: Annotated[str, OneLine()]
    """What players see."""
    description: str = ""
    """How it plays."""
    party: tuple[str, ...] = ()
    """Who sets out; without it, the tale's party."""
    wears: dict[str, tuple[str, ...]] = {}
    """By actor: equipment and badges, over the actor's own."""
    skills: dict[str, tuple[str, ...]] = {}
    """By actor: skills beyond those of its class."""
    bag: dict[str, Annotated[int, Meta(ge=1)]] = {}
    """Items and relics, beside the tale's."""
    gold: int = 0
    """Added to the tale's."""


class Tale(Record, frozen=True, kw_only=True):
    """A run from its first words to its last."""

    title: Annotated[str, OneLine()]
    """What players see."""
    blurb: str = ""
    """A line for the choice of tale."""
    opening: str = ""
    """Read first."""
    ending: str = ""
    """Scrolls after the last act."""
    game_over: str = "The party has fallen."
    """Read after a defeat."""
    named: str = ""
    """The actor whom the player names; without it, the first."""
    name_length: Annotated[int, Between(1, MAX_NAME)] = 10
    """The most characters in that name."""
    party: tuple[str, ...] = ()
    """Who sets out; without it, the system's party."""
    level: Annotated[int, Between(1, 99)] = 1
    """Their level. They wear their own `equips`, and not the system's kits."""
    bag: dict[str, int] = {}
    """What they carry, and how many of each."""
    gold: int = 0
    """Their gold."""
    lone_lead: bool = False
    """The first member keeps that place, and alone wears badges."""
    story: Difficulty = Difficulty(enemy_hp=0.8, enemy_damage=0.6, healing=0.35, rest=1)
    """The easiest difficulty. One that you write replaces the built-in figures whole."""
    normal: Difficulty = Difficulty()
    """The usual difficulty."""
    hard: Difficulty = Difficulty(enemy_hp=1.15, enemy_damage=1.15, healing=0.05, rest=0.5)
    """The hardest difficulty."""
    kits: dict[str, StartingKit] = {}
    """The ways to set out. The first is the usual one."""
    ladder: tuple[str, ...] = ()
    """Challenges. Each is a rung above normal, and holds on all higher rungs."""
    daily: tuple[str, ...] = ()
    """Challenges or relics, of which a daily run draws two."""
    level_rewards: tuple[str, ...] = ()
    """Prizes of which each new level offers three."""
    reroll_price: Annotated[int, Meta(ge=0)] = 0
    """The gold for other prizes or stock, times the rerolls at that place; 0 for no rerolls."""
    acts: dict[str, Act]
    """In the order of their files."""
    events: dict[str, TaleEvent] = {}
    """What acts can list in `events`."""
    rewards: dict[str, Reward] = {}
    """Named prizes."""
    achievements: dict[str, Achievement] = {}
    """Feats that are remembered across runs."""


def prize_of(database: "Database", key: str) -> Reward | None:
    """The reward that a pool's entry stands for."""
    if database.tale and key in database.tale.rewards:
        return database.tale.rewards[key]
    if thing := database.items.get(key) or database.equipment.get(key):
        return Reward(name=thing.name, price=thing.price, items={key: 1}, repeat=key in database.items)
    actor, _, skill_id = key.partition(":")
    if actor in database.actors and (skill := database.skills.get(skill_id)):
        return Reward(name=skill.name, price=skill.price, skills={actor: skill_id})
    return None
