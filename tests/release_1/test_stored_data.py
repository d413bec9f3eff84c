"""What release 1.0 stored goes on exactly as it was. If one of these fails, mend the game, not the test."""

import json
import shutil

import msgspec
import pytest
from typer.testing import CliRunner

from tui_battle.battle.protocol.requests import Answer
from tui_battle.campaign.session import Session
from tui_battle.cli.commands import app
from tui_battle.database import loading
from tui_battle.files import data_folder, settings_folder
from tui_battle.settings import load_settings

TALES = ("classic", "duo", "relay")
MAKERS_CONTENT = ("new_classic", "new_duo", "new_relay", "short_walk", "mv", "mz")


def failures(replays, *options):
    assert replays
    results = {
        path.name: CliRunner().invoke(app, ["replay", str(path), "--verify", *options]) for path in replays
    }
    return {name: str(result.exception) for name, result in results.items() if result.exit_code}


def standing(run):
    party = run.state.party
    members = [[member.actor, member.level, member.hp, member.mp] for member in party.members]
    return {
        "kind": run.request and run.request.kind,
        "gold": party.gold,
        "bag": party.bag,
        "members": members,
    }


def follow(session, steps):
    battle = None
    for what, answer in steps:
        if what == "run":
            session.answer(msgspec.convert(answer, Answer))
            continue
        battle = battle or session.battle()
        battle.advance()
        if what == "battle":
            battle.answer(msgspec.convert(answer, Answer))
        else:
            session.finish_battle()
            battle = None


def resume_each_save(samples, name, pack):
    """Each save is followed by the answers that 1.0 was given next, up to the following save."""
    run = json.loads((samples / f"runs/{name}.json").read_text(encoding="utf-8"))
    for stage in run["stages"]:
        shutil.rmtree(data_folder(), ignore_errors=True)
        folder = data_folder() / "tales" / run["folder"]
        folder.mkdir(parents=True)
        (folder / "run.json").write_text(stage["save"], encoding="utf-8")
        with Session(loading.load(pack), pack) as session:
            assert standing(session.run) == stage["from"], stage["kind"]
            follow(session, stage["steps"])
            assert standing(session.run) == stage["to"], stage["kind"]
    assert session.run.won and session.run.over


@pytest.mark.parametrize("tale", TALES)
def test_a_run_goes_on_from_every_kind_of_place_as_it_did(samples, tale):
    resume_each_save(samples, tale, tale)


def test_a_run_of_a_makers_pack_goes_on_though_the_pack_has_moved(samples):
    resume_each_save(samples, "short_walk", str(samples / "packs/short_walk"))


def test_the_records_of_a_makers_pack_follow_it(samples):
    shutil.copytree(samples / "finished", data_folder() / "tales")
    pack = str(samples / "packs/short_walk")

    with Session(loading.load(pack), pack) as session:
        assert [run.name for run in session.records.runs] == ["Tamsin"]


@pytest.mark.parametrize("tale", TALES)
def test_replays_of_every_troop_verify(samples, tale):
    replays = [*(samples / "replays" / tale).iterdir(), *(samples / "finished" / tale / "replays").iterdir()]
    assert failures(replays) == {}


@pytest.mark.parametrize("name", MAKERS_CONTENT)
def test_replays_of_a_makers_unchanged_pack_or_project_verify(samples, name):
    replays = list((samples / "replays" / name).iterdir())
    assert failures(replays, "--pack", str(samples / "packs" / name)) == {}


@pytest.mark.parametrize("tale", TALES)
def test_records_and_achievements_carry_over(samples, tale):
    folder = shutil.copytree(samples / "finished" / tale, data_folder() / "tales" / tale)
    written = json.loads((folder / "records.json").read_bytes())["body"]

    with Session(loading.load(tale), tale) as session:
        kept = session.records

    assert written["achievements"] and kept.achievements == written["achievements"]
    assert (kept.met, kept.beaten) == (set(written["met"]), set(written["beaten"]))
    assert [(run.name, run.won) for run in kept.runs] == [("Tamsin", True)]


def test_settings_carry_over(samples):
    shutil.copytree(samples / "config/tui-battle", settings_folder())

    settings, mistakes = load_settings()

    assert mistakes == []
    assert (settings.speed, settings.timing, settings.latency_ms) == ("fast", "relaxed", 40)
    assert (settings.fps, settings.colours, settings.ascii, settings.keys) == (
        30,
        "256",
        True,
        {"up": ("w",)},
    )
