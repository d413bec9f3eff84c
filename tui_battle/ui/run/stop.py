"""The screen for one stop of a run: a picture, some words, and the options."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.geometry import Region

from tui_battle.campaign.bot import chosen_option
from tui_battle.campaign.run.requests import Option, RunRequest
from tui_battle.campaign.run.wording import thing
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.bar import StatusBar
from tui_battle.ui.run.details import detail_lines
from tui_battle.ui.run.dialog import WIDTH, Dialog
from tui_battle.ui.run.options import OptionMenu
from tui_battle.ui.run.scene import ASIDES, LEAST_PICTURE, Scenery, SceneScreen, panel_width
from tui_battle.ui.text import Line
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.page import TextWindow

if TYPE_CHECKING:
    from tui_battle.ui.run.journey import Journey

_ICON_WIDTH = 20


class OptionsScreen(SceneScreen):
    """A menu of options, beside what the one under the cursor would do."""

    def __init__(self, journey: Journey) -> None:
        super().__init__(journey.run.database.art)
        self.journey, self.run, self.way_out = journey, journey.run, journey.way_out
        self._details: dict[tuple[int, int], list[Line]] = {}
        self.bar = self.add(StatusBar(self.run))
        self.story = self.add(TextWindow())
        self.menu = self.add(OptionMenu(self.choose, self.leave))
        self.page = self.add(TextWindow())
        self.icon = self.add(Scenery(self.run.database.art))
        self.menu.set_handler("move", lambda: self.page.press("first"))
        self.activate(self.menu)

    def options(self) -> Sequence[Option]:
        raise NotImplementedError

    def choose(self, option: Option) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """The cancel key, at the top of the menu."""
        raise NotImplementedError

    def begin(self) -> None:
        self.reload()
        self.menu.select_first_allowed()

    def reload(self) -> None:
        """The run has changed."""
        self._details.clear()
        self.bar.status = self.run.status()
        self.menu.set_options(self.options())
        self.stale = True

    def act(self, action: str) -> None:
        if action == "inspect":
            self.inspect()
        elif action in ("page_up", "page_down"):
            (self.story if self.story.footer else self.page).press(action)
        else:
            super().act(action)

    def inspect(self) -> None:
        option = self.menu.option
        icon = self.illustration(option)
        picture = (self.run.database.art, PosedScene(groups=(icon,))) if icon else None
        lines = self.details(option, WIDTH - 4)
        self.game.open(Dialog(option.label, lines, picture=picture))

    def details(self, option: Option, width: int) -> list[Line]:
        if (key := (id(option), width)) not in self._details:
            self._details[key] = self.describe(option, width) or [[("See what comes of it.", "dim")]]
        return self._details[key]

    def describe(self, option: Option, width: int) -> list[Line]:
        return detail_lines(self.run, option, width)

    def illustration(self, option: Option) -> tableaux.Group:
        return tableaux.icon(self.run.database, option)

    def place_options(self, box: Region, menu_width: int) -> None:
        """The icon is shown only where the words can spare the room."""
        option, x = self.menu.option, box.x + menu_width
        self.menu.place(box.x, box.y, menu_width, box.height)
        self.page.place(x, box.y, box.width - menu_width, box.height)
        self.page.heading, inner = option.label, self.page.inner
        icon = tableaux.icon(self.run.database, option) if inner.width >= 58 and inner.height >= 7 else ()
        self.page.paragraphs = self.details(option, inner.width - _ICON_WIDTH * bool(icon))
        if icon:
            corner = Region(inner.right - _ICON_WIDTH + 2, inner.y, _ICON_WIDTH - 1, inner.height)
            self.icon.show(PosedScene(groups=(icon,)), corner)


class StopScreen(OptionsScreen):
    """Events, lessons, camps, shops and game overs; the other stops lay it out their own way."""

    has_story = True

    def __init__(self, journey: Journey) -> None:
        super().__init__(journey)
        self._next_move: float | None = None

    @property
    def request(self) -> RunRequest:
        assert self.run.request is not None
        return self.run.request

    def options(self) -> Sequence[Option]:
        return self.request.options

    def tableau(self) -> PosedScene:
        return tableaux.of_request(self.run, self.request)

    def choose(self, option: Option) -> None:
        if option.verb == "give_up":
            choices = {"Keep trying": None, "End the run": lambda: self.journey.answer(option)}
            self.game.open(Dialog("Give up?", ["The run ends here, and can't be continued."], choices))
        else:
            self.journey.answer(option)

    def leave(self) -> None:
        if self.request.can_manage:
            self.journey.open_party(self.reload)

    def act(self, action: str) -> None:
        if not self.journey.is_watched:
            super().act(action)
        elif action == "cancel":
            self.journey.leave()
        else:
            self._next_move = 0

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if not self.journey.is_watched or self.hint_line.box.contains(x, y):
            super().point(gesture, x, y)

    def advance(self, now: float) -> float:
        """A bot rests its cursor on its choice, for long enough to read the screen."""
        if not self.journey.is_watched:
            return math.inf
        if self._next_move is None:
            option = chosen_option(self.run)
            if option in self.menu.listed:
                self.menu.select(self.menu.listed.index(option))
            seconds = 1.2 + len(self.request.text) / 40 if option in self.menu.listed else 0.3
            self._next_move, self.stale = now + seconds / self.game.settings.speed_factor, True
        elif now >= self._next_move:
            self._next_move = None
            self.journey.answer(chosen_option(self.run))
            return now
        return self._next_move

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.journey.is_watched:
            return [("confirm", "Hurry the bot"), ("cancel", "Stop watching"), *ASIDES]
        party = [("cancel", "Back" if self.menu.trail else "Party")] if self.request.can_manage else []
        return [*self.own_hints(), *party, *ASIDES]

    def own_hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "Move"), ("confirm", "Choose"), ("inspect", "Inspect")]

    def arrange_windows(self, width: int, height: int) -> None:
        request, wide, menu = self.request, panel_width(width), self.menu
        self.story.heading, self.story.paragraphs = request.title, [request.text]
        menu.heading = "" if self.has_story else menu.trail[-1][1].label if menu.trail else request.title
        menu_width = min(max(menu.wanted_width, len(menu.heading) + 6, wide // 3), wide * 11 // 20)
        room = min(height - 1 - LEAST_PICTURE, max(height * 2 // 5, 16))
        told = len(self.story.wrapped(wide - 4)) + 2 if self.has_story else 0
        told = min(told, room - min(len(request.options), 4) - 2)
        longest = max(len(self.details(option, wide - menu_width - 4)) for option in request.options)
        longest = min(longest, height // 4) if self.has_story else longest
        has_icons = wide > 90 and any(tableaux.icon(self.run.database, option) for option in request.options)
        rows = min(max(len(request.options), longest, 8 * has_icons) + 2, room - told)
        panel = self.set_scene(self.tableau(), width, height, told + rows, top=1)
        self.bar.place(0, 0, width, 1)
        self.story.place(panel.x, panel.y, panel.width, told)
        self.place_options(Region(panel.x, panel.y + told, panel.width, rows), menu_width)


class ShopScreen(StopScreen):
    has_story = False

    def choose(self, option: Option) -> None:
        super().choose(option)
        if option.verb == "buy":
            self.say(f"Bought {option.label} for {option.detail}.", "good")
        elif option.verb == "sell":
            self.say(f"Sold {thing(self.run.database, option.key).name} for {option.detail}.", "good")


class FittingScreen(StopScreen):
    """Who is to wear a new piece."""

    has_story = False

    def tableau(self) -> PosedScene:
        return tableaux.line_up(self.run, self.menu.option.target)
