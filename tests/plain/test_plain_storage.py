"""What plain text says when a run can't simply go on."""

import io
import os
import shutil
import sys

import pytest

from tests.campaign.walking import PACK, short_walk
from tui_battle import cli
from tui_battle.campaign.session import Session
from tui_battle.plain import game

BEGIN = ["2", "", "7", "2"]


@pytest.fixture
def play(monkeypatch, capsys):
    def play(lines, pack=PACK):
        monkeypatch.setattr(sys, "argv", ["tui-battle", "play", str(pack), "--plain"])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as end:
            cli.main()
        return end.value.code, *capsys.readouterr()

    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)
    monkeypatch.setattr(cli.gc, "set_threshold", lambda _: None)
    return play


def test_while_writes_fail_prompts_are_marked_quitting_asks_once_and_the_loss_is_reported(play, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)

    status, out, err = play([*BEGIN, "quit", "quit", "1"])

    assert out.count("Quit again") == 1 and out.endswith("[not saved] > quit\n")
    assert status == 1 and "not saved" in err and "No space left" in err


def test_a_second_window_can_go_back_or_wait(play, monkeypatch):
    play(BEGIN)
    first = Session(short_walk(), PACK)
    monkeypatch.setattr(game.time, "sleep", lambda _: first.close())

    assert "Continue" not in play(["go back"])[1]
    assert "1. Continue" in play(["wait"])[1]


def test_an_edited_pack_offers_both_ways_after_saying_what_would_be_lost(play, tmp_path):
    pack = shutil.copytree(PACK, tmp_path / "mine")
    play(BEGIN, pack)
    for file in pack.iterdir():
        file.write_text(file.read_text().replace("tonic", "potion"))

    out = play(["2"], pack)[1]

    assert (
        out.index("the item Tonic") < out.index("1. Continue as it was begun") < out.index("2. Continue on")
    )
    assert "edited" not in play([], pack)[1]


def test_a_half_made_edit_is_named_and_the_run_is_still_offered(play, tmp_path):
    pack = shutil.copytree(PACK, tmp_path / "mine")
    broken = 'troops.lost.members = ["nobody"]'
    (pack / "more.toml").write_text(broken)
    status, out, errors = play([], pack)
    assert (status, out, "nobody" in errors) == (1, "", True)

    (pack / "more.toml").unlink()
    play(BEGIN, pack)
    (pack / "more.toml").write_text(broken)
    status, out, errors = play([], pack)
    assert (status, "Continue" in out, "nobody" in errors) == (1, True, True)
    assert "goes on as it was begun" in play(["1"], pack)[1]
