"""Run a Textual app so that, however it ends, the terminal is left as it was found."""

from __future__ import annotations

import asyncio
import gc
import io
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeAlias

from rich.console import Console

from tui_battle.campaign.storage.crashes import report_crash
from tui_battle.settings import Settings

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

Colours: TypeAlias = Literal["true", "256", "16", "none"]

clock: Callable[[], float] = time.perf_counter if sys.platform == "win32" else time.monotonic
"""The clock that Textual stamps key events with."""

NO_TERMINAL = "tui-battle needs a terminal to draw on. To play in lines of text, add --plain."

COLLECTOR_RESTS = 1.0
"""Seconds. The first screens import and load much that is here to stay, and make little garbage."""

_RICH_SYSTEMS: dict[str | None, Colours] = {"truecolor": "true", "256": "256", None: "none"}
_TRUE_COLOUR_TERMINALS = ("alacritty", "contour", "direct", "foot", "ghostty", "kitty", "rio", "wezterm")
"""Words in their `TERM`, which ssh passes on as it does not `COLORTERM`."""
_ENDING_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]


def colour_mode(settings: Settings) -> Colours:
    """The colours to draw in: the player's choice, or else what the terminal says that it has."""
    if settings.colours != "auto":
        return settings.colours
    if os.environ.get("NO_COLOR"):
        return "none"
    if is_served() or any(word in _TRUE_COLOUR_TERMINALS for word in os.environ.get("TERM", "").split("-")):
        return "true"
    if sys.platform == "win32":
        return "true"  # any console that Textual runs in, though Rich can tell only once Textual has started
    return _RICH_SYSTEMS.get(Console(force_terminal=True).color_system, "16")


def is_served() -> bool:
    """Under `textual serve` the terminal is in a browser, and the standard streams are pipes."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def is_audible(settings: Settings) -> bool:
    """Over ssh or in a browser, sound would come out of a machine that the player is not at."""
    is_remote = is_served() or any(map(os.environ.get, ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")))
    return not is_remote if settings.sound == "auto" else settings.sound == "on"


def run_app(build: Callable[[], GameApp]) -> int:
    """Run the app and give the exit status. `build` must be what first imports Textual."""
    screen = sys.stdout if sys.platform == "win32" else sys.stderr  # where Textual draws
    if not (is_served() or (sys.stdin and sys.stdin.isatty() and screen and screen.isatty())):
        print(NO_TERMINAL, file=sys.stderr)
        return 1
    _tune()
    gc.disable()  # what is imported and loaded now lives as long as the app
    app = build()
    from tui_battle.ui import workarounds

    workarounds.apply_all(app, on_a_terminal=not is_served())
    # Textual prints an unhandled exception here, once it has restored the terminal.
    crash = io.StringIO()
    app.error_console = Console(file=crash, width=120)
    gc.freeze()
    app.collects_garbage = True
    gc.set_threshold(700)  # Python's usual: many short pauses suit animation better than a few long ones
    try:
        asyncio.run(_run_until_signalled(app))
    except Exception:
        crash.write(traceback.format_exc())
    if crash.getvalue():
        print(report_crash(crash.getvalue()), file=sys.stderr)
        return 1
    return app.return_code or 0


def _tune() -> None:
    # We draw only in the colours of `colour_mode`, so Textual must not reduce them again.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    os.environ["TEXTUAL_FPS"] = "1000"  # we pace the frames; its own timer would only make each one late
    if not is_served():
        for name in ("COLUMNS", "LINES"):  # exported, they would hide the real size
            os.environ.pop(name, None)
    sys.setswitchinterval(0.0002)  # lets the input thread stamp a key while a frame is being drawn


async def _run_until_signalled(app: GameApp) -> None:
    loop = asyncio.get_running_loop()

    def leave(number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(app.exit, None, 128 + number)

    loop.call_later(COLLECTOR_RESTS, gc.enable)
    before = {number: signal.signal(number, leave) for number in _ENDING_SIGNALS}
    try:
        await app.run_async()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
