"""The files that release 1.0 wrote, and tales that have changed since."""

import os
import tarfile
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from tui_battle.database import loading

load = cache(loading.load)


@cache
def rewritten(pack):
    """A built-in tale with tougher enemies, other keys for its items and troops, and only its first act."""
    database = load(pack)
    if pack not in loading.BUILT_IN:
        return database
    enemies = {
        key: replace(enemy, stats={stat: 2 * value + 1 for stat, value in enemy.stats.items()})
        for key, enemy in database.enemies.items()
    }
    return replace(
        database,
        enemies=enemies,
        items={f"new_{key}": item for key, item in database.items.items()},
        troops={f"new_{key}": troop for key, troop in database.troops.items()},
        tale=replace(database.tale, acts=dict(list(database.tale.acts.items())[:1])),
    )


@pytest.fixture(autouse=True)
def changed_tales(monkeypatch):
    monkeypatch.setattr(loading, "load", rewritten)
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release_1")
    with tarfile.open(Path(__file__).parent / "samples.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder
