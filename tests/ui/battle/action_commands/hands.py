"""Play a prompt with presses at stated times."""

import re

from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.settings import Settings
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt

FRAME_MS = 16


class Attempt:
    """Times are milliseconds from the prompt's start."""

    def __init__(self, prompt, seed=1, harder_ms=0, rhythm=(), follows_on=False, **settings):
        request = TimingRequest(prompt, seed, "a1", ("e0",), None, harder_ms=harder_ms)
        self.live = LivePrompt(request, Settings(**settings), 0, rhythm, follows_on)
        self.ms = 0
        self.words = []

    def wait(self, until, frame_ms=FRAME_MS):
        while self.ms < until and self.live.result is None:
            self.ms = min(self.ms + frame_ms, until)
            self.words += [verdict.word for verdict in self.live.update(self.ms / 1000)]
        return self

    def press(self, key, *times):
        for at in times:
            self.wait(at).live.press(key, at / 1000)
        return self

    def type(self, keys, start=500, every=150):
        for place, key in enumerate(keys):
            self.press(key, start + place * every)
        return self

    def finish(self):
        return self.wait(self.ms + 20_000, frame_ms=40).live.result

    def picture(self, columns=54, rows=2):
        lines = self.live.lines(self.ms / 1000, columns, rows)
        return "\n".join("".join(run.text for run in line.runs) for line in lines)

    def shown_keys(self):
        names = {
            "SPACE": "space",
            "ESC": "escape",
            "TAB": "tab",
            "◄": "left",
            "►": "right",
            "▲": "up",
            "▼": "down",
        }
        return [names[label] for label in re.findall("|".join(names), self.picture(110).splitlines()[1])]
