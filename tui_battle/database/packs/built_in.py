"""The content that ships with the game."""

from pathlib import Path
from typing import NamedTuple


class Source(NamedTuple):
    """A file, and what messages call it."""

    path: Path
    name: str


def content_root() -> Path:
    """A wheel carries the content inside the package; a checkout has it alongside."""
    package = Path(__file__).parents[2]
    packaged = package / "_content"
    return packaged if packaged.is_dir() else package.parent / "content"


def rule_sets() -> list[str]:
    """Each has a file of common content."""
    return sorted({path.stem for path in content_root().glob("common/rules/*.toml")} - {"shared"})


def common_sources(rules: str) -> list[list[Source]]:
    """The layers that lie under every pack with this rule set, lowest first."""
    return [common_files(pattern) for pattern in ("art/*", "rules/shared", f"rules/{rules}")]


def common_files(pattern: str) -> list[Source]:
    root = content_root()
    return [Source(path, str(path.relative_to(root))) for path in sorted(root.glob(f"common/{pattern}.toml"))]
