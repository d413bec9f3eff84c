import pytest

from tests.sound.listening import Speaker
from tui_battle.sound.player import SoundPlayer, open_process


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "played.raw"))
    return Speaker(tmp_path / "played.raw")


@pytest.fixture
def player(speaker):
    sound = SoundPlayer(open_process)
    yield sound
    sound.close()


@pytest.fixture
def pack(tmp_path):
    """Writes a pack with this sound in it, and gives its folder's name."""

    def write(sound):
        (folder := tmp_path / "pack").mkdir(exist_ok=True)
        rules = """
            [classes.ann]
            stats = { mhp = 10 }
            [actors.ann]
            [sprites.ann]
            like = "rat"
            [sprites.rat]
            palette = { k = "#000000" }
            pixels = "k"
            [enemies.rat]
            stats = { mhp = 5 }
            [troops.rat]
            members = ["rat"]
        """
        (folder / "pack.toml").write_text(rules)
        (folder / "sound.toml").write_text(sound)
        return str(folder)

    return write
