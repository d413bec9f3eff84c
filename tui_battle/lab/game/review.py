"""A whole game measured: every troop by two bots, encounters in a row, and what the party leans on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.roster import fightable_troops
from tui_battle.database.faults import Fault
from tui_battle.database.model.records import Database, Troop
from tui_battle.lab.confidence import rates_differ
from tui_battle.lab.game.drafting import worth
from tui_battle.lab.game.outline import Outline
from tui_battle.lab.game.places import Meeting
from tui_battle.lab.game.trials import CARELESS, GOOD, Method, Played, Sightings, Trial, play_all
from tui_battle.lab.line_up import LineUp
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.measuring import Result
from tui_battle.lab.tally import Tally
from tui_battle.lab.trust.causes import Trust
from tui_battle.lab.without import Asset, assets_of

USUAL_BATTLES = 40
LONGEST_STRETCH, ATTEMPTS = 12, 9
FIGHTS_PROBED, MOVES_PROBED, PIECES_PROBED, PROBE_BATTLES = 6, 2, 2, 20
DECISIVE_DROP = 0.4


@dataclass(frozen=True)
class Fight:
    """A troop, against the party of the chapter in which it is first met."""

    chapter: str
    meeting: Meeting | None
    where: str
    careless: Result
    good: Result
    seen_careless: Sightings
    seen_good: Sightings
    counts: bool
    """Its party is the game's own, so it belongs to the curve. Otherwise that is `sim`'s usual one."""

    @property
    def troop(self) -> Troop:
        return self.good.matchup.troops[0]

    @property
    def name(self) -> str:
        return self.good.name

    @property
    def withheld(self) -> bool:
        return self.good.withheld or self.careless.withheld

    @property
    def may_be_lost(self) -> bool:
        return self.meeting.can_lose if self.meeting else self.troop.can_lose

    @property
    def is_scripted(self) -> bool:
        """Its pages break it off, so its win rate says nothing."""
        return self.good.tally.broken_off * 2 > self.good.tally.battles

    @property
    def remark(self) -> str:
        return "scripted" if self.is_scripted else "may lose" if self.may_be_lost else ""

    @property
    def cost(self) -> float:
        return self.good.tally.cost

    def hits_to_kill(self) -> tuple[float | None, float | None]:
        """The good bot's to fell the toughest enemy, and the enemies' to fell a member. None if none hurt."""
        matchup = self.good.matchup
        state = Battle(matchup.database, matchup.setups[0], reporting=False).state
        toughest = max(state.foes, key=lambda foe: foe.stats.mhp)
        members = [hero for hero in state.members if hero.has_hp]
        return _hits([toughest], self.seen_good), _hits(members, self.seen_good, self.seen_careless)


def _hits(battlers: Sequence[Battler], *sightings: Sightings) -> float | None:
    hits = sum(seen.hits[one.key] for seen in sightings for one in battlers)
    lives = sum(seen.damage[one.key] / max(one.stats.mhp, 1) for seen in sightings for one in battlers)
    return max(hits / lives, 1) if lives else None


class Stretch(NamedTuple):
    """A chapter's encounters one after another, with no rest and no healing outside battle."""

    chapter: str
    needed: int
    careless: Result
    good: Result
    seen_good: Sightings

    @property
    def withheld(self) -> bool:
        return self.good.withheld or self.careless.withheld


def lasts(result: Result) -> int:
    """How many fights in a row at least half of the attempts win."""
    return sum(stage.wins * 2 >= result.tally.battles for stage in result.tally.stages)


class Probe(NamedTuple):
    """A hard fight again, without one thing."""

    fight: Fight
    asset: Asset
    result: Result


def is_decisive(usual: Tally, wins: int, battles: int) -> bool:
    """Whether a fight depends on something, given its wins without it."""
    drop = usual.win_rate - wins / battles
    return drop >= DECISIVE_DROP and rates_differ(usual.wins, usual.battles, wins, battles)


class Review(NamedTuple):
    trust: Trust
    outline: Outline
    method: Method
    fights: list[Fight]
    """In the order of the game, and then those in no chapter."""
    stretches: list[Stretch]
    probes: list[Probe]
    chapter: str | None
    """The only one covered."""

    @property
    def database(self) -> Database:
        return self.trust.database

    @property
    def results(self) -> list[Result]:
        return [result for fight in self.fights for result in (fight.careless, fight.good)]

    @property
    def passed_over(self) -> list[Fault]:
        return [*self.trust.survey.damaged, *self.outline.damaged]

    @property
    def measured(self) -> list[Fight]:
        """Those on which findings may rest."""
        return [fight for fight in self.fights if fight.counts and not fight.withheld]

    @property
    def curve(self) -> list[Fight]:
        return [fight for fight in self.measured if not fight.is_scripted]

    def command_for(self, fight: Fight) -> str:
        """It plays the good bot's battles again."""
        return self.method.command("sim", fight.chapter, fight.good.matchup, battles=fight.good.tally.battles)


class Reviewer:
    """`trust` holds the outline's chapters. With `chapter`, only that one is covered."""

    def __init__(self, trust: Trust, outline: Outline, method: Method, chapter: str | None = None) -> None:
        self._trust, self._outline, self._method, self._only = trust, outline, method, chapter
        self._database = database = trust.database
        rest = sorted(fightable_troops(database), key=lambda key: database.troops[key].level)
        self._chapters = (
            dict.fromkeys(outline.chapters[chapter].troop_ids, chapter)
            if chapter
            else outline.chapter_of | {key: "" for key in rest if key not in outline.chapter_of}
        )

    def matchups(self, policy: str = GOOD) -> list[Matchup]:
        return [self._matchup(LineUp(chapter=key), [troop], policy) for troop, key in self._chapters.items()]

    def review(self) -> Review:
        fights = self._fights()
        curve = [fight for fight in fights if fight.counts and not fight.withheld]
        stretches, probes = self._stretches(), self._probes(curve)
        return Review(self._trust, self._outline, self._method, fights, stretches, probes, self._only)

    def _fights(self) -> list[Fight]:
        battles, outline = self._method.battles, self._outline
        matchups = [
            each for pair in zip(self.matchups(CARELESS), self.matchups(), strict=True) for each in pair
        ]
        done = self._measure(
            [Trial(each, battles or USUAL_BATTLES, bool(battles)) for each in matchups], "Troops"
        )
        return [
            Fight(
                chapter,
                outline.first_meeting(troop),
                outline.where(troop),
                careless[0],
                good[0],
                careless[1],
                good[1],
                counts=bool(chapter) or not outline.chapter_of,
            )
            for (troop, chapter), careless, good in zip(
                self._chapters.items(), done[::2], done[1::2], strict=True
            )
        ]

    def _stretches(self) -> list[Stretch]:
        chapters = {
            key: chapter
            for key, chapter in self._outline.chapters.items()
            if chapter.encounters and self._only in (None, key)
        }
        trials = []
        for key, chapter in chapters.items():
            troops = _in_proportion(chapter.encounters)
            level = (
                None if chapter.party else round(fmean(self._database.troops[each].level for each in troops))
            )
            line_up = LineUp(chapter=key, level=level or None)
            attempts = min(self._method.battles or ATTEMPTS, ATTEMPTS)
            trials += [Trial(self._matchup(line_up, troops, bot), attempts) for bot in (CARELESS, GOOD)]
        results = self._measure(trials, "Stretches")
        return [
            Stretch(key, chapter.between_rests, careless[0], *good)
            for (key, chapter), careless, good in zip(
                chapters.items(), results[::2], results[1::2], strict=True
            )
        ]

    def _probes(self, curve: Iterable[Fight]) -> list[Probe]:
        """The fights that the good bot mostly wins, and the careless one least, show what it leans on."""
        won = (fight for fight in curve if fight.good.tally.win_rate >= 0.5)
        hardest = sorted(won, key=lambda fight: fight.careless.tally.win_rate - fight.cost)[:FIGHTS_PROBED]
        suspects = [(fight, asset) for fight in hardest for asset in self._suspects(fight)]
        trials = [self._probe(fight, asset) for fight, asset in suspects]
        results = (result for result, _ in self._measure(trials, "Doing without"))
        return [
            Probe(*pair, result)
            for pair, result in zip(suspects, results, strict=True)
            if not result.withheld
        ]

    def _probe(self, fight: Fight, asset: Asset) -> Trial:
        """It stops once it has won too often for the asset to be found decisive."""
        usual = fight.good.tally
        battles = min(usual.battles, PROBE_BATTLES)
        too_many = sum(is_decisive(usual, wins, battles) for wins in range(battles))
        matchup = self._matchup(LineUp(chapter=fight.chapter, without=(asset,)), [fight.troop.id], GOOD)
        return Trial(matchup, battles, wins_wanted=too_many)

    def _suspects(self, fight: Fight) -> Iterator[Asset]:
        """The moves most used, and the strongest equipment."""
        database, matchup = self._database, fight.good.matchup
        had = assets_of(database, matchup.setups[0].party)
        basics = {database.system.guard_skill, *(hero.attack_skill.id for hero in matchup.heroes)}
        moves = (
            asset
            for asset, _ in fight.seen_good.used.most_common()
            if asset in had and not (asset.table == "skills" and asset.key in basics)
        )
        yield from list(moves)[:MOVES_PROBED]
        pieces = [database.equipment[key] for table, key in had if table == "equipment"]
        pieces.sort(key=lambda piece: (-worth(piece), -piece.price))
        yield from (Asset("equipment", piece.id) for piece in pieces[:PIECES_PROBED])

    def _matchup(self, line_up: LineUp, troops: Sequence[str], policy: str) -> Matchup:
        method = self._method
        return line_up.matchup(
            self._database, troops, self._trust.author_file, policy, method.accuracy, method.seed
        )

    def _measure(self, trials: list[Trial], noun: str) -> list[tuple[Result, Sightings]]:
        """What is bound to be withheld is not played."""
        trust, stock = self._trust, self._method.stock
        unplayed = [Result.unplayed(trial.matchup, trust, stock) for trial in trials]
        wanted = [trial for trial, result in zip(trials, unplayed, strict=True) if not result.withheld]
        played, results = iter(play_all(wanted, self._method.jobs, noun)), []
        for result in unplayed:
            tally, seen = Played(Tally(), Sightings()) if result.withheld else next(played)
            results.append((result.played(tally, trust), seen))
        return results


def _in_proportion(weights: dict[str, int]) -> list[str]:
    """A stretch in which each troop comes as often as its weight says, and evenly spread."""
    troops: list[str] = []
    for _ in range(LONGEST_STRETCH):
        troops.append(max(weights, key=lambda troop: weights[troop] / (troops.count(troop) + 0.5)))
    return troops
