"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import io
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from tui_battle.cli import authoring, play, replay, sim
from tui_battle.cli.mistakes import say
from tui_battle.cli.options import Mute, Plain
from tui_battle.cli.plain import plain_game
from tui_battle.cli.screens import show_title


def _flush(_result: object, **_options: object) -> None:
    """Typer quietens a closed pipe, but only if the write fails before it returns."""
    sys.stdout.flush()


# Rich's help formatter alone would take most of the time allowed for `--help`.
app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    result_callback=_flush,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
    mute: Mute = False,
    plain: Plain = False,
) -> None:
    """A turn-based battle game, and a workshop for balancing your own battles.

    With no command, it opens the title screen.
    """
    if version:
        from importlib import metadata

        print("tui-battle", metadata.version("tui-battle"))
        raise typer.Exit
    if (plain or mute) and context.invoked_subcommand:
        option = "--plain" if plain else "--mute"
        raise typer.BadParameter(
            f"with a command it goes last, as in `play classic {option}`.", param_hint=option
        )
    if plain:
        with plain_game() as game:
            game.title()
    elif context.invoked_subcommand is None:
        show_title(mute)


app.command("list")(authoring.list_pack)
app.command()(authoring.check)
app.command()(play.play)
app.command()(sim.sim)
app.command()(replay.replay)
app.command()(authoring.new)
app.command()(authoring.schema)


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
        app(prog_name="tui-battle")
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
