"""The screen for one stop of a run: a picture, some words, and the options."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.campaign.bot import chosen_option
from tui_battle.campaign.run.forecast import best_wearer
from tui_battle.campaign.run.requests import Option, RunRequest
from tui_battle.campaign.run.wording import thing
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.gate import SPENDING, UNASKED
from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run import scenes
from tui_battle.ui.run.options import OptionMenu, OptionsPane
from tui_battle.ui.run.party import PartyScreen
from tui_battle.ui.run.run_screen import RunScreen
from tui_battle.ui.widgets.text_panel import TextPanel

if TYPE_CHECKING:
    from tui_battle.ui.run.controller import RunController

_BOT_HINTS = {"confirm": "Hurry the bot", "cancel": "Stop watching", "pause": "Pause", "help": "Help"}


class StopScreen(RunScreen):
    """It shows the run's request, and answers it. Its result says whether the run goes on."""

    GUARD = UNASKED
    BINDINGS = [bind("cancel", "party", "Party")]

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        self.request = self._asked()
        self._next_move: float | None = None

    def point_at(self, option: Option) -> None:
        """Move the cursor to one of the request's options."""

    def scene(self) -> PosedScene:
        return scenes.of_request(self.run, self.request)

    def reload(self) -> None:
        self.request = self._asked()
        super().reload()

    def choose(self, option: Option) -> None:
        if self.controller.is_watched:
            self._next_move = 0
            self.app.frame()
        elif option.verb == "give_up" and sum(not each.refusal for each in self.request.options) > 1:
            self._give_up(option)
        else:
            self.answer(option)

    def answer(self, option: Option) -> None:
        if self.controller.answer(option):
            self.reload()
            self.app.gate.guard(SPENDING)
            self.controller.give_notices()
        else:
            self.dismiss(True)

    @work
    async def _give_up(self, option: Option) -> None:
        choices = {"Keep trying": False, "End the run": True}
        if await self.app.ask(Dialog("Give up?", ["The run ends here, and can't be continued."], choices)):
            self.answer(option)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "party" or self.request.can_manage or self.controller.is_watched

    def hint_for(self, binding: Binding) -> str:
        if self.controller.is_watched:
            return _BOT_HINTS.get(binding.id or "", "")
        return self.HINTS.get(binding.id or "", binding.description)

    def action_party(self) -> None:
        if self.controller.is_watched:
            self.dismiss(False)
        else:
            self._manage_party()

    @work
    async def _manage_party(self) -> None:
        if not await self.app.ask(PartyScreen(self.controller)):
            self.dismiss(False)
        elif (now := self.run.request) and (now.kind, now.title) == (self.request.kind, self.request.title):
            self.reload()
        else:
            self.dismiss(True)  # putting on a new piece there settles the question of who wears it

    def advance(self, now: float) -> float:
        """A bot rests its cursor on its choice, for long enough to read the screen."""
        if not self.controller.is_watched:
            return math.inf
        if self._next_move is None:
            option, seconds = chosen_option(self.run), 0.3
            if option in self.request.options:
                self.point_at(option)
                seconds = 1.2 + len(self.request.text) / 40
            self._next_move = now + seconds / self.app.settings.speed_factor
        elif now >= self._next_move:
            self._next_move = None
            self.answer(chosen_option(self.run))
            return now
        return self._next_move

    def _asked(self) -> RunRequest:
        assert self.run.request is not None
        return self.run.request


class MenuStopScreen(StopScreen):
    """A stop whose options are a menu."""

    BINDINGS = [*bind_paging()]

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        self.options = OptionsPane(self.run.database, self.menu_title(), self.request.options, self.describe)
        self.menu = self.options.menu

    def menu_title(self) -> str:
        return self.request.title

    def compose_panel(self) -> ComposeResult:
        yield self.options

    def highlighted(self) -> Option:
        return self.menu.option

    def point_at(self, option: Option) -> None:
        self.menu.select(self.request.options.index(option))

    def reload(self) -> None:
        super().reload()
        self.options.set_options(self.request.options)

    def on_option_menu_chosen(self, event: OptionMenu.Chosen) -> None:
        self.choose(event.option)


class EventScreen(MenuStopScreen):
    """Words over the options: events, lessons, camps, game overs, and any kind with no screen of its own."""

    def menu_title(self) -> str:
        return ""

    def compose_panel(self) -> ComposeResult:
        yield TextPanel(self.request.title, [self.request.text], id="story")
        yield self.options


class FittingScreen(MenuStopScreen):
    """Who is to wear a new piece."""

    def scene(self) -> PosedScene:
        return scenes.line_up(self.run, self.menu.option.target)

    def on_mount(self) -> None:
        place = best_wearer(self.run.database, self.run.state.party, self.menu.options)
        self.menu.select(self.menu.index if place is None else place)

    def on_menu_highlighted(self) -> None:
        self.show_scene()


class ShopScreen(MenuStopScreen):
    BINDINGS = [Binding("0", "leave", "Leave")]

    def action_leave(self) -> None:
        """In a long list, its entry is past the digits."""
        self.choose(next(option for option in self.request.options if option.verb == "leave"))

    def answer(self, option: Option) -> None:
        super().answer(option)
        if option.verb == "buy":
            self.say(f"Bought {option.label} for {option.detail}.", "good")
        elif option.verb == "sell":
            self.say(f"Sold {thing(self.run.database, option.key).name} for {option.detail}.", "good")
