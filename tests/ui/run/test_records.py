import pytest
from msgspec.structs import replace

from tests.campaign.walking import PACK, Walker, short_walk
from tests.ui.kit import Seat
from tui_battle.campaign.session import Session
from tui_battle.campaign.storage import records
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.ui.run.records import RecordsScreen

KEPT = records.Records(
    met={"slime", "king"},
    beaten={"slime"},
    achievements={"regicide": "2030-01-02"},
    runs=[
        records.PastRun(
            begun=1, day="2030-01-02", name="Ada", won=True, result="Finished.", summary=(("Seed", "7"),)
        )
    ],
)


def fight_once():
    with Session(short_walk(), PACK) as session:
        session.begin(1)
        Walker(session).until(lambda: session.records.battles)
    return next((folder_of(PACK) / records.REPLAYS_FOLDER).iterdir())


@pytest.mark.parametrize("page", ["Bestiary", "Achievements", "History", "Replays"])
def test_each_page_looks_the_same(looks_the_same, monkeypatch, page):
    monkeypatch.setattr(records, "read_records", lambda _: KEPT)

    looks_the_same(Seat(RecordsScreen(short_walk(), PACK)).click(page))


def test_the_bestiary_tells_more_of_an_enemy_once_it_is_met_and_again_once_beaten(monkeypatch):
    monkeypatch.setattr(records, "read_records", lambda _: KEPT)
    seat = Seat(RecordsScreen(short_walk(), PACK))

    assert "Weak to: Fire" in seat.text
    assert "Beat it to learn more" in seat.press("down").text
    assert "Doom" not in seat.press("down").text


def test_a_replay_of_other_content_says_so_and_is_not_played():
    fight_once()
    changed = replace(short_walk(), system=replace(short_walk().system, points=9))

    seat = Seat(RecordsScreen(changed, PACK)).press("left", "enter")

    assert "The tale has changed" in seat.lines[-1]


def test_a_damaged_replay_is_left_out():
    fight_once().write_text("{")

    assert "No battle fought yet" in Seat(RecordsScreen(short_walk(), PACK)).press("left").text
