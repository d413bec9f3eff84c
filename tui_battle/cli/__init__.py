"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import sys
from typing import Annotated

import typer

from tui_battle.cli import authoring, play, replay, sim
from tui_battle.cli.mistakes import say
from tui_battle.cli.plain import Plain, plain_game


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
    plain: Plain = False,
) -> None:
    """A turn-based battle game, and a workshop for balancing your own battles.

    With no command, it opens the title screen.
    """
    if version:
        from importlib import metadata

        print("tui-battle", metadata.version("tui-battle"))
        raise typer.Exit
    if plain and context.invoked_subcommand:
        raise typer.BadParameter(
            "with a command it goes last, as in `play classic --plain`.", param_hint="--plain"
        )
    if plain:
        with plain_game() as game:
            game.title()
    elif context.invoked_subcommand is None:
        play.show_title()


app.command("list")(authoring.list_pack)
app.command()(authoring.check)
app.command()(play.play)
app.command()(sim.sim)
app.command()(replay.replay)
app.command()(authoring.new)
app.command()(authoring.schema)


def main() -> None:
    """Exit with 0 when done, 1 for bad content or a failure, and 2 for bad usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # content may hold letters that the terminal lacks
    try:
        app(prog_name="tui-battle")
    except OSError as error:
        say(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(1)
    except Exception as error:
        from tui_battle.database.faults import ContentError

        if not isinstance(error, ContentError):
            raise
        say(str(error))
        sys.exit(1)
