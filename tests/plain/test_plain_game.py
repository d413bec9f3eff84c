import subprocess
import sys

from typer.testing import CliRunner

from tests.ui.battle.arena import PACK
from tests.ui.practice import PRACTICE, practice
from tui_battle.campaign.storage.replays import read_replay, verify
from tui_battle.campaign.storage.saves import saved_runs
from tui_battle.cli.commands import app
from tui_battle.database.loading import load
from tui_battle.plain import game


def typed(lines, *arguments):
    result = CliRunner().invoke(app, [*arguments, "--plain"], input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output + repr(result.exception)
    return result.stdout


def fight(lines, *options, troop="slug"):
    return typed(lines, "play", PRACTICE, "--troop", troop, "--seed", "1", *options)


def test_a_battle_is_won_by_numbers_in_the_screens_own_sentences():
    text = fight([1] * 9)

    assert "Slug: HP 38/60, next Nip at Ada for 2." in text
    assert "Slug takes 22 damage." in text
    assert text.endswith("Victory\n")


def test_an_action_command_asks_nothing_and_passes():
    assert "Slug takes 31 damage." in fight(["fight", "arts", "stomp", "slug"])


def test_going_back_and_looking_around_change_nothing():
    text = fight([1, "arts", 0, "attack", 0, "status", "rules", "inspect", "slug", 0, 0, "attack", 1])

    assert "Weak to Fire" in text
    assert text.count("Slug takes") == 1


def test_a_script_can_ask_for_a_number_and_a_choice():
    text = fight([100, 42, "no"], troop="talker")

    assert "Type a number from 0 to 99." in text
    assert "Slug: Only 42?" in text
    assert "What will the party do?" in text


def test_a_bot_needs_no_input_and_its_battle_can_be_recorded(tmp_path):
    text = fight([], "--auto", "--record", str(tmp_path / "fight.json"))

    assert text.endswith("Victory\n")
    verify(read_replay(tmp_path / "fight.json"), practice())


def test_without_a_troop_or_a_run_there_is_a_picker():
    text = typed([1, *[1] * 9, 0], "play", PRACTICE, "--level", "1")

    assert text.count("Fight which troop?") == 2


BEGINNING = ["normal", "Zoë"]


def test_a_tale_is_played_to_its_ending():
    text = typed(
        [*BEGINNING, "map", "party", "skills", 1, 1, 0, *["leave", 1] * 150], "play", PRACTICE, "--seed", "3"
    )

    assert "Step 1: 1 Fight" in text
    assert "Zoë is home for tea." in text
    assert "Seed: 3" in text
    assert saved_runs() == []


def test_a_run_left_in_mid_battle_continues_from_the_title():
    typed([*BEGINNING, 1, "fight", "attack", 1], "play", PRACTICE, "--seed", "3")

    assert "Slug: HP 38/60" in typed(["continue"])


def test_a_saved_run_is_not_replaced_without_asking():
    typed(BEGINNING, "play", PRACTICE, "--seed", "3")

    typed(["new run", "keep"], "play", PRACTICE)

    assert "Zoë" in saved_runs()[0].place


def test_a_bots_run_needs_no_input_and_leaves_the_players_run_alone():
    typed(BEGINNING, "play", PRACTICE, "--seed", "3")

    assert "The tale is told." in typed([], "play", PRACTICE, "--seed", "3", "--auto")
    assert "Zoë" in saved_runs()[0].place


def test_the_title_leads_to_a_new_run_a_single_battle_and_the_records(monkeypatch):
    monkeypatch.setattr(game, "BUILT_IN", [PRACTICE])
    monkeypatch.setattr(game, "load_header", load)

    text = typed(["single", 1, 1, "", *[1] * 9, 0, "records", 1, "history", 0, "new", 1, *BEGINNING, "daily"])

    assert "Victory" in text
    assert "Nothing yet." in text
    assert "Zoë sets out." in text


def test_plain_play_loads_no_textual():
    check = "import sys, tui_battle.cli, tui_battle.plain.game; sys.exit('textual' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_player_can_let_a_timer_run_out_and_the_recording_follows(tmp_path):
    path = tmp_path / "fight.json"
    text = typed(["timer"], "play", str(PACK), "--troop", "timed", "--record", str(path))

    assert text.endswith("The battle is over.\n")
    verify(read_replay(path), load(str(PACK)))
