import pytest

from tui_battle.campaign.practice import exercises
from tui_battle.campaign.storage.records import Records
from tui_battle.database.loading import load

pytest.importorskip("termios")
from benchmarks.player_model import read_move


@pytest.mark.parametrize("tale", ["duo", "relay"])
def test_the_model_of_a_player_reads_the_blows_of_the_lesson_from_the_stage(tale):
    database = load(tale)

    found = [
        each for move in exercises(database, Records()) if move.enemy for each in read_move(database, move)
    ]

    assert found
    assert [each.name for each in found if each.passes <= 0.85 or not 0.4 <= each.harder <= 0.7] == []
