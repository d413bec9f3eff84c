"""Results of action commands for those who do not play them: bots, demos, and players with timing off."""

from functools import lru_cache

from msgspec.structs import replace

from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.prompts import Block, Charge, Mash, Prompt, Reveal, Sequence, Strike

CONTEST_EFFORT = 0.25


@lru_cache(maxsize=256)
def passed(prompt: Prompt) -> Timing:
    """A clean pass. For a block that is an ordinary one, not a super block."""
    match prompt:
        case Strike():
            return Timing("good", 1, prompt.beats)
        case Sequence():
            return Timing("good", 1, prompt.length)
        case Mash(contest=True):
            return Timing("good", min(prompt.start + CONTEST_EFFORT, 1))
        case Mash():
            return Timing("good", 1, len(prompt.tiers))
    return Timing("good", 1, 1)


@lru_cache(maxsize=256)
def failed(prompt: Prompt) -> Timing:
    return Timing("miss", prompt.start if isinstance(prompt, Mash) else 0)


def automatic(prompt: Prompt) -> Timing:
    """With timing off every command passes, and a contest is left to its starting odds."""
    return failed(prompt) if isinstance(prompt, Mash) and prompt.contest else passed(prompt)


def widened(prompt: Prompt, extra_ms: float) -> Prompt:
    if isinstance(prompt, Strike | Charge | Reveal | Block):
        return replace(prompt, window_ms=max(prompt.window_ms + int(extra_ms), 100))
    return prompt
