import pytest

from tests.campaign.walking import PACK, Walker, short_walk
from tests.ui.kit import play
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import records
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.ui.title.records import RecordsScreen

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
        session.begin(Start(1))
        Walker(session).until(lambda: session.records.battles)
    return next((folder_of(PACK) / records.REPLAYS_FOLDER).iterdir())


@pytest.mark.parametrize("page", ["Bestiary", "Achievements", "History", "Replays"])
def test_each_page_looks_the_same(looks_the_same, monkeypatch, page):
    monkeypatch.setattr(records, "read_records", lambda _: KEPT)

    looks_the_same(RecordsScreen(short_walk(), PACK), lambda player: player.click(page))


async def test_the_bestiary_tells_more_of_an_enemy_once_it_is_met_and_again_once_beaten(monkeypatch):
    monkeypatch.setattr(records, "read_records", lambda _: KEPT)
    async with play(RecordsScreen(short_walk(), PACK)) as player:
        assert "Weak to: Fire" in player.text
        assert "Beat it to learn more" in (await player.press("down")).text
        assert "Doom" not in (await player.press("down")).text


async def test_a_replay_that_cannot_be_read_any_more_says_so_and_is_not_played():
    replay = fight_once()
    async with play(RecordsScreen(short_walk(), PACK)) as player:
        replay.write_text("{")

        await player.press("left", "enter")

        assert isinstance(player.screen, RecordsScreen) and player.screen.notice


async def test_a_damaged_replay_is_left_out():
    fight_once().write_text("{")
    async with play(RecordsScreen(short_walk(), PACK)) as player:
        assert "No battle fought yet" in (await player.press("left")).text
