"""How a run starts: its seed, kit and rung, what is locked, and the code that tells a friend all that."""

import re
from collections.abc import Collection
from random import Random
from typing import NamedTuple
from zlib import crc32

from tui_battle.campaign.run.state import DIFFICULTIES, DifficultyName, RunState
from tui_battle.database.model.tale import Achievement, Tale

DAILY_RULES = 2
_CODE = re.compile(
    r"(?<![\w-])(-?\d{1,40})-([SNHD])(\d{1,3})-K(\d{1,3})-([0-9A-F]{1,200})(-[0-9A-F]{2})?\b", re.IGNORECASE
)


class StartError(ValueError):
    """The tale has no such start, or the player has not earned it."""


class Start(NamedTuple):
    """With the content and the player's answers, this decides a whole run."""

    seed: int
    difficulty: DifficultyName = "normal"
    daily: bool = False
    kit: str = ""
    """Empty for the tale's first."""
    rung: int = 0
    locked: tuple[str, ...] = ()
    """Prizes that the run never offers."""


def daily_start(tale: Tale, seed: int) -> Start:
    """The same for everyone, so nothing is locked. Kits come round in turn."""
    kits = list(tale.kits) or [""]
    return Start(seed, daily=True, kit=kits[seed % len(kits)])


def challenges(tale: Tale, start: Start) -> tuple[str, ...]:
    drawn = Random(f"{start.seed}/daily").sample(tale.daily, min(DAILY_RULES, len(tale.daily)))
    return (*tale.ladder[: start.rung], *(drawn if start.daily else ()))


def checked(tale: Tale, start: Start) -> Start:
    """With its kit spelt out. Raises if the tale has no such start."""
    if start.kit and start.kit not in tale.kits:
        known = f"its kits are {', '.join(tale.kits)}" if tale.kits else "it has no kits"
        raise StartError(f"{tale.title} has no kit '{start.kit}'; {known}.")
    if not 0 <= start.rung <= len(tale.ladder):
        known = f"its rungs are 1 to {len(tale.ladder)}" if tale.ladder else "it has no ladder"
        raise StartError(f"{tale.title} has no rung {start.rung}; {known}.")
    if start.rung and start.difficulty != "normal":
        raise StartError(f"The ladder rises from normal, so a rung can't be played on {start.difficulty}.")
    return start._replace(kit=start.kit or next(iter(tale.kits), ""))


def locks(tale: Tale, earned: Collection[str]) -> dict[str, Achievement]:
    """Each kit and prize that is still locked, and an achievement that would open it."""
    opened = {key for name, feat in tale.achievements.items() if name in earned for key in feat.unlocks}
    return {key: feat for feat in tale.achievements.values() for key in feat.unlocks if key not in opened}


def run_code(tale: Tale, state: RunState) -> str:
    """Such as 48213-N3-K2-1F-0B: seed, difficulty and rung, kit, a bit for each locked prize, and tale."""
    mode = "D" if state.tally.get("daily") else state.difficulty[0].upper()
    kit = list(tale.kits).index(state.kit) + 1 if state.kit in tale.kits else 0
    bits = sum(1 << place for place, key in enumerate(_lockable(tale)) if key in state.locked)
    return f"{state.seed}-{mode}{state.rung}-K{kit}-{bits:X}{_mark_of(tale)}"


def is_run_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text.strip()))


def code_within(text: str) -> str:
    """The run code in pasted text, or all of the text if it has none."""
    return found[0] if (found := _CODE.search(text)) else text


def read_run_code(tale: Tale, text: str) -> Start | None:
    """None if there is no code in the text, which may be all the lines that a friend has pasted."""
    found = _CODE.search(text)
    if found is None:
        return None
    seed, rung, kit = map(int, found.group(1, 3, 4))
    mode, bits, lockable = found[2].lower(), int(found[5], 16), _lockable(tale)
    if (found[6] or "").upper() != _mark_of(tale) or kit > len(tale.kits) or bits >> len(lockable):
        raise StartError(f"That code is for another tale, or another version of {tale.title}.")
    if mode == "d":
        return daily_start(tale, seed)
    difficulty = next(name for name in DIFFICULTIES if name[0] == mode)
    locked = tuple(key for place, key in enumerate(lockable) if bits >> place & 1)
    return checked(tale, Start(seed, difficulty, False, ["", *tale.kits][kit], rung, locked))


def _mark_of(tale: Tale) -> str:
    """Without it, one tale's code would start an unrelated run of another."""
    return f"-{crc32(tale.title.encode()) % 256:02X}"


def _lockable(tale: Tale) -> list[str]:
    return [key for key in locks(tale, ()) if key not in tale.kits]
