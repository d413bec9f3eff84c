"""What the screens ask to be played."""

from contextlib import asynccontextmanager

import pytest

from tests.campaign.walking import PACK
from tests.sound.listening import Recorder
from tests.ui.battle.arena import battle
from tests.ui.kit import Player, make_app
from tests.ui.run.stops import play_on, title
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.campaign.new_run import RunChoices
from tui_battle.database.model.prompts import Block, Chain, Charge, Flourish, Strike, Sweep
from tui_battle.settings import Settings, load_settings
from tui_battle.sound.commands import PlayEffect, PlayFanfare, PlayMusic, SetVolumes
from tui_battle.sound.player import SoundPlayer
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run.summary import SummaryScreen
from tui_battle.ui.terminal import is_audible


@asynccontextmanager
async def listening_to(screen, **settings):
    app, heard = make_app(screen, **settings), Recorder()
    app.sound = SoundPlayer(lambda: heard)
    async with app.run_test(size=(80, 24)) as pilot:
        yield await Player(pilot).settle(), heard


def effects(heard):
    return [next(filter(None, command.cue)) for command in heard.sent(PlayEffect)]


async def test_the_title_has_its_theme_and_menus_answer_their_keys():
    async with listening_to(title()) as (player, heard):
        await player.press("down", "?", "escape")
        await player.click("Settings")

        assert [music.cue for music in heard.sent(PlayMusic)] == [("title",)]
        assert effects(heard) == ["cursor", "cancel", "cursor", "choose"]


async def test_one_key_mutes_on_any_screen_and_is_remembered():
    async with listening_to(title()) as (player, heard):
        assert "M Mute" in player.text

        await player.press("?", "m", "escape")
        assert "M Unmute" in player.text
        assert load_settings()[0].sound == "off"

        await player.press("m")
        assert load_settings()[0].sound == "auto"
        volumes = [(round(sent.music, 2), round(sent.effects, 2)) for sent in heard.sent(SetVolumes)]
        assert volumes == [(0.6, 0.8), (0, 0), (0.6, 0.8)]


async def test_a_muted_game_opens_no_output():
    async with listening_to(title(), sound="off") as (player, heard):
        await player.press("down")
        assert heard == []


@pytest.mark.parametrize(
    ("name", "value"), [("SSH_CONNECTION", "a b"), ("TEXTUAL_DRIVER", "textual.drivers.web_driver:WebDriver")]
)
def test_it_is_off_over_ssh_and_in_a_browser_unless_asked_for(monkeypatch, name, value):
    assert is_audible(Settings())
    monkeypatch.setenv(name, value)
    assert not is_audible(Settings())
    assert is_audible(Settings(sound="on"))


async def test_a_run_goes_from_the_maps_music_to_a_battles_and_back_and_ends_with_its_own():
    screen = title(lambda actions: actions.open_tale(PACK, RunChoices("3")))
    async with listening_to(screen, speed="instant") as (player, heard):
        await player.press("up")
        await play_on(player, lambda: isinstance(player.screen, SummaryScreen))
        await player.press("enter")

    asked = [music.cue[-1] for music in heard.sent(PlayMusic) if music.cue]
    changes = [piece for at, piece in enumerate(asked) if asked[at - 1 : at] != [piece]]
    assert changes[:4] == ["title", "map", "battle", "map"]
    assert changes[-2:] == ["ending", "title"] and changes.count("title") == 2
    assert all(music.resume for music in heard.sent(PlayMusic) if "map" in music.cue)


async def test_a_blow_is_heard_on_the_frame_that_shows_it_and_victory_has_its_fanfare():
    fought = battle()
    async with listening_to(BattleScreen(fought, make_player("attack", 1))) as (player, heard):
        assert heard.sent(PlayMusic)[0].cue[-1] == "battle"

        log = player.screen.controller.log
        await player.until(lambda: "damage" in effects(heard), step=1 / 30)
        assert "damage" in log.history[-1].sentence.text
        assert effects(heard)[-3] == "swing"

        await player.until("Victory", step=0.5)
        assert "collapse" in effects(heard)
        assert (heard.sent(PlayMusic)[-1].cue, heard.sent(PlayFanfare)[0].cue) == ((), ("victory",))


@pytest.mark.parametrize(
    "prompt", [Strike(), Strike(beats=3), Chain(), Flourish(), Block(perfect_ms=60), Sweep(), Charge()]
)
def test_a_press_on_each_beat_that_is_counted_in_passes(prompt):
    live = LivePrompt(TimingRequest(prompt, 1, "a", ("b",), None), Settings(latency_ms=120), 50)
    for aim in live.aims[: getattr(prompt, "beats", 1)]:
        live.press("space", aim)
    live.update(60)
    assert live.result.grade == ("perfect" if isinstance(prompt, Block) else "good")
    assert live.aims == ()
