"""Content as it was at a git revision. The repository is only read."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from os import fsdecode
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from tui_battle.database.faults import ContentError
from tui_battle.database.loading import locate
from tui_battle.database.rpgmaker.files import ProjectFiles

PROJECT_FILES = re.compile(
    r"(data/)?(?!map[0-9]+\.)[^/]+\.json|js/(plugins|plugins/.+|(rpg|rmmz)_(objects|managers))\.js",
    re.IGNORECASE,
)
"""All that battles read. Maps, pictures and music may run to gigabytes."""
ORDINARY_FILE = b"100"


@contextmanager
def checked_out(pack: str, revision: str) -> Iterator[Path]:
    """A folder that lasts as long as the block. Raises `ContentError`, and rewords the block's to suit."""
    location = locate(pack)
    root = ProjectFiles(location.folder).root if location.is_project else location.folder
    commit = _git(root, revision, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    files: dict[PurePosixPath, bytes] = {}
    for line in filter(None, _git(root, revision, "ls-tree", "-rz", commit.decode().strip()).split(b"\0")):
        about, _, name = line.partition(b"\t")
        mode, _, blob = about.split()
        path = PurePosixPath(fsdecode(name))
        is_wanted = PROJECT_FILES.fullmatch(str(path)) or not location.is_project
        if is_wanted and mode.startswith(ORDINARY_FILE):
            files[path] = blob
    if not files:
        raise ContentError.about(pack, f"is not in git at {revision}")
    contents = BytesIO(_git(root, revision, "cat-file", "--batch", given=b"\n".join(files.values())))
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, root.resolve().name).resolve()
        for path in files:
            size = contents.readline().split()[-1]
            if not size.isdigit() or not (file := (folder / path).resolve()).is_relative_to(folder):
                raise ContentError.about(pack, f"git can't give {path} at {revision}")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(contents.read(int(size) + 1)[:-1])
        try:
            yield folder
        except ContentError as error:
            faults = (
                each._replace(file=each.file.replace(str(folder), revision + ":.")) for each in error.faults
            )
            raise ContentError(faults) from None


def _git(folder: Path, revision: str, *arguments: str, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", "-C", folder, *arguments], input=given, capture_output=True, check=False
        )
    except FileNotFoundError:
        raise ContentError.about("", f"{revision!r} is no folder, and git is not installed") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        reason = "there is no such revision" if said == "Needed a single revision" else said
        raise ContentError.about("", f"{revision!r} is neither a folder nor a git revision: {reason}")
    return done.stdout
