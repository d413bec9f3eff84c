"""Commands for people who write content: `list`, `check`, `new` and `schema`."""

from pathlib import Path
from typing import Annotated

import typer

from tui_battle.cli.messages import say
from tui_battle.cli.options import Pack


def list_pack(
    pack: Pack,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object of lists.")] = False,
) -> None:
    """Show what a pack holds."""
    from tui_battle.cli import listing
    from tui_battle.database.loading import load

    database = load(pack)
    print(listing.as_json(database) if as_json else listing.as_text(database))


def check(pack: Pack) -> None:
    """Find every fault in a pack or project."""
    from tui_battle.cli.listing import summary
    from tui_battle.database.faults import ContentError
    from tui_battle.database.loading import locate
    from tui_battle.database.phrases import counted

    notes: list[str] = []
    try:
        if (location := locate(pack)).is_project:
            from tui_battle.cli.checking import check_project

            database, faults, lines, notes = check_project(location.folder)
        else:
            from tui_battle.database import checks

            database, faults = checks.check(pack)
            lines = list(map(str, faults))
        lines = lines or [summary(pack, database)]
    except ContentError as error:
        faults, lines = list(error.faults), list(map(str, error.faults))
    print(*lines, *[""] * bool(notes), *notes, sep="\n", flush=True)
    if len(faults) > 1:
        causes = f", of {counted(len(lines), 'cause')}" if len(lines) < len(faults) else ""
        say(f"{counted(len(faults), 'fault')}{causes}.")
    if faults:
        raise typer.Exit(1)


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    rules: Annotated[str, typer.Option(metavar="classic|duo|relay", help="The rule set.")] = "classic",
) -> None:
    """Write a small, commented pack that plays at once."""
    from tui_battle.database.loading import BUILT_IN
    from tui_battle.database.packs.templates import templates, write_pack
    from tui_battle.shell import quoted

    if rules not in templates():
        raise typer.BadParameter(f"choose from {', '.join(templates())}.", param_hint="--rules")
    print(*write_pack(folder, rules), sep="\n", flush=True)
    pack = quoted(f"./{folder}" if str(folder) in BUILT_IN else str(folder))
    say(f"\nPlay it:           tui-battle play {pack}")
    say(f"Check your edits:  tui-battle check {pack}")
    say(f"Measure balance:   tui-battle sim {pack}")


def schema() -> None:
    """Print the JSON Schema of a pack's files, for editors."""
    import json

    from tui_battle.database.packs.schema import pack_schema

    print(json.dumps(pack_schema(), indent=1))
