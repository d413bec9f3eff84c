import shutil

from tests.ui.battle.arena import PACK
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import load, locate
from tui_battle.ui.workshop.watch import WatchScreen


async def test_saving_a_file_restarts_the_battle_and_a_fault_is_shown_without_quitting(tmp_path):
    folder = shutil.copytree(PACK, tmp_path / "pack")
    file, text = folder / "pack.toml", (folder / "pack.toml").read_text()

    def afresh():
        database = load(str(folder))
        return Battle(database, make_setup(database, "slugs"), watched=True), None

    async with play(WatchScreen(locate(str(folder)), afresh), speed="instant") as player:
        await player.until("Slug A")
        file.write_text(text.replace("exp = 30", "expp = 30"))
        await player.until("expp")
        file.write_text(text.replace("exp = 30", 'name = "Snail"'))
        await player.until("Snail A")
        await player.until("Fight")


def test_a_fault_looks_the_same(looks_the_same):
    def afresh():
        raise ContentError.about("pack.toml", "There is no enemy called [b]slug.")

    looks_the_same(WatchScreen(locate(str(PACK)), afresh))
