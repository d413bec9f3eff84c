"""Every workaround for a fault in Textual. If what one mends is no longer there, it does nothing."""

from __future__ import annotations

import io
import os
import re
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual import events
from textual.screen import Screen
from textual.strip import Strip

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

ESC = "\x1b"
SEQUENCE_SECONDS = 0.008
"""The rest of an escape sequence follows its first byte within this long."""

_ESCAPE_KEY = re.compile(r"\x1b(?=([^\[O])|\Z)")


def apply_all(app: GameApp, on_a_terminal: bool) -> None:
    keep_escape(lambda letter: app.keymap.action(f"alt+{letter}") is not None)
    forget_dead_styles()
    if on_a_terminal:
        app.driver_class = _mended(app.driver_class, app.sound.suspend)
        _survive_a_closed_terminal()


def keep_escape(is_alt_key: Callable[[str], bool]) -> None:
    """Without the kitty protocol Textual holds Esc for 100 ms, and drops it if another key comes by then.

    Such terminals send Alt and a letter the same way, so that is left alone where the player has bound it.
    """
    with suppress(ImportError, AttributeError):
        from textual._xterm_parser import XTermParser

        parse = XTermParser.feed
        held = ""

        def feed(parser: XTermParser, data: str) -> Iterator[Any]:
            nonlocal held
            if not data:  # the end of the input
                yield from parse(parser, data)
                return
            data, held, start = held + data, "", 0
            if data.endswith(ESC) and _more_is_coming():
                data, held = data[:-1], ESC
            for escape in _ESCAPE_KEY.finditer(data):
                if not (escape[1] and is_alt_key(escape[1])):
                    if escape.start() > start:
                        yield from parse(parser, data[start : escape.start()])
                    yield events.Key("escape", ESC)
                    start = escape.end()
            if data[start:]:
                yield from parse(parser, data[start:])

        XTermParser.feed = feed  # type: ignore[method-assign, assignment]


def _more_is_coming() -> bool:
    """A Windows console and a browser each hand a sequence over whole."""
    if sys.platform == "win32" or not (sys.__stdin__ and sys.__stdin__.isatty()):
        return False
    return bool(select.select([sys.__stdin__], [], [], SEQUENCE_SECONDS)[0])


def forget_dead_styles() -> None:
    """Textual caches the codes of the last 16,000 styles, and so keeps them alive. Each has its own copy."""
    with suppress(AttributeError):
        Strip.render_ansi = classmethod(Strip.render_ansi.__wrapped__)  # type: ignore[method-assign, assignment]


def read_stylesheets(app: GameApp, screen: Screen[Any]) -> None:
    """For a screen with a new `CSS_PATH`, Textual parses every stylesheet again and restyles every widget."""
    with suppress(AttributeError):
        for path in screen.css_path:
            if not app.stylesheet.has_source(str(path)):
                app.stylesheet.read(path)
                app.stylesheet.parse()


def _mended(driver: Any, before_stopping: Callable[[], None]) -> Any:
    class MendedDriver(driver):  # type: ignore[misc]
        def run_input_thread(self) -> None:
            """Textual gives up at input that it can't parse, such as a Latin-1 letter. This reads on."""
            while not self.exit_event.is_set():
                with suppress(ValueError, OverflowError):
                    super().run_input_thread()
                    return

        def suspend_application_mode(self) -> None:
            """Textual's suspend signal is published for Ctrl+Z, but not when SIGTSTP comes from outside."""
            before_stopping()
            super().suspend_application_mode()

        def resume_application_mode(self) -> None:
            """A closing terminal sends SIGCONT too, which would start a reader that nothing stops."""
            if sys.stdin.isatty():
                super().resume_application_mode()

    return MendedDriver


class _ForgivingOutput(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _survive_a_closed_terminal() -> None:
    """A failed write ends Textual's writing thread, so the app waits on its queue for ever.

    And SIGHUP reaches only a shell's own jobs; without it, Textual spins on the dead input.
    """
    if sys.platform == "win32":
        return
    output = io.BufferedWriter(_ForgivingOutput(sys.stderr.fileno(), "w", closefd=False))
    forgiving = io.TextIOWrapper(output, sys.stderr.encoding, "replace")
    sys.__stderr__ = forgiving  # type: ignore[misc, unused-ignore]
    watch = select.poll()
    watch.register(sys.stdin, select.POLLHUP)

    def wait_for_hang_up() -> None:
        if watch.poll()[0][1] & select.POLLHUP:
            os.kill(os.getpid(), signal.SIGHUP)

    threading.Thread(target=wait_for_hang_up, daemon=True).start()
