"""What in a tale leads nowhere or can't work."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeAlias

from tui_battle.database.model.records import Database, Equipment
from tui_battle.database.model.tale import (
    CONDITION,
    EVERYONE,
    FACTS,
    Achievement,
    Act,
    Choice,
    Gift,
    Result,
    Reward,
    Scene,
    StartingKit,
    Tale,
    TaleEvent,
    prize_of,
)
from tui_battle.database.spelling import Speller, did_you_mean

MOST_STEPS, MOST_LANES = 9, 3
"""What a map can show at 80x24."""

_FieldFault: TypeAlias = tuple[str, str]
"""A field, and what is wrong with it."""


def tale_faults(database: Database) -> Iterator[tuple[str, str, str]]:
    """The entry, field and message of everything in the tale that leads nowhere or can't work."""
    tale = database.tale
    if tale is None:
        return
    checker = _Checker(database, tale)
    entries = {"tale": checker.whole()}
    entries |= {f"tale.acts.{key}": checker.act(act) for key, act in tale.acts.items()}
    entries |= {f"tale.events.{key}": checker.event(event) for key, event in tale.events.items()}
    entries |= {f"tale.rewards.{key}": checker.reward(key, reward) for key, reward in tale.rewards.items()}
    entries |= {
        f"tale.achievements.{key}": checker.achievement(each) for key, each in tale.achievements.items()
    }
    entries |= {f"tale.kits.{key}": checker.kit(kit) for key, kit in tale.kits.items()}
    entries |= {f"equipment.{key}": checker.piece(piece) for key, piece in database.equipment.items()}
    for entry, faults in entries.items():
        for field, message in faults:
            yield entry, field, message


def _within(place: str, faults: Iterable[_FieldFault]) -> Iterator[_FieldFault]:
    return ((f"{place}.{field}", message) for field, message in faults)


class _Checker:
    def __init__(self, database: Database, tale: Tale) -> None:
        self.database, self.tale, self.speller = database, tale, Speller()
        self.things = {*database.items, *database.equipment}
        self.prize_keys = {*self.things, *tale.rewards}
        choices = [choice for event in tale.events.values() for choice in event.choices]
        gifts: list[Gift] = [*tale.rewards.values(), *choices]
        gifts += [result for choice in choices for result in choice.gamble]
        gifts += [scene for act in tale.acts.values() for scene in act.scenes]
        subjects: dict[str, Iterable[str]] = {
            "beat": database.troops,
            "has": self.things,
            "with": database.actors,
            "kit": tale.kits,
            "flag": [gift.flag for gift in gifts if gift.flag],
        }
        self.facts = {*FACTS, *(f"{kind}:{key}" for kind, keys in subjects.items() for key in keys)}

    def unknown(
        self, field: str, keys: Iterable[str], known: Collection[str], what: str
    ) -> Iterator[_FieldFault]:
        for key in keys:
            if key not in known:
                yield field, f"there is no {what} '{key}'{did_you_mean(self.speller.guess(key, known))}"

    def named(self, field: str, key: str, known: Collection[str], what: str) -> Iterator[_FieldFault]:
        """For a key that may be left empty."""
        return self.unknown(field, [key] if key else [], known, what)

    def whole(self) -> Iterator[_FieldFault]:
        tale = self.tale
        party = tale.party or self.database.system.party
        if not party or len(set(party)) < len(party):
            yield "party", "a tale needs a party, with nobody in it twice"
        if not tale.acts:
            yield "acts", "a tale needs at least one act"
        yield from self.unknown("party", tale.party, self.database.actors, "actor")
        yield from self.named("named", tale.named, party, "member of the party")
        yield from self.unknown("bag", tale.bag, self.things, "item or equipment")
        yield from self.text("opening", tale.opening)
        yield from self.text("ending", tale.ending)
        yield from self.prizes("level_rewards", tale.level_rewards)
        carried = [key for key, piece in self.database.equipment.items() if not piece.is_worn]
        yield from self.unknown("ladder", tale.ladder, carried, "challenge")
        yield from self.unknown("daily", tale.daily, carried, "challenge or relic")
        if tale.kits and any(next(iter(tale.kits)) in each.unlocks for each in tale.achievements.values()):
            yield "kits", "the first kit is the one that a new player has, so no achievement may unlock it"
        if min(tale.bag.values(), default=1) < 1:
            yield "bag", "must be at least 1"
        if tale.gold < 0:
            yield "gold", "can't be negative"
        for name, level in (("story", tale.story), ("normal", tale.normal), ("hard", tale.hard)):
            if not (0 < level.enemy_hp <= 100 and 0 <= level.enemy_damage <= 100):
                yield name, "enemy_hp must be above 0, enemy_damage at least 0, and neither over 100"
            if not (0 <= level.healing <= 1 and 0 <= level.rest <= 1):
                yield name, "healing and rest are shares, from 0 to 1"

    def kit(self, kit: StartingKit) -> Iterator[_FieldFault]:
        database = self.database
        party = kit.party or self.tale.party or database.system.party
        if len(set(party)) < len(party):
            yield "party", "somebody is in it twice"
        yield from self.unknown("party", kit.party, database.actors, "actor")
        yield from self.unknown("bag", kit.bag, self.things, "item or equipment")
        wearable = [key for key, piece in database.equipment.items() if piece.is_worn]
        for field, known, what in (
            ("wears", wearable, "piece to wear"),
            ("skills", database.skills, "skill"),
        ):
            yield from self.unknown(field, getattr(kit, field), party, "member of the party")
            for keys in getattr(kit, field).values():
                yield from self.unknown(field, keys, known, what)
        worn = (database.equipment.get(key) for keys in kit.wears.values() for key in keys)
        if (points := sum(piece.points for piece in worn if piece)) > database.system.points:
            yield "wears", f"these take {points} points, and the party starts with {database.system.points}"

    def piece(self, piece: Equipment) -> Iterator[_FieldFault]:
        yield from self.conditions("only", piece.only)
        if piece.run and piece.is_worn:
            yield "run", "only a relic or a challenge changes the run"
        if better := self.database.equipment.get(piece.upgrade):
            fits = (better.kind, better.slot, better.type) == (piece.kind, piece.slot, piece.type)
            if not fits or better.points > piece.points:
                yield "upgrade", "must have the same kind, slot and type, and take no more points"
            if better.price <= piece.price:
                yield "upgrade", "must have a higher price, since a shop charges the difference"

    def conditions(self, field: str, conditions: Iterable[str]) -> Iterator[_FieldFault]:
        return self.unknown(field, (each.removeprefix("not ") for each in conditions), self.facts, "fact")

    def text(self, field: str, text: str) -> Iterator[_FieldFault]:
        return self.conditions(field, CONDITION.findall(text))

    def act(self, act: Act) -> Iterator[_FieldFault]:
        for field in ("early", "late", "elites", "bosses"):
            yield from self.unknown(field, getattr(act, field), self.database.troops, "troop")
        yield from ((field, "needs a troop") for field in ("early", "bosses") if not getattr(act, field))
        yield from self.named("backdrop", act.backdrop, self.database.art.backdrops, "backdrop")
        yield from self.unknown("events", act.events, self.tale.events, "event")
        yield from self.unknown("supplies", act.supplies, self.database.items, "item")
        for field in ("rewards", "rare_rewards", "boss_rewards", "stock", "training"):
            yield from self.prizes(field, getattr(act, field))
        for field in ("supplies", "stock"):
            for key in getattr(act, field):
                if (prize := prize_of(self.database, key)) and prize.price <= 0:
                    yield field, f"'{key}' has no price, so a shop can't sell it"
        if len(act.route) > MOST_STEPS or not all(0 < len(step) <= MOST_LANES for step in act.route):
            yield "route", f"a map has up to {MOST_STEPS} steps, each of 1 to {MOST_LANES} places"
        yield from self.text("intro", act.intro)
        for place, scene in enumerate(act.scenes):
            yield from self.named(f"scenes[{place}].boss", scene.boss, act.bosses, "boss of this act")
            yield from _within(f"scenes[{place}]", self.scene(scene))

    def scene(self, scene: Scene) -> Iterator[_FieldFault]:
        yield from self.happening(scene)
        yield from self.conditions("only", scene.only)
        yield from self.named("sprite", scene.sprite, self.database.art.sprites, "sprite")
        if scene.lesson and (scene.prizes or not scene.fight):
            yield "lesson", "a lesson needs a fight, and has no prizes"

    def event(self, event: TaleEvent) -> Iterator[_FieldFault]:
        yield from self.unknown("needs", event.needs, self.facts, "fact")
        yield from self.named("sprite", event.sprite, self.database.art.sprites, "sprite")
        yield from self.conditions("only", event.only)
        yield from self.text("text", event.text)
        if all(c.needs or c.only or min([c.gold, *c.items.values()]) < 0 for c in event.choices):
            yield "choices", "one choice must have no needs and no price, so that the party can always go on"
        for place, choice in enumerate(event.choices):
            yield from _within(f"choices[{place}]", self.choice(choice))

    def choice(self, choice: Choice) -> Iterator[_FieldFault]:
        yield from self.happening(choice)
        yield from self.conditions("only", choice.only)
        yield from self.unknown("needs", choice.needs, self.facts, "fact")
        for place, result in enumerate(choice.gamble):
            yield from _within(f"gamble[{place}]", self.happening(result))
            if result.weight < 1:
                yield f"gamble[{place}].weight", "must be at least 1"

    def reward(self, key: str, reward: Reward) -> Iterator[_FieldFault]:
        if key in self.things:
            yield "name", f"an item or a piece of equipment has the key '{key}' too"
        yield from self.gift(reward)

    def achievement(self, achievement: Achievement) -> Iterator[_FieldFault]:
        yield from self.unknown("needs", achievement.needs, self.facts, "fact")
        yield from self.unknown("at_most", achievement.at_most, self.facts, "fact")
        yield from self.prizes("unlocks", (key for key in achievement.unlocks if key not in self.tale.kits))

    def happening(self, happening: Result | Scene) -> Iterator[_FieldFault]:
        yield from self.gift(happening)
        yield from self.text("text", happening.text)
        yield from self.named("fight", happening.fight, self.database.troops, "troop")
        yield from self.prizes("prizes", happening.prizes)
        if happening.prizes and not happening.fight:
            yield "prizes", "prizes are won in a fight; without one, use items or skills"

    def gift(self, gift: Gift) -> Iterator[_FieldFault]:
        database = self.database
        yield from self.unknown("items", gift.items, self.things, "item or equipment")
        yield from self.unknown("skills", gift.skills, database.actors, "actor")
        yield from self.unknown("skills", gift.skills.values(), database.skills, "skill")
        yield from self.unknown("growth", gift.growth, [*database.actors, EVERYONE], "actor")
        yield from self.named("upgrade", gift.upgrade, database.system.upgrades, "upgrade")
        yield from self.named("joins", gift.joins, database.actors, "actor")
        if not -1 <= gift.heal <= 1:
            yield "heal", "is a share, from -1 to 1"

    def prizes(self, field: str, keys: Iterable[str]) -> Iterator[_FieldFault]:
        for key in keys:
            if prize_of(self.database, key):
                continue
            actor, teaches, skill = key.partition(":")
            if teaches:
                yield from self.unknown(field, [actor], self.database.actors, "actor")
                yield from self.unknown(field, [skill], self.database.skills, "skill")
            else:
                yield from self.unknown(field, [key], self.prize_keys, "prize")
