"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import sys
from typing import Annotated

import typer

from tui_battle.cli import authoring, play, replay
from tui_battle.cli.balancing import commands as balancing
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
app.command()(balancing.sim)
app.command()(balancing.report)
app.command()(balancing.tune)
app.command()(replay.replay)
app.command()(authoring.new)
app.command()(authoring.schema)
