"""The `replay` command."""

from pathlib import Path
from typing import Annotated

import typer

from tui_battle.cli.options import Mute, Speed
from tui_battle.cli.screens import watch_replay


def replay(
    file: Annotated[Path, typer.Argument(help="A file written by --record.")],
    verify: Annotated[bool, typer.Option("--verify", help="Only check that it plays out the same.")] = False,
    pack: Annotated[str | None, typer.Option(help="Where its content is, if that has moved.")] = None,
    speed: Annotated[Speed | None, typer.Option()] = None,
    mute: Mute = False,
) -> None:
    """Watch a recorded battle, with pause, step and speed."""
    from tui_battle.campaign.storage import replays

    recorded = replays.read_replay(file)
    database = replays.content_for(recorded, pack)
    replays.verify(recorded, database)
    if verify:
        print(f"It plays out the same: {recorded.ending}.")
        return
    watch_replay(database, recorded, speed, mute)
