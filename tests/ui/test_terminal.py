import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rich.color import ColorSystem
from rich.style import Style
from textual._xterm_parser import XTermParser
from textual.strip import Strip

from tui_battle.settings import Settings
from tui_battle.ui import workarounds
from tui_battle.ui.terminal import colour_mode

pytest.importorskip("termios")
from tests.ui.pseudo_terminal import PseudoTerminal

SMALL_GAME = """
import sys
from tui_battle.ui.terminal import run_app

def build():
    from tui_battle.ui.app import GameApp
    from tui_battle.ui.screen import GameScreen
    from tui_battle.ui.widgets.hint_bar import HintBar

    class Fragile(GameScreen):
        keys = []

        def compose(self):
            yield HintBar()

        def on_key(self, event):
            self.keys.append(event.key)
            self.say(f"Pressed {10 // int(event.key)}" if event.key.isdigit() else " ".join(self.keys))

    return GameApp(Fragile(), notice="Ready")

sys.exit(run_app(build))
"""


@pytest.fixture
def terminal():
    with PseudoTerminal([sys.executable, "-c", SMALL_GAME]) as terminal:
        terminal.until("Ready")
        assert not terminal.is_as_it_was
        yield terminal


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_game_and_restores_the_terminal(terminal, number):
    terminal.process.send_signal(number)

    assert terminal.status() == 128 + number
    assert terminal.is_as_it_was


def test_ctrl_z_hands_the_terminal_back_until_the_game_resumes_and_ctrl_c_for_good(terminal):
    terminal.send("\x1a")
    terminal.until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0])
    terminal.until(lambda: terminal.is_as_it_was)

    terminal.process.send_signal(signal.SIGCONT)
    terminal.until("Ready")
    terminal.send("2")
    terminal.until("Pressed 5")
    terminal.send("\x03")

    assert terminal.status() == 0
    assert terminal.is_as_it_was


def test_a_crash_restores_the_terminal_and_says_where_its_report_is(terminal):
    terminal.send("0")

    assert terminal.status() == 1
    assert terminal.is_as_it_was
    assert "ZeroDivisionError" not in terminal.text
    report = Path(terminal.text.rpartition("The report is in ")[2].strip())
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")


def test_with_no_terminal_it_points_to_plain():
    result = subprocess.run([sys.executable, "-c", SMALL_GAME], input="", capture_output=True, text=True)

    assert result.returncode == 1
    assert "--plain" in result.stderr


@pytest.mark.parametrize(
    ("environment", "setting", "mode"),
    [
        ({"COLORTERM": "truecolor"}, "auto", "true"),
        ({"TERM": "xterm-256color"}, "auto", "256"),
        ({"TERM": "xterm-ghostty"}, "auto", "true"),
        ({"TERM": "alacritty"}, "auto", "true"),
        ({"TERM": "xterm"}, "auto", "16"),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "auto", "none"),
        ({"NO_COLOR": "1"}, "256", "256"),
    ],
)
def test_colours_follow_the_terminal_unless_the_player_has_chosen(monkeypatch, environment, setting, mode):
    for name in ("TERM", "COLORTERM", "NO_COLOR"):
        monkeypatch.setenv(name, environment.get(name, ""))

    assert colour_mode(Settings(colours=setting)) == mode


def test_a_closed_terminal_ends_the_game_even_if_no_signal_comes(terminal):
    terminal.hang_up()

    assert terminal.process.wait(20) == 128 + signal.SIGHUP


@pytest.mark.parametrize("noise", [b"\xe9a", b"\x1b[97;1:3u"], ids=["Latin-1", "a key's release"])
def test_input_that_cannot_be_parsed_is_dropped(terminal, noise):
    terminal.send(noise)
    terminal.wait(0.3)
    terminal.send("2")

    terminal.until("Pressed 5")


@pytest.mark.parametrize("pause", [0, 0.03], ids=["in one packet", "in two"])
def test_escape_is_kept_when_another_key_follows_at_once(terminal, pause):
    for key in ("\r", "z", "\x1b[A"):
        for packet in ("\x1b", key) if pause else ("\x1b" + key,):
            terminal.send(packet)
            terminal.wait(pause)

    terminal.until("escape enter escape z escape up")


def test_the_workarounds_do_nothing_if_textual_has_changed(monkeypatch):
    monkeypatch.delattr(XTermParser, "feed")
    monkeypatch.delattr(Strip, "render_ansi")

    workarounds.keep_escape(lambda letter: False)
    workarounds.forget_dead_styles()

    assert not hasattr(Strip, "render_ansi")


def test_textual_keeps_no_dead_styles(monkeypatch):
    monkeypatch.setattr(Strip, "render_ansi", vars(Strip)["render_ansi"])
    workarounds.forget_dead_styles()
    style = Style(color="red")
    references = sys.getrefcount(style)

    assert Strip.render_ansi(style, ColorSystem.STANDARD) == "31"
    assert sys.getrefcount(style) == references


def test_it_runs_on_the_pipes_that_textual_serve_gives_it():
    environment = os.environ | {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SMALL_GAME], env=environment, **pipes) as game:
        output = b""
        while b"Ready" not in output and (more := game.stdout.read1()):
            output += more
        game.communicate(b"D\0\0\0\1\x11", timeout=20)  # a packet that holds Ctrl+Q

    assert b"Ready" in output and b"38;2;" in output
    assert game.returncode == 0
