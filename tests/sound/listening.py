"""Run the real sound process on SDL's disk driver, and measure what it would have played."""

import io
import math
import time
import wave
from array import array

from tui_battle.sound.track import FULL_SCALE, RATE


def samples_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return array("h", file.readframes(file.getnframes()))


def level(samples):
    return math.hypot(*samples) / math.sqrt(len(samples) or 1) / FULL_SCALE


def strength(samples, hertz):
    """The amplitude of one frequency, as a share of full scale."""
    angles = [math.tau * hertz * at / RATE for at in range(len(samples))]
    parts = (sum(s * f(a) for s, a in zip(samples, angles, strict=True)) for f in (math.sin, math.cos))
    return 2 * math.hypot(*parts) / len(samples) / FULL_SCALE


def sine_wav(hertz, seconds=0.2):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        angles = (math.tau * hertz * at / RATE for at in range(int(RATE * seconds)))
        writer.writeframes(array("h", [int(FULL_SCALE * math.sin(angle)) for angle in angles]))
    return file.getvalue()


class Speaker:
    """The left channel of the disk driver's file. Tests wait on it, so a busy machine only slows them."""

    WINDOW = RATE // 50

    def __init__(self, path):
        self.path = path
        self.at = 0
        """The sample up to which it has been listened to."""

    def samples(self):
        data = self.path.read_bytes() if self.path.exists() else b""
        return array("h", data[: len(data) // 4 * 4])[::2]

    def wait_for(self, is_it):
        """The first 20 ms from here on for which this holds."""
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            samples = self.samples()
            while self.at + self.WINDOW <= len(samples):
                self.at += self.WINDOW
                if is_it(window := samples[self.at - self.WINDOW : self.at]):
                    return window
            time.sleep(0.02)
        raise AssertionError("it was never heard")

    def hear(self, hertz):
        return self.wait_for(lambda window: any(window) and strength(window, hertz) > level(window) > 0.01)

    def hear_silence(self):
        self.wait_for(lambda window: not any(window))

    def next(self, seconds):
        start = self.at
        self.wait_for(lambda window: self.at >= start + seconds * RATE)
        return self.samples()[start : self.at]


class Recorder(list):
    """An output that keeps its commands, each with the seconds from its sending to its time."""

    def send(self, command):
        self.append((command, max(getattr(command, "at", 0) - time.perf_counter(), 0)))

    def flush(self):
        pass

    def close(self):
        pass

    def sent(self, kind):
        return [command for command, _ in self if isinstance(command, kind)]
