"""A pack's run, as content describes it under `[tale]`. In its texts `%1` is the name that the player enters.

Pools of rewards and stock list *prizes*. A prize is the key of an item, of a piece of equipment or of one of
the tale's `rewards`, or `ACTOR:SKILL` for a skill to learn.
"""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal, TypeAlias

from tui_battle.database.base import Param, Record

if TYPE_CHECKING:
    from tui_battle.database.records import Database

NodeKind: TypeAlias = Literal["fight", "elite", "shop", "camp", "event"]
Moment: TypeAlias = Literal["start", "middle", "before_boss", "end"]

FACTS = {
    "won": "1 once the tale is finished",
    "difficulty": "0 on story, 1 on normal, 2 on hard",
    "daily": "1 on a daily seed",
    "acts": "acts finished",
    "level": "the party's highest level",
    "gold": "gold in hand",
    "badges": "badges or medals worn",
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
"""What `needs` and `at_most` can ask about. So can `beat:TROOP`, `has:ITEM`, `with:ACTOR` and `flag:NAME`."""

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
MOST_STEPS, MOST_LANES = 9, 3
"""What a map can show at 80x24."""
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

    name: str
    """What players see."""
    description: str = ""
    """Without it, what it gives is spelt out."""
    price: int = 0
    """In a shop."""
    repeat: bool = False
    """It can be offered again once taken."""


class Result(Gift, frozen=True, kw_only=True):
    """What comes of a choice: some words, a gift and perhaps a fight."""

    text: str = ""
    """What happens, in words."""
    fight: str = ""
    """A troop that is then fought."""
    prizes: tuple[str, ...] = ()
    """Won in the fight: the player picks one of up to three."""
    weight: int = 1
    """Its odds within a gamble."""


class Choice(Result, frozen=True, kw_only=True):
    """A way to answer an event. Its negative gold and items are a price, which must be paid in full."""

    label: str
    """Its line in the menu."""
    hint: str = ""
    """Without it, what the choice costs and gives is spelt out, with the odds of a gamble."""
    needs: dict[str, int] = {}
    """Facts, and the least that each must be."""
    refusal: str = ""
    """Shown while its needs are not met."""
    gamble: tuple[Result, ...] = ()
    """One of these follows, by weight."""


class TaleEvent(Record, frozen=True, kw_only=True):
    """A short scene with a choice."""

    name: str
    """Its title."""
    text: str
    """What the party finds."""
    choices: tuple[Choice, ...]
    """One of them must have no needs and no price."""
    needs: dict[str, int] = {}
    """It comes up only once these facts hold, and then before any other."""
    sprite: str = ""
    """Shown with the text."""


class Scene(Gift, frozen=True, kw_only=True):
    """A fixed moment of an act: some words, a gift and perhaps a fight."""

    at: Moment = "start"
    """Where in the act; `end` is after the boss."""
    name: str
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

    name: str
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
    """The share that a camp gives back. Finishing an act gives back everything."""


class Achievement(Record, frozen=True, kw_only=True):
    """Earned as soon as a run's facts meet both bounds."""

    name: str
    """What players see."""
    description: str
    """How to earn it."""
    needs: dict[str, int]
    """Facts, and the least that each must be."""
    at_most: dict[str, int] = {}
    """Facts, and the most that each may be."""


class Tale(Record, frozen=True, kw_only=True):
    """A run from its first words to its last."""

    title: str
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
    name_length: int = 10
    """The most characters in that name."""
    party: tuple[str, ...] = ()
    """Who sets out; without it, the system's party."""
    level: int = 1
    """Their level. They wear their own `equips`: a run does not use kits."""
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


Fault: TypeAlias = tuple[str, str]


def tale_faults(database: "Database") -> Iterator[tuple[str, str, str]]:
    """The entry, field and message of everything in the tale that leads nowhere or can't work."""
    tale = database.tale
    if tale is None:
        return
    checker = _Checker(database, tale)
    entries = {"tale": checker.beginning()}
    entries |= {f"tale.acts.{key}": checker.act(act) for key, act in tale.acts.items()}
    entries |= {f"tale.events.{key}": checker.event(event) for key, event in tale.events.items()}
    entries |= {f"tale.rewards.{key}": checker.reward(key, reward) for key, reward in tale.rewards.items()}
    entries |= {f"tale.achievements.{key}": checker.feat(feat) for key, feat in tale.achievements.items()}
    for entry, faults in entries.items():
        for field, message in faults:
            yield entry, field, message


def _unknown(field: str, keys: Iterable[str], known: Collection[str], what: str) -> Iterator[Fault]:
    for key in keys:
        if key not in known:
            nearest = get_close_matches(key, known, 1)
            yield (
                field,
                f"there is no {what} '{key}'" + (f"; did you mean '{nearest[0]}'?" if nearest else ""),
            )


def _named(field: str, key: str, known: Collection[str], what: str) -> Iterator[Fault]:
    return _unknown(field, [key] if key else [], known, what)


def _within(place: str, faults: Iterable[Fault]) -> Iterator[Fault]:
    return ((f"{place}.{field}", message) for field, message in faults)


class _Checker:
    def __init__(self, database: "Database", tale: Tale) -> None:
        self.database, self.tale = database, tale
        self.things = {*database.items, *database.equipment}
        choices = [choice for event in tale.events.values() for choice in event.choices]
        gifts: list[Gift] = [*tale.rewards.values(), *choices]
        gifts += [result for choice in choices for result in choice.gamble]
        gifts += [scene for act in tale.acts.values() for scene in act.scenes]
        subjects: dict[str, Iterable[str]] = {
            "beat": database.troops,
            "has": self.things,
            "with": database.actors,
            "flag": [gift.flag for gift in gifts if gift.flag],
        }
        self.facts = {*FACTS, *(f"{kind}:{key}" for kind, keys in subjects.items() for key in keys)}

    def beginning(self) -> Iterator[Fault]:
        tale = self.tale
        party = tale.party or self.database.system.party
        if not party or len(set(party)) < len(party):
            yield "party", "a tale needs a party, with nobody in it twice"
        if not tale.acts:
            yield "acts", "a tale needs at least one act"
        yield from _unknown("party", tale.party, self.database.actors, "actor")
        yield from _named("named", tale.named, party, "member of the party")
        yield from _unknown("bag", tale.bag, self.things, "item or equipment")
        least = {
            "level": tale.level,
            "name_length": tale.name_length,
            "bag": min(tale.bag.values(), default=1),
        }
        yield from ((field, "must be at least 1") for field, value in least.items() if value < 1)
        if tale.gold < 0:
            yield "gold", "can't be negative"
        for name, level in (("story", tale.story), ("normal", tale.normal), ("hard", tale.hard)):
            if not (0 < level.enemy_hp <= 100 and 0 <= level.enemy_damage <= 100):
                yield name, "enemy_hp must be above 0, enemy_damage at least 0, and neither over 100"
            if not (0 <= level.healing <= 1 and 0 <= level.rest <= 1):
                yield name, "healing and rest are shares, from 0 to 1"

    def act(self, act: Act) -> Iterator[Fault]:
        for field in ("early", "late", "elites", "bosses"):
            yield from _unknown(field, getattr(act, field), self.database.troops, "troop")
        yield from ((field, "needs a troop") for field in ("early", "bosses") if not getattr(act, field))
        yield from _named("backdrop", act.backdrop, self.database.art.backdrops, "backdrop")
        yield from _unknown("events", act.events, self.tale.events, "event")
        yield from _unknown("supplies", act.supplies, self.database.items, "item")
        for field in ("rewards", "rare_rewards", "stock", "training"):
            yield from self.prizes(field, getattr(act, field))
        for field in ("supplies", "stock"):
            for key in getattr(act, field):
                if (prize := prize_of(self.database, key)) and prize.price <= 0:
                    yield field, f"'{key}' has no price, so a shop can't sell it"
        if len(act.route) > MOST_STEPS or not all(0 < len(step) <= MOST_LANES for step in act.route):
            yield "route", f"a map has up to {MOST_STEPS} steps, each of 1 to {MOST_LANES} places"
        for place, scene in enumerate(act.scenes):
            yield from _within(f"scenes[{place}]", self.scene(scene))

    def scene(self, scene: Scene) -> Iterator[Fault]:
        yield from self.happening(scene)
        yield from _named("sprite", scene.sprite, self.database.art.sprites, "sprite")
        if scene.lesson and (scene.prizes or not scene.fight):
            yield "lesson", "a lesson needs a fight, and has no prizes"

    def event(self, event: TaleEvent) -> Iterator[Fault]:
        yield from _unknown("needs", event.needs, self.facts, "fact")
        yield from _named("sprite", event.sprite, self.database.art.sprites, "sprite")
        if all(c.needs or min([c.gold, *c.items.values()]) < 0 for c in event.choices):
            yield "choices", "one choice must have no needs and no price, so that the party can always go on"
        for place, choice in enumerate(event.choices):
            yield from _within(f"choices[{place}]", self.choice(choice))

    def choice(self, choice: Choice) -> Iterator[Fault]:
        yield from self.happening(choice)
        yield from _unknown("needs", choice.needs, self.facts, "fact")
        for place, result in enumerate(choice.gamble):
            yield from _within(f"gamble[{place}]", self.happening(result))
            if result.weight < 1:
                yield f"gamble[{place}].weight", "must be at least 1"

    def reward(self, key: str, reward: Reward) -> Iterator[Fault]:
        if key in self.things:
            yield "name", f"an item or a piece of equipment has the key '{key}' too"
        yield from self.gift(reward)

    def feat(self, achievement: Achievement) -> Iterator[Fault]:
        yield from _unknown("needs", achievement.needs, self.facts, "fact")
        yield from _unknown("at_most", achievement.at_most, self.facts, "fact")

    def happening(self, happening: Result | Scene) -> Iterator[Fault]:
        yield from self.gift(happening)
        yield from _named("fight", happening.fight, self.database.troops, "troop")
        yield from self.prizes("prizes", happening.prizes)
        if happening.prizes and not happening.fight:
            yield "prizes", "prizes are won in a fight; without one, use items or skills"

    def gift(self, gift: Gift) -> Iterator[Fault]:
        database = self.database
        yield from _unknown("items", gift.items, self.things, "item or equipment")
        yield from _unknown("skills", gift.skills, database.actors, "actor")
        yield from _unknown("skills", gift.skills.values(), database.skills, "skill")
        yield from _unknown("growth", gift.growth, [*database.actors, EVERYONE], "actor")
        yield from _named("upgrade", gift.upgrade, database.system.upgrades, "upgrade")
        yield from _named("joins", gift.joins, database.actors, "actor")
        if not -1 <= gift.heal <= 1:
            yield "heal", "is a share, from -1 to 1"

    def prizes(self, field: str, keys: Iterable[str]) -> Iterator[Fault]:
        for key in keys:
            if prize_of(self.database, key):
                continue
            actor, teaches, skill = key.partition(":")
            if teaches:
                yield from _unknown(field, [actor], self.database.actors, "actor")
                yield from _unknown(field, [skill], self.database.skills, "skill")
            else:
                yield from _unknown(field, [key], {*self.things, *self.tale.rewards}, "prize")
