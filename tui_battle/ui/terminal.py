"""Run a Textual app so that, however it ends, the terminal is left as it was found."""

from __future__ import annotations

import asyncio
import gc
import io
import os
import select
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from rich.console import Console

from tui_battle.campaign.storage.crashes import report_crash
from tui_battle.settings import Settings

if TYPE_CHECKING:
    from textual.app import App

Colours: TypeAlias = Literal["true", "256", "16", "none"]

clock: Callable[[], float] = time.perf_counter if sys.platform == "win32" else time.monotonic
"""The clock that Textual stamps key events with."""

NO_TERMINAL = "tui-battle needs a terminal to draw on. To play in lines of text, add --plain."

_RICH_SYSTEMS: dict[str | None, Colours] = {"truecolor": "true", "256": "256", None: "none"}
_ENDING_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]


def colour_mode(settings: Settings) -> Colours:
    """The colours to draw in: the player's choice, or else what the terminal says that it has."""
    if settings.colours != "auto":
        return settings.colours
    if os.environ.get("NO_COLOR"):
        return "none"
    return _RICH_SYSTEMS.get(Console(force_terminal=True).color_system, "16")


def run_app(build: Callable[[], App[Any]]) -> int:
    """Run the app and give the exit status. `build` must be what first imports Textual."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
        print(NO_TERMINAL, file=sys.stderr)
        return 1
    _tune()
    app = build()
    app.driver_class = _unshakeable(app.driver_class)
    # Textual prints an unhandled exception here, once it has restored the terminal.
    crash = io.StringIO()
    app.error_console = Console(file=crash, width=120)
    gc.freeze()  # content lives as long as the app; scanning it would cost frames
    gc.set_threshold(700)  # Python's usual: many short pauses suit animation better than a few long ones
    try:
        asyncio.run(_run_until_signalled(app))
    except Exception:
        crash.write(traceback.format_exc())
    if crash.getvalue():
        print(report_crash(crash.getvalue()), file=sys.stderr)
        return 1
    return app.return_code or 0


class _LastingOutput(io.FileIO):
    """A failed write would end Textual's writing thread, and the app would wait on its queue for ever."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:  # the terminal has been closed
            return len(data)


def _unshakeable(driver: Any) -> Any:
    class Unshakeable(driver):  # type: ignore[misc]
        def run_input_thread(self) -> None:
            """Textual gives up at input that it can't parse, such as a Latin-1 letter. This reads on."""
            while not self.exit_event.is_set():
                with suppress(ValueError, OverflowError):
                    super().run_input_thread()
                    return

        def resume_application_mode(self) -> None:
            """A closing terminal sends SIGCONT too, which would start a reader that nothing stops."""
            if sys.stdin.isatty():
                super().resume_application_mode()

    return Unshakeable


def _tune() -> None:
    output = io.BufferedWriter(_LastingOutput(sys.stderr.fileno(), "w", closefd=False))
    sys.__stderr__ = io.TextIOWrapper(output, sys.stderr.encoding, "replace")  # type: ignore[misc]
    # We draw only in the colours of `colour_mode`, so Textual must not reduce them again.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    os.environ["TEXTUAL_FPS"] = "1000"  # we pace the frames; its own timer would only make each one late
    for name in ("COLUMNS", "LINES"):  # exported, they would hide the real size
        os.environ.pop(name, None)
    sys.setswitchinterval(0.0002)  # lets the input thread stamp a key while a frame is being drawn


async def _run_until_signalled(app: App[Any]) -> None:
    loop = asyncio.get_running_loop()

    def leave(number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(app.exit, None, 128 + number)

    before = {number: signal.signal(number, leave) for number in _ENDING_SIGNALS}
    threading.Thread(target=_notice_a_closed_terminal, daemon=True).start()
    try:
        await app.run_async()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _notice_a_closed_terminal() -> None:
    """SIGHUP reaches only a shell's own jobs. Without it, Textual would spin on the dead input for ever."""
    if sys.platform != "win32":
        watch = select.poll()
        watch.register(sys.stdin, select.POLLHUP)
        if watch.poll()[0][1] & select.POLLHUP:
            os.kill(os.getpid(), signal.SIGHUP)
