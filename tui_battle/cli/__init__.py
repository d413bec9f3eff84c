"""The command line."""

import gc
import io
import signal
import sys
from contextlib import suppress

from tui_battle.cli.messages import say


def main() -> None:
    """Exit with 0 when done, 1 for bad content or a failure, and 2 for bad usage."""
    if sys.stdout is None:
        say("tui-battle has nowhere to write: its standard output is closed.")
        sys.exit(1)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal may lack some letters, and on Windows a file would be in a code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP"):  # unwinding finishes the save and stops the workers
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(50_000)  # what is loaded at the start is kept, so looking for garbage in it is waste
    try:
        _run_command()
    except Exception as error:
        say(_in_words(error))
        try:
            sys.stdout.flush()
        except OSError:
            with suppress(OSError):  # or what a full disk refused would be tried again at exit
                sys.stdout.close()
        sys.exit(1)
    finally:
        _finish_saving()


def _run_command() -> None:
    if sys.argv[1:]:
        from tui_battle.cli.commands import app

        app(prog_name="tui-battle")
    else:  # with nothing to parse, Typer would only make the title a tenth later
        from tui_battle.cli.screens import show_title

        try:
            show_title()
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)


def _finish_saving() -> None:
    writer = sys.modules.get("tui_battle.campaign.storage.writer")  # most commands never need it
    if writer and (reason := writer.stop_saving()):
        with suppress(OSError):  # the terminal may be what has gone
            say(f"Your latest progress was not saved. {reason} What was saved before is safe.")
        sys.exit(1)


def _in_words(error: Exception) -> str:
    from traceback import format_exception

    from tui_battle.campaign.storage.crashes import report_crash
    from tui_battle.database.faults import ContentError

    if isinstance(error, ContentError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or 'tui-battle'}: {error.strerror or error}."
    return report_crash("".join(format_exception(error)))
