"""Small packs over small common files, so that these tests don't change with the game's content."""

import textwrap

import pytest

from tui_battle.database import loading
from tui_battle.database.faults import ContentError
from tui_battle.database.packs import built_in

COMMON = {
    "common/rules/shared.toml": """
        [system]
        elements = { fire = "Fire" }
        critical_rate = 2
        traits = [{ kind = "hit", value = 0.9 }]
        [skills.attack]
        damage = "a.atk"
        reach = ["ground"]
        [skills.spare]
        [states.knockout]
        [states.poison]
        tags = ["bad"]
    """,
    "common/rules/classic.toml": '[system]\nslots = { hand = "Hand", body = "Body" }',
    "common/rules/duo.toml": '[system.pools.fp]\nname = "FP"\nsize = 5',
    "common/art/plain.toml": "[backdrops.plain]\n[animations.fire]",
}

CAST = """
[actors.ada]
[classes.ada]
stats = { mhp = 20 }
[enemies.slime]
stats = { mhp = 5 }
[troops.pond]
members = ["slime"]
[sprites.ada]
palette = { k = "#000000" }
pixels = "kk"
[sprites.slime]
like = "ada"
"""

TALE = """
[tale]
title = "A Walk"
[tale.acts.hill]
name = "The Hill"
early = ["pond"]
bosses = ["pond"]
"""


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())


class Pack:
    """The folder `pack` in the working directory. It starts with the cast, in a file that is read last."""

    def __init__(self, root):
        self.root, self.folder = root, root / "pack"
        write(root / "content", COMMON)
        write(self.folder, {"zoo.toml": CAST})

    def write(self, text="", **files):
        write(self.folder, {f"{name}.toml": text for name, text in {"a": text, **files}.items()})

    def load(self, text="", **files):
        self.write(text, **files)
        return loading.load("pack")

    def faults(self, text="", **files):
        with pytest.raises(ContentError) as caught:
            self.load(text, **files)
        return caught.value.faults

    def fault(self, text="", **files):
        (only,) = self.faults(text, **files)
        return only


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in (built_in, loading):
        monkeypatch.setattr(module, "content_root", lambda: tmp_path / "content")
    return Pack(tmp_path)
