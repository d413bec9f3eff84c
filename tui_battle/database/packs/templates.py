"""Start a new pack from a template."""

import errno
import json
from pathlib import Path

from tui_battle.database.packs.built_in import content_root
from tui_battle.database.packs.schema import pack_schema

SCHEMA_FILE = "pack.schema.json"


def templates() -> list[str]:
    """The rule sets that have one."""
    return sorted(path.name for path in (content_root() / "templates").iterdir() if path.is_dir())


def write_pack(folder: Path, rules: str) -> list[Path]:
    """Raises OSError, and writes nothing, if the folder holds anything but hidden files such as `.git`."""
    if folder.exists() and any(not child.name.startswith(".") for child in folder.iterdir()):
        raise FileExistsError(errno.EEXIST, "is not empty; name a new or empty folder", str(folder))
    root = content_root() / "templates"
    texts = {
        source.name: f"#:schema ./{SCHEMA_FILE}\n{source.read_text(encoding='utf-8')}"
        for source in (*sorted(root.glob(f"{rules}/*.toml")), root / "art.toml")
    }
    texts[SCHEMA_FILE] = json.dumps(pack_schema(), indent=1) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        with (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
    return [folder / name for name in texts]
