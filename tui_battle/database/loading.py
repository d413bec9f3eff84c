"""Open whatever PACK names: a built-in pack, a pack's folder or an RPG Maker project.

The readers are imported late, since the title screen needs only the names of packs.
"""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tui_battle.database.faults import ContentError
from tui_battle.database.model.art import Art
from tui_battle.database.model.records import Database
from tui_battle.database.packs.built_in import content_root
from tui_battle.database.packs.cache import cached
from tui_battle.database.packs.layout import ART_TABLES

if TYPE_CHECKING:
    from tui_battle.database.packs.reader import Reading
    from tui_battle.database.rpgmaker.reader import ProjectReading

BUILT_IN = ("classic", "duo", "relay")


class Location(NamedTuple):
    """Where some content is. For a project, `folder` is the one that holds its JSON files."""

    folder: Path
    shown_as: Path
    is_project: bool = False


def locate(pack: str) -> Location:
    """A built-in name wins over a folder of the same name, which `./classic` still reaches."""
    if pack in BUILT_IN:
        return Location(content_root() / pack, Path(pack))
    from tui_battle.database.rpgmaker.files import find_project

    path = Path(pack)
    try:
        if not pack or not path.exists():
            raise ContentError.about("", _nothing_called(pack))
        if project := find_project(path):
            return Location(project, path, is_project=True)
        if not path.is_dir():
            raise ContentError.about(pack, f"is a file; name the pack's folder, {path.parent}")
    except OSError as error:
        raise ContentError.about(pack, f"can't be read: {error.strerror}") from error
    return Location(path, path)


def place_of(pack: str) -> str:
    """What loads the pack from any working folder."""
    return pack if pack in BUILT_IN else str(Path(pack).resolve())


def load(pack: str) -> Database:
    """Raises ContentError, with every fault, unless the content is fit to play."""
    folder, shown_as, is_project = locate(pack)
    if is_project:
        return load_project(folder).database

    def read() -> Database:
        from tui_battle.database.packs.reader import read_pack

        return _faultless(read_pack(folder, shown_as))

    return cached(pack, Database, read) if pack in BUILT_IN else read()


def load_project(data_folder: Path) -> "ProjectReading":
    """With the common art, which gives it stand-ins, a backdrop and animations."""
    from tui_battle.database.rpgmaker.reader import read_project

    reading, common = read_project(data_folder), load_art("common")
    art = replace(reading.database.art, **{name: getattr(common, name) for name in ART_TABLES})
    return reading._replace(database=replace(reading.database, art=art))


def load_art(name: str) -> Art:
    """A built-in pack's art, with the common art, without reading the rest."""
    return cached(f"{name}-art", Art, lambda: _load_tables(name, ART_TABLES).art)


def load_header(name: str) -> Database:
    """A built-in pack with only its `system` and `tale` read, for menus that choose between packs."""
    return cached(f"{name}-header", Database, lambda: _load_tables(name, ("system", "tale")))


def _load_tables(name: str, tables: tuple[str, ...]) -> Database:
    from tui_battle.database.packs.reader import read_tables

    return _faultless(read_tables(content_root() / name, Path(name), tables))


def _faultless(reading: "Reading") -> Database:
    if reading.findings.faults:
        raise ContentError(reading.findings.faults)
    return reading.database


def _nothing_called(pack: str) -> str:
    from tui_battle.database.spelling import nearest

    meant = nearest(pack, BUILT_IN)
    advice = f"did you mean {meant!r}?" if meant else f"the built-in packs are {', '.join(BUILT_IN)}"
    return f"no built-in pack or folder is called {pack!r}; {advice}"
