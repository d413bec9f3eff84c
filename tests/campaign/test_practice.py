import pytest

from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.battle.protocol.timing import failed, passed
from tui_battle.campaign.practice import Exercise, exercises, practice_battle
from tui_battle.campaign.session import Session
from tui_battle.campaign.storage.records import Records, read_records
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.database.loading import load


def test_at_first_there_are_only_the_starting_moves_and_the_lessons_blows():
    duo = load("duo")

    found = exercises(duo, Records())

    assert {each.enemy for each in found} == {"", "dummy"}
    assert Exercise("hop", hero="tib") in found and Exercise("pogo", hero="tib") not in found


def test_a_move_that_has_been_used_and_an_enemy_that_has_been_met_can_be_practised():
    records = Records(
        met={"gander", "no_longer_there"}, timing=TimingRecord(moves={("tib", "pogo"), ("x", "y")})
    )

    found = exercises(load("duo"), records)

    assert Exercise("pogo", hero="tib") in found
    assert {each.enemy for each in found} == {"", "dummy", "gander"}


@pytest.mark.parametrize("tale", ["duo", "relay"])
def test_every_exercise_of_a_tale_asks_for_its_move_again_and_again(tale):
    database = load(tale)
    for exercise in exercises(database):
        battle = practice_battle(database, exercise)
        for press in (failed, passed) * 4:
            battle.advance()
            assert isinstance(battle.request, TimingRequest), exercise
            assert battle.request.skill.id == exercise.skill
            battle.answer(press(battle.request.prompt))


def test_what_is_learned_is_kept_with_the_tales_records():
    with Session(load("duo"), "duo") as session:
        session.records.timing.note_chain("pogo", 9)

    assert read_records("duo").timing.chains == {"pogo": 9}
