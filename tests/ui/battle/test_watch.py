import shutil

from tests.ui.battle.arena import PACK
from tests.ui.kit import Seat
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load, locate
from tui_battle.ui.battle.watch import Watcher


def test_saving_a_file_restarts_the_battle_and_a_fault_is_shown_without_quitting(tmp_path):
    folder = shutil.copytree(PACK, tmp_path / "pack")
    file, text = folder / "pack.toml", (folder / "pack.toml").read_text()

    def afresh():
        database = load(str(folder))
        return Battle(database, make_setup(database, "slugs"), watched=True), None

    seat = Seat(Watcher(locate(str(folder)), afresh).screen(), speed="instant").until("Slug A")
    file.write_text(text.replace("exp = 30", "expp = 30"))
    seat.until("expp")
    file.write_text(text.replace("exp = 30", 'name = "Snail"'))
    assert "Fight" in seat.until("Snail A").text
