"""Who is on the stage, as of the callback being played."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from tui_battle.battle.forecast import Forecast
from tui_battle.battle.protocol.views import BattlerView, BattleView
from tui_battle.database.model.art import Pose
from tui_battle.database.model.terms import Terms
from tui_battle.stage.sprites.figure import Figure
from tui_battle.stage.stage import Stage
from tui_battle.text.plans import intents, short_names
from tui_battle.ui.battle.board.outlook import NO_OUTLOOK, Outlook
from tui_battle.ui.battle.playback.clock import BattleClock
from tui_battle.ui.battle.playback.figures import figure_of
from tui_battle.ui.battle.playback.sounds import BattleSounds


def guest_key(sprite: str) -> str:
    return f"g{sprite}"


def _by_key(view: BattleView) -> dict[str, BattlerView]:
    return {battler.key: battler for battler in (*view.party, *view.troop)}


class ShownState:
    """Sprites, gauges and windows all read `view` here, never the engine's later state."""

    def __init__(self, stage: Stage, clock: BattleClock, view: BattleView, terms: Terms) -> None:
        self.stage, self.clock, self.terms = stage, clock, terms
        self.view = view
        self.battlers: dict[str, BattlerView] = {}
        self.queued = _by_key(view)
        """As of the event being queued. One step of the engine may be several actions further on."""
        self.shows_intents = False
        """Intents and previews may be shown."""
        self.outlook = NO_OUTLOOK
        self.short_names: dict[str, str] = {}
        self.choosing = False
        self.chooser = ""
        """The hero whose command is being chosen."""
        self.speaker = ""
        """The name over the message being read."""
        self.acting = self.last_to_act = ""
        self.outcome = ""
        self.gear_guests: list[str] = []
        """The sprites of the guests that the party's gear brings."""
        self._guests: dict[str, Figure] = {}
        self._lingering: set[str] = set()
        self.sounds = BattleSounds()

    def expect(self, view: BattleView) -> None:
        self.queued = _by_key(view)

    def show(self, view: BattleView) -> None:
        before, self.view = self.battlers, view
        self.battlers = _by_key(view)
        self.short_names = short_names(each.name for each in self.battlers.values() if not each.hidden)
        for key, battler in self.battlers.items():
            if key in before and before[key].sprite != battler.sprite:
                self.stage.transform(key, battler.sprite, self.clock.now)
        self.sync_stage()

    def present(self, keys: Iterable[str]) -> list[str]:
        """Those of them who are on the stage. Those in reserve are told of, but not seen."""
        return [key for key in dict.fromkeys(keys) if key in self.battlers or key in self._guests]

    def on(self, move: Callable[..., object], key: str, *args: Any, **kwargs: Any) -> None:
        """Make a call of the stage about one figure, now, if it is there."""
        if self.present([key]):
            move(key, *args, now=self.clock.now, **kwargs)

    def set_lingering(self, key: str, lingering: bool) -> None:
        """Keep a fallen enemy on its feet, for its last words."""
        (self._lingering.add if lingering else self._lingering.discard)(key)
        self.sync_stage()

    def set_chooser(self, choosing: bool, chooser: str = "") -> None:
        if (choosing, chooser) != (self.choosing, self.chooser):
            self.choosing, self.chooser = choosing, chooser
            self.sync_stage()

    def set_outlook(self, outlook: Outlook) -> None:
        if outlook is not self.outlook:
            self.outlook = outlook
            self.sync_stage()

    @property
    def round_forecast(self) -> Forecast | None:
        return self.outlook.forecast if self.outlook.is_whole_round else None

    def set_speaker(self, name: str) -> None:
        if name != self.speaker:
            self.speaker = name
            self.sync_stage()

    def set_acting(self, key: str) -> None:
        self.acting, self.last_to_act = key, key or self.acting

    @property
    def still_to_act(self) -> list[BattlerView]:
        order = self.view.order[self.view.order[:1] == (self.last_to_act,) :]
        found = [self.battlers.get(key) for key in order]
        return [] if self.outcome else [battler for battler in found if battler and battler.alive]

    def set_outcome(self, outcome: str) -> None:
        self.outcome = outcome
        self.sync_stage()

    def sync_stage(self) -> None:
        figures = [self._figure(battler) for battler in self.battlers.values()]
        figures = [
            replace(each, fallen=False, pose="hurt") if each.key in self._lingering else each
            for each in figures
        ]
        self._guests = self._guest_figures()
        figures += self._guests.values()
        if self.outcome == "escape":
            figures = [
                replace(each, visibility="hidden") if each.side == "party" else each for each in figures
            ]
        self.stage.set_figures(figures, self.clock.now)
        speaking = next((key for key, each in self.battlers.items() if each.name == self.speaker), None)
        self.stage.set_active(self.chooser if self.chooser in self.battlers else speaking)

    def _figure(self, battler: BattlerView) -> Figure:
        plans = (
            intents(battler, self.view, self.round_forecast) if self.choosing and self.shows_intents else ()
        )
        return figure_of(
            battler, self._pose(battler), self.terms, self.short_names,
            choosing=self.choosing, intents=plans, forecast=self.outlook.forecast,
        )  # fmt: skip

    def _guest_figures(self) -> dict[str, Figure]:
        brought = (held.state.guest for hero in self.view.party for held in hero.states if held.state.guest)
        pose: Pose = "victory" if self.outcome == "victory" else "idle"
        return {
            guest_key(sprite): Figure(guest_key(sprite), "party", sprite, labelled=False, pose=pose)
            for sprite in (*self.gear_guests, *brought)
        }

    def _pose(self, battler: BattlerView) -> Pose:
        if self.outcome == "victory" and battler in self.view.party:
            return "victory"
        return "ready" if battler.key == self.chooser else "idle"
