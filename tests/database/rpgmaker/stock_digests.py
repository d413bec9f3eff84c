"""Adds releases of RPG Maker to the digests by which edits to the engine are told.

Give it the folders of new, untouched projects: `python -m tests.database.rpgmaker.stock_digests PROJECT...`
"""

import json
import sys
from pathlib import Path

from tui_battle.database.rpgmaker.javascript import engine_files
from tui_battle.database.rpgmaker.javascript.engine_files import ABSENT, MV_FILES, MZ_FILES, StockFile
from tui_battle.database.rpgmaker.javascript.plugins import script_text


def add_releases(projects):
    stock = engine_files.stock_files() if engine_files.DIGESTS_FILE.exists() else {}
    for path, file in ((Path(project, file), file) for project in projects for file in MV_FILES + MZ_FILES):
        if path.exists():
            source = script_text(path.read_bytes())
            new = StockFile(engine_files.release_of(source), engine_files.digests(source))
            stock[file] = _merged(stock.get(file, new), new)
    engine_files.DIGESTS_FILE.write_text(_written(stock), encoding="utf-8")


def _merged(old, new):
    digests = {
        method: old.digests.get(method, {ABSENT}) | new.digests.get(method, {ABSENT})
        for method in old.digests | new.digests
    }
    return StockFile(max(old.latest, new.latest), digests)


def _written(stock):
    """A line to a method, so that a diff shows what a release changed."""
    files = []
    for file, each in sorted(stock.items()):
        lines = (f'  "{name}": {json.dumps(sorted(each.digests[name]))}' for name in sorted(each.digests))
        files.append(
            f'"{file}": {{"latest": {list(each.latest)}, "digests": {{\n' + ",\n".join(lines) + "\n}}"
        )
    return "{\n" + ",\n".join(files) + "\n}\n"


if __name__ == "__main__":
    add_releases(sys.argv[1:])
