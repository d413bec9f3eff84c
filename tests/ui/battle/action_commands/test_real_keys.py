import sys

import pytest

from tests.ui.practice import PRACTICE
from tui_battle.battle.protocol.requests import Timing
from tui_battle.campaign.storage.replays import read_replay

pytest.importorskip("termios")
from tests.ui.pseudo_terminal import PseudoTerminal

STOMP = "3"


def test_real_keys_at_real_times_get_a_hit_and_a_miss(tmp_path):
    record = tmp_path / "battle.json"
    command = [sys.executable, "-m", "tui_battle", "play", PRACTICE, "--troop", "slug", "--speed", "instant"]
    with PseudoTerminal([*command, "--record", record]) as terminal:
        terminal.until("Escape")
        terminal.send("1" + STOMP)
        terminal.until("as it lands")
        terminal.wait(1.1)
        terminal.send(" ")
        terminal.until("GOOD")
        terminal.until(lambda: terminal.text.rfind("Repeat") > terminal.text.rfind("GOOD"))

        terminal.send(STOMP)
        terminal.until("as it lands")
        for _ in range(30):  # a key held down through the whole window
            terminal.send(" ")
            terminal.wait(0.05)
        terminal.until(lambda: terminal.text.rfind("Repeat") > terminal.text.rfind("as it lands"))
        terminal.send("\x11")

        assert terminal.status() == 0
        assert terminal.is_as_it_was
    answers = read_replay(record).answers
    assert [answer.grade for answer in answers if isinstance(answer, Timing)] == ["good", "miss"]
