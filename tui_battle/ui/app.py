"""The app: it wires the settings, the frame timer and the input gate to Textual."""

import asyncio
import gc
import math
import weakref
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen
from textual.timer import Timer

from tui_battle.campaign.storage import writer
from tui_battle.settings import FULL_VOLUME, Settings, load_settings, save_settings
from tui_battle.sound.player import SoundPlayer
from tui_battle.ui import terminal, workarounds
from tui_battle.ui.frame_timer import FrameTimer, output_is_jammed
from tui_battle.ui.gate import InputGate
from tui_battle.ui.keymap import KeyMap, key_name
from tui_battle.ui.modals.too_small import LEAST_SIZE, TooSmallScreen
from tui_battle.ui.screen import GameScreen, Result
from tui_battle.ui.themes import Palette, theme_for

SOUND_AFTER = 0.15
"""Seconds. Starting the sound process any sooner could delay the first screen."""
COLLECT_AFTER = 0.15
"""Seconds from a change of screen: it has been drawn, and the player has not yet answered it."""
_RIGHT_BUTTON = 3

Kept = TypeVar("Kept", bound=GameScreen[Any])


class GameApp(App[None], inherit_bindings=False):
    """The game ends when its first screen is dismissed.

    With a `clock` of your own there is no timer: call `frame` whenever you move it.
    """

    TITLE = "TUI Battle"
    CSS_PATH = "game.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
        Binding("f2", "explain_unsaved", show=False, priority=True),
    ]

    unsaved = var("")
    """Why saves are failing; empty while they are not."""

    def __init__(
        self,
        first: GameScreen[Any],
        settings: Settings | None = None,
        *,
        clock: Callable[[], float] | None = None,
        notice: str = "",
        sound: SoundPlayer | None = None,
    ) -> None:
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self.clock = clock or terminal.clock
        self.gate = InputGate(self, self._deal)
        self.saving: Callable[[], bool] | None = None
        """Says whether the open run's last decision is still on its way to the disk."""
        self.collects_garbage = False
        """Worth doing only where the game has the process to itself."""
        self.palette = Palette()
        self.sound = sound or SoundPlayer()
        self._first, self._notice = first, notice
        self._timer = FrameTimer(lambda: self.gate.when_settled(self.request_frame), output_is_jammed)
        self._keeps_time = clock is None
        self._last_advanced: Screen[Any] | None = None
        self._latest_screen = weakref.ref[Screen[Any]](first)
        self._collection: Timer | None = None
        self._fits = True
        self.apply_settings(settings or Settings())

    def apply_settings(self, settings: Settings) -> None:
        """They take effect at once, but are not saved."""
        self.settings, self.keymap = settings, KeyMap(settings.keys)
        self._timer.fps = settings.fps
        palette = Palette(terminal.colour_mode(settings), settings.ascii)
        if palette.display != self.palette.display:
            self.palette = palette
            for screen in self.screen_stack:
                for widget in screen.query("*"):
                    widget.refresh()
            self._resend()
        theme = theme_for(palette.display.colours)
        self.register_theme(theme)
        if self.screen_stack:
            self.theme = theme.name
            self.set_keymap(self.keymap.for_textual())
            self._set_volumes()
        else:  # the watcher would parse the stylesheet a second time
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def change_setting(self, name: str, value: object) -> None:
        """Apply it, and save it."""
        self.apply_settings(replace(self.settings, **{name: value}))
        try:
            # Laid over the file, so that an option given on the command line is not saved with it.
            save_settings(replace(load_settings()[0], **{name: value}))
        except OSError as error:
            self.say(f"Changed for now, but not saved: {error.strerror}.")

    def get_screen(self, screen: Any, screen_class: Any = None) -> Any:
        found = super().get_screen(screen, screen_class)
        workarounds.read_stylesheets(self, found)
        return found

    def installed(self, kind: type[Kept]) -> Kept:
        """The one screen of a kind that is opened often. It stays mounted, and is filled afresh each time."""
        if not self.is_screen_installed(kind.__name__):
            self.install_screen(kind(), kind.__name__)
        screen: Kept = self.get_screen(kind.__name__)
        return kind() if screen in self.screen_stack else screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self.palette] if self.palette.enabled else []

    def is_saving(self) -> bool:
        """Never with a clock of your own, which does not keep time with the disk."""
        return self._keeps_time and self.saving is not None and self.saving()

    def ask(self, screen: Screen[Result]) -> Awaitable[Result | None]:
        """Push a screen, for a worker to await its result.

        Unlike `push_screen_wait` it does so at once, so nothing is seen between one screen and the next.
        """
        return asyncio.shield(self.push_screen(screen, wait_for_dismiss=True))

    def say(self, text: str, colour: str = "warn") -> None:
        """Put a notice in the hint bar of whichever screen is on top."""
        if isinstance(self.screen, GameScreen):
            self.screen.say(text, colour)

    def on_mount(self) -> None:
        writer.watchers.append(self._saving_changed)
        self._saving_changed()
        self.set_keymap(self.keymap.for_textual())
        self.app_resume_signal.subscribe(self, self._woken)
        self.screen_change_signal.subscribe(self, self._screen_changed, immediate=True)
        self._first.say(self._notice)
        self.push_screen(self._first, lambda _: self.exit())
        self._check_size(self.size)
        self.run_worker(self.gate.run(), "input gate")

    def on_resize(self, event: events.Resize) -> None:
        if len(self.screen_stack) > 1:
            self._check_size(event.size)

    def _check_size(self, size: Size) -> None:
        self._fits = size.width >= LEAST_SIZE.width and size.height >= LEAST_SIZE.height
        paused = isinstance(self.screen, TooSmallScreen)
        if self._fits and paused:
            self.pop_screen()
            for screen in self.screen_stack[1:-1]:  # they were out of sight, so Textual has not told them
                screen.post_message(events.Resize(size, size))
        elif not self._fits and not paused:
            self.push_screen(TooSmallScreen())
        self._resumed()

    # Failing saves

    def on_unmount(self) -> None:
        writer.watchers.remove(self._saving_changed)

    def _saving_changed(self) -> None:
        """Called on the writer's thread."""
        self.call_later(lambda: setattr(self, "unsaved", writer.unsaved()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "explain_unsaved" or bool(self.unsaved)

    def action_explain_unsaved(self) -> None:
        from tui_battle.ui.modals.saving import UnsavedDialog

        if not isinstance(self.screen, UnsavedDialog):
            self.push_screen(UnsavedDialog(self.unsaved, quitting=False))

    async def action_quit(self) -> None:
        """At once, but while saves are failing the first time only asks."""
        if writer.unsaved() and (reason := writer.try_saving()):
            from tui_battle.ui.modals.saving import UnsavedDialog

            if not any(isinstance(screen, UnsavedDialog) and screen.quitting for screen in self.screen_stack):
                self.push_screen(
                    UnsavedDialog(reason, quitting=True), lambda sure: self.exit() if sure else None
                )
                return
        self.exit()

    # Sound

    @property
    def is_muted(self) -> bool:
        return not terminal.is_audible(self.settings)

    def on_ready(self) -> None:
        self._resend()  # Textual drops any frame that is drawn before this
        if self._keeps_time:
            self.set_timer(SOUND_AFTER, self._set_volumes)
        else:
            self._set_volumes()

    def action_mute(self) -> None:
        self.say("Sound is on." if self.is_muted else "Sound is off.", "dim")
        auto_will_do = terminal.is_audible(Settings())
        self.change_setting("sound", "off" if not self.is_muted else "auto" if auto_will_do else "on")

    def _set_volumes(self) -> None:
        scale = 0 if self.is_muted else 1 / FULL_VOLUME
        self.sound.set_volumes(self.settings.music_volume * scale, self.settings.effects_volume * scale)

    # Frames

    @property
    def link_is_slow(self) -> bool:
        """The terminal can't keep up, so whatever moves only for show would delay the answers to keys."""
        return self._timer.link_is_slow

    def request_frame(self) -> None:
        self.call_later(self.frame)

    def frame(self) -> None:
        """Advance the top screen to the present, and set the timer for when it next wants to be."""
        if self.return_code is not None:
            return  # a screen that opens as the game ends is given no widgets
        screen = self.screen
        if not (isinstance(screen, GameScreen) and screen.is_ready):
            return
        if screen is not self._last_advanced:
            self._last_advanced = screen
            screen.interrupted()
        now = self.clock()
        due = screen.advance(now)
        if self._keeps_time:
            self._timer.wake(due - now if self.screen is screen else math.inf)

    def _screen_changed(self, screen: Screen[Any]) -> None:
        if isinstance(screen, GameScreen):
            self.gate.guard(screen.GUARD)
            screen.update_classes(screen.size_classes(self.size), animate=False)
        self._last_advanced = None
        self._collect_later(screen)
        if not self._fits:
            self.call_later(lambda: self._check_size(self.size))

    def freeze_heap(self) -> None:
        """Whatever is alive now is here to stay, and scanning it for garbage would cost frames."""
        if self.collects_garbage:
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def _collect_later(self, screen: Screen[Any]) -> None:
        """A closed screen is a mass of cycles. Free it once the next has been drawn, not in the midst."""
        if self.collects_garbage and not screen.is_modal and screen is not self._latest_screen():
            self._latest_screen = weakref.ref(screen)
            if self._collection:
                self._collection.stop()
            self._collection = self.set_timer(COLLECT_AFTER, gc.collect)

    def _resumed(self) -> None:
        self._last_advanced = None
        self.request_frame()

    def _woken(self, _: object) -> None:
        """After Ctrl+Z."""
        self.sound.resume()
        self._resend()
        self._resumed()

    def _resend(self) -> None:
        if self.screen_stack and isinstance(self.screen, GameScreen):
            self.screen.resend()

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):
            return  # the cursor stays where it is while the player is in another window
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key):
            key = self.keymap.normalised(event)
            if self.keymap.action(key.key) in ("quit", "suspend"):
                await super().on_event(key)
            elif key_name(key):
                self.gate.put(key)
        elif not (isinstance(event, events.MouseEvent) and event.button == _RIGHT_BUTTON):
            self.gate.put(event)
        elif isinstance(event, events.MouseDown):
            self.simulate_key("escape")

    async def _deal(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown):
            self.say("")
        await super().on_event(event)
