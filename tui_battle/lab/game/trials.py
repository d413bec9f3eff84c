"""Playing a report's battles, and noting what was seen in them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.events import ActionStarted, Damaged, Event
from tui_battle.database.model.records import Item
from tui_battle.lab.batches import progress_bar
from tui_battle.lab.line_up import USUAL_ACCURACY
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.tally import Tally
from tui_battle.lab.without import Asset
from tui_battle.lab.workers import spread
from tui_battle.shell import command_pieces

CARELESS, GOOD = "attack", "smart"
FEWEST_BATTLES = 3
STREAK = 12
"""A fight that has been won this often without a loss or a fall is played no more by the good bot."""
ACTIONS = {CARELESS: 4000, GOOD: 900}
"""Otherwise a trial stops after this many. Counting work, and not time, lets a seed give one report."""


class Method(NamedTuple):
    """How a report's figures are got."""

    pack: str
    battles: int | None = None
    accuracy: float = USUAL_ACCURACY
    seed: int = 0
    stock: bool = False
    jobs: int = 1

    def command(self, verb: str, chapter: str, matchup: Matchup, **more: object) -> str:
        """The command that plays the same battles."""
        is_usual_bot = matchup.policy == GOOD and (chapter or not matchup.database.system.rpg_maker)
        options = {
            "chapter": chapter or None,
            "troop": ",".join(setup.troop for setup in matchup.setups),
            "without": ",".join(ban.typed for ban in matchup.bans) or None,
            "policy": None if is_usual_bot else matchup.policy,
            "accuracy": None if self.accuracy == USUAL_ACCURACY else self.accuracy,
            "seed": self.seed or None,
            "gauntlet": len(matchup.setups) > 1,
            **more,
            "stock": self.stock,
        }
        return " ".join(command_pieces(verb, self.pack, options))

    def listing(self) -> str:
        """The command that lists the content."""
        return " ".join(command_pieces("list", self.pack, {}))


@dataclass
class Sightings:
    used: Counter[Asset] = field(default_factory=Counter)
    """The party's skills and items."""
    enemy_moves: set[str] = field(default_factory=set)
    enemies: set[str] = field(default_factory=set)
    """Every form that came into sight."""
    pages: set[int] = field(default_factory=set)
    """The places in the troop's list of those that ran."""
    hits: Counter[str] = field(default_factory=Counter)
    """Those that hurt, by the battler that took them, as is the next."""
    damage: Counter[str] = field(default_factory=Counter)

    def listen(self, battle: Battle, events: list[Event]) -> None:
        state = battle.state
        for event in events:
            if isinstance(event, ActionStarted):
                if state.battlers[event.user].is_actor:
                    asset = Asset("items" if isinstance(event.skill, Item) else "skills", event.skill.id)
                    self.used[asset] += 1
                else:
                    self.enemy_moves.add(event.skill.id)
            elif isinstance(event, Damaged) and event.pool == "hp" and event.amount > 0 and event.source:
                is_friendly = state.battlers[event.source].is_actor == state.battlers[event.target].is_actor
                self.hits[event.target] += not is_friendly
                self.damage[event.target] += 0 if is_friendly else event.amount
        for foe in (*state.foes, *state.replaced):
            if not foe.hidden or foe.attacked or foe.hp_lost:
                self.enemies.update((foe.kind, *foe.past_forms))
        pages = battle.database.troops[battle.setup.troop].pages
        self.pages.update(map(pages.index, state.pages_run))


class Trial(NamedTuple):
    matchup: Matchup
    most: int
    exact: bool = False
    """It plays that many, however long they take."""
    wins_wanted: float = inf
    """It stops at this many."""


class Played(NamedTuple):
    tally: Tally
    seen: Sightings


def play_all(trials: Sequence[Trial], jobs: int, noun: str) -> list[Played]:
    results = []
    with progress_bar(noun, len(trials)) as advance, closing(spread(_play, trials, 1, jobs, 1)) as done:
        for _, _, played in done:
            results.append(played)
            advance(1)
    return results


def _play(trial: Trial, _: range) -> Played:
    tally, seen = Tally.empty_for(trial.matchup), Sightings()
    for number in range(trial.most):
        if not trial.exact and number >= FEWEST_BATTLES and _is_enough(trial, tally):
            break
        tally.play(trial.matchup, number, seen.listen)
    return Played(tally, seen)


def _is_enough(trial: Trial, tally: Tally) -> bool:
    policy = trial.matchup.policy
    is_safe = policy == GOOD and tally.wins == tally.battles >= STREAK and not tally.knockouts
    return is_safe or tally.actions >= ACTIONS[policy] or tally.wins >= trial.wins_wanted
