import asyncio

import pytest
from typer.testing import CliRunner

from tests.campaign.walking import PACK as WALK
from tests.database.project_builder import fight
from tests.ui import kit
from tests.ui.battle.arena import PACK, asked
from tests.ui.workshop.projects import village
from tui_battle.campaign.storage.replays import content_for, read_replay, verify
from tui_battle.cli import play
from tui_battle.cli.commands import app


def run(*arguments):
    return CliRunner().invoke(app, ["play", str(PACK), *map(str, arguments)])


def shown_until_asked(*keys):
    """In place of the app on a terminal."""

    async def show(first, speed):
        async with kit.play(first(), speed=speed or "instant") as player:
            await asked(await player.press(*keys))

    return lambda first, speed, mute: asyncio.run(show(first, speed))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--troop", "slug"], "Did you mean 'slugs'?"),
        (["--troop", "slugs", "--party", "pym"], "Did you mean 'pim'?"),
        (["--troop", "slugs", "--level", "0"], "--level"),
        (["--watch", "--record", "file"], "used with --record"),
    ],
)
def test_a_mistaken_option_is_named(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2 and message in result.output


def test_a_recorded_battle_has_the_options_given_and_plays_out_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "show", shown_until_asked())
    file = tmp_path / "fight.json"
    options = "--troop imp --level 3 --party maren --opening party --seed 7 --speed instant --auto"
    assert run(*options.split(), "--record", file).exit_code == 0
    replay = read_replay(file)
    verify(replay, content_for(replay))
    assert (replay.setup.seed, replay.setup.opening, replay.ending.outcome) == (7, "party", "victory")
    assert [(member.actor, member.level) for member in replay.setup.party.members] == [("maren", 3)]


def test_a_project_opens_in_the_picker_and_its_last_battle_is_recorded(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "show", shown_until_asked("down", "enter", "enter"))
    project, file = village().write(tmp_path / "мой проект"), tmp_path / "fight.json"
    options = ["--party", "3", "--level", "30", "--auto", "--seed", "2", "--record", str(file)]
    assert CliRunner().invoke(app, ["play", str(project), *options]).exit_code == 0
    replay = read_replay(file)
    verify(replay, content_for(replay))
    assert (replay.setup.troop, replay.ending.outcome) == ("3", "victory")
    assert [(member.actor, member.level) for member in replay.setup.party.members] == [("3", 30)]


@pytest.mark.parametrize("can_escape", [True, False])
def test_a_projects_troop_can_be_fled_and_lost_as_its_event_says(tmp_path, monkeypatch, can_escape):
    screens, project = [], village()
    monkeypatch.setattr(play, "show", lambda first, speed, mute: screens.append(first()))
    project.map([fight(1, can_escape=can_escape, can_lose=not can_escape)])

    assert CliRunner().invoke(app, ["play", str(project.write(tmp_path)), "--troop", "1"]).exit_code == 0
    battle = screens[0].battle
    assert (battle.state.can_escape, battle.database.troops["1"].can_lose) == (can_escape, not can_escape)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--kit rich", "no kits"),
        ("--rung 1", "no ladder"),
        ("--daily --seed 3", "their own seed"),
        ("--daily --troop one", "not a single battle"),
        ("--seed -3", "whole number"),
        ("--seed 3-N0-K4-0", "another version"),
    ],
)
def test_a_start_that_cannot_be_had_is_bad_usage(options, message):
    result = CliRunner().invoke(app, ["play", WALK, *options.split()])
    assert result.exit_code == 2 and message in result.stderr
