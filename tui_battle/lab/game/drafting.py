"""Guesses a project's chapters, by following a party along the route."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.setup import Member, Party
from tui_battle.battle.roster import lone_hero
from tui_battle.campaign.bot import WEIGHTS
from tui_battle.database.model.effects import Recover, RemoveState
from tui_battle.database.model.records import HOSTILE_SCOPES, Database, Equipment, Item
from tui_battle.database.rpgmaker.maps.happenings import (
    FLAG_TABLES,
    GOLD,
    Assign,
    Fight,
    Gain,
    Growth,
    Happening,
    Join,
    Rest,
    Sale,
)
from tui_battle.database.rpgmaker.maps.reader import Atlas
from tui_battle.database.rpgmaker.maps.route import Visit
from tui_battle.lab.line_up import UnwearableError, chapter_member
from tui_battle.lab.trust.causes import Trust
from tui_battle.lab.trust.chapters import LARGEST_VALUE, Chapter, ChapterMember
from tui_battle.lab.without import assets_of

KINDS_CARRIED, EACH_CARRIED, KINDS_BOUGHT = 6, 3, 3
LEVELS_A_STEP = 7
"""A chapter ends when the party has gained a level, and one more for each this many that it had."""


@dataclass
class _Stretch:
    """The way from one rest to the next."""

    fights: float = 0


@dataclass
class _Draft:
    chapter: Chapter
    settings: dict[tuple[str, str], int]
    troops: list[str] = field(default_factory=list)
    encounters: Counter[str] = field(default_factory=Counter)
    stretches: list[_Stretch] = field(default_factory=list)


def draft_chapters(trust: Trust, route: list[Visit]) -> dict[str, Chapter]:
    playthrough = _Playthrough(trust.database)
    for visit in route:
        playthrough.visit(visit, trust.atlas())
    return {
        str(number): _finished(trust, draft, playthrough.has_rested)
        for number, draft in enumerate(playthrough.drafts, 1)
    }


def worth(piece: Equipment | None) -> float:
    return sum(WEIGHTS[param] * figure for param, figure in piece.stats.items()) if piece else 0


def _finished(trust: Trust, draft: _Draft, has_rests: bool) -> Chapter:
    """Of the switches and variables, it keeps only those that its battles read."""
    database, chapter = trust.database, draft.chapter
    party = Party(
        members=tuple(chapter_member(database, each) for each in chapter.party), bag=chapter.bag or {}
    )
    brought = [asset.entry(database) for asset in assets_of(database, party)]
    troops = [database.troops[key] for key in (*draft.troops, *draft.encounters)]
    causes = trust.unset(trust.reach_of([*troops, *brought]), ())
    values = {(each.table, each.key): draft.settings.get((each.table, each.key), 0) for each in causes}
    return replace(
        chapter,
        troops=tuple(map(int, draft.troops)),
        switches={key: bool(on) for (table, key), on in values.items() if table == "switches"},
        variables={key: value for (table, key), value in values.items() if table == "variables"},
        encounters=dict(draft.encounters),
        between_rests=round(max((each.fights for each in draft.stretches), default=0)) if has_rests else 0,
    )


class _Playthrough:
    """A party that wins each event's battle once, meets its share of random ones, and spends its gold."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.drafts: list[_Draft] = []
        self.has_rested = False
        self._heroes: dict[str, Hero] = {}
        self._party = [key for key in database.system.party if key in database.actors]
        self._gold = 0.0
        self._spare: Counter[str] = Counter()
        self._found: dict[str, int] = {}
        """Items for battle, the latest last."""
        self._prices: dict[str, int] = {}
        self._settings: dict[tuple[str, str], int] = {}
        self._met: set[str] = set()
        self._done: set[Fight] = set()
        self._stretch = _Stretch()
        self._has_new_gear = False
        """There has been something to buy or put on since the party last looked."""

    def visit(self, visit: Visit, atlas: Atlas) -> None:
        here = atlas.maps[visit.map]
        if visit.zone:
            if len(here.zones) > 1:  # a world map, whose towns can be gone back to
                self._stretch = _Stretch()
            self._meet_at_random(visit.zone.weights, visit.zone.fights, here.name)
        for happening in visit.happenings:
            if not isinstance(happening, Fight):
                self._apply(happening)
            elif happening not in self._done:
                self._done.add(happening)
                if happening.troop in self.database.troops:
                    self._meet(happening.troop, here.name)
                    self._win(happening.troop, 1)
                elif not happening.troop and here.zones:
                    self._meet_at_random(here.zones[0].weights, 1, here.name)

    def _meet_at_random(self, table: dict[str, int], fights: float, place: str) -> None:
        weights = {troop: weight for troop, weight in table.items() if troop in self.database.troops}
        for troop in weights:
            self._meet(troop, place)
        self._stretch.fights += fights if weights else 0
        # Old troops met with other companions say nothing of the chapter's party.
        if weights and self.drafts and self._is_current(draft := self.drafts[-1]):
            draft.encounters |= Counter(weights)
            draft.stretches.append(self._stretch)
        for troop, weight in weights.items():
            self._win(troop, fights * weight / sum(weights.values()))

    def _meet(self, troop: str, place: str) -> None:
        if troop in self._met or not self._party:
            return
        self._met.add(troop)
        has_changed = self._has_new_gear and self._equip_best()
        if has_changed or not (self.drafts and self._is_current(self.drafts[-1])):
            party = tuple(map(self._chapter_member, self._party))
            chapter = Chapter(name=place, guess=True, party=party, bag=self._bag())
            self.drafts.append(_Draft(chapter, self._settings | {("variables", GOLD): int(self._gold)}))
        self.drafts[-1].troops.append(troop)

    def _is_current(self, draft: _Draft) -> bool:
        party = draft.chapter.party
        return [str(each.actor) for each in party] == self._party and all(
            self._hero(str(each.actor)).level <= each.level + each.level // LEVELS_A_STEP for each in party
        )

    def _win(self, troop: str, times: float) -> None:
        enemies = [self.database.enemies[key] for key in self.database.troops[troop].in_sight()]
        self._gold += times * sum(enemy.gold for enemy in enemies)
        self._has_new_gear |= bool(self._prices)
        for hero in map(self._hero, self._party):
            hero.set_exp(hero.exp + round(times * hero.stats.exr * sum(enemy.exp for enemy in enemies)))

    def _apply(self, happening: Happening) -> None:
        database = self.database
        match happening:
            case Join(actor=actor, leave=leave) if actor in database.actors:
                if leave or actor not in self._party:
                    self._party = [key for key in self._party if key != actor] + [actor] * (not leave)
            case Rest():
                self._stretch, self.has_rested = _Stretch(), True
            case Sale(good=good, price=price) if good in database.items or good in database.equipment:
                ware = database.items.get(good) or database.equipment[good]
                self._prices[good], self._has_new_gear = ware.price if price is None else price, True
            case Gain(good=good, amount=amount) if amount > 0:
                self._gain(good, amount)
            case Growth(actor=actor) if actor == "0" or actor in database.actors:
                for hero in map(self._hero, self._party if actor == "0" else [actor]):
                    hero.set_exp(hero.exp + happening.exp)
                    if happening.levels:
                        hero.set_level(hero.level + happening.levels)
                    hero.learn(filter(None, [database.skills.get(happening.skill)]))
            case Assign(flag=(kind, key), value=int(value)) if kind in FLAG_TABLES:
                setting = FLAG_TABLES[kind], key
                value += self._settings.get(setting, 0) if happening.add else 0
                self._settings[setting] = min(max(value, -LARGEST_VALUE), LARGEST_VALUE)

    def _gain(self, good: str, amount: int) -> None:
        if good == GOLD:
            self._gold += amount
        elif good in self.database.equipment:
            self._spare[good] += amount
            self._has_new_gear = True
        elif (item := self.database.items.get(good)) and item.in_battle:
            self._found[good] = min(self._found.pop(good, 0) + amount, EACH_CARRIED)

    def _hero(self, actor: str) -> Hero:
        if actor not in self._heroes:
            member = Member(actor=actor, level=self.database.actors[actor].level)
            self._heroes[actor] = lone_hero(self.database, member)
        return self._heroes[actor]

    def _equip_best(self) -> bool:
        """Everyone's weapon first, then each slot in turn: the best that is spare or can be afforded."""
        self._has_new_gear = has_changed = False
        for slot in range(len(self.database.system.slots)):
            for hero in map(self._hero, self._party):
                old = hero.equips[slot]
                best = max(self._wearable(hero, hero.slots()[slot]), key=worth, default=None)
                if best and worth(best) > worth(old):
                    if self._spare[best.id] > 0:
                        self._spare[best.id] -= 1
                    else:
                        self._gold -= self._prices[best.id]
                    self._spare.update([old.id] if old else [])
                    hero.wear(slot, best)
                    hero.settle()
                    has_changed = True
        return has_changed

    def _wearable(self, hero: Hero, slot: str) -> Iterable[Equipment]:
        keys = [*+self._spare, *(key for key, price in self._prices.items() if price <= self._gold)]
        pieces = filter(None, map(self.database.equipment.get, () if slot in hero.stats.lock_slot else keys))
        return (piece for piece in pieces if piece.slot == slot and hero.can_wear(piece))

    def _bag(self) -> dict[str, int]:
        """The last few kinds that it has found, and the cheapest cures on sale."""
        bag = dict(list(self._found.items())[-KINDS_CARRIED:])
        cures = [key for key in self._prices if _is_cure(self.database.items.get(key))]
        purse = self._gold
        for key in sorted(cures, key=self._prices.__getitem__)[:KINDS_BOUGHT]:
            if (purse := purse - self._prices[key] * EACH_CARRIED) >= 0:
                bag[key] = EACH_CARRIED
        return bag

    def _chapter_member(self, actor: str) -> ChapterMember:
        member = self._hero(actor).as_member()
        written = ChapterMember(
            actor=int(actor),
            level=member.level,
            equip=tuple(filter(None, member.equips or ())),
            skills=tuple(map(int, member.skills)),
        )
        try:
            chapter_member(self.database, written)
        except UnwearableError:  # one piece has made room for another
            return replace(written, equip=None)
        return written


def _is_cure(item: Item | None) -> bool:
    if not item or not item.in_battle or item.target in HOSTILE_SCOPES:
        return False
    revives = item.target in ("one_fallen", "all_fallen") and any(
        isinstance(e, RemoveState) for e in item.effects
    )
    return revives or bool(item.damage) or any(isinstance(effect, Recover) for effect in item.effects)
