import sys

import pytest

from tests.ui.practice import PRACTICE

pytest.importorskip("termios")
from tests.ui.pseudo_terminal import PseudoTerminal

STOMP = "1211"  # Fight, Arts, Stomp, the slug


def test_real_keys_at_real_times_get_a_hit_and_a_miss():
    command = [sys.executable, "-m", "tui_battle", "play", PRACTICE, "--troop", "slug", "--speed", "instant"]
    with PseudoTerminal(command) as terminal:
        terminal.until("Escape")
        terminal.send(STOMP)
        terminal.until("in the zone")
        terminal.wait(1.1)
        terminal.send(" ")
        terminal.until("GOOD")
        terminal.until(lambda: terminal.text.rfind("Repeat") > terminal.text.rfind("GOOD"))
        assert "29/60" in terminal.text

        terminal.send(STOMP)
        terminal.until("in the zone")
        for _ in range(30):  # a key held down through the whole window
            terminal.send(" ")
            terminal.wait(0.05)
        terminal.until(lambda: "22/60" in terminal.text)
        terminal.send("\x11")

        assert terminal.status() == 0
        assert terminal.is_as_it_was
