"""Results of action commands for those who do not play them: bots, demos, and players with timing off."""

from functools import lru_cache

from msgspec.structs import replace

from tui_battle.battle.protocol.requests import Timing, TimingRequest
from tui_battle.database.model.prompts import (
    Block,
    Chain,
    Charge,
    Flourish,
    Mash,
    Prompt,
    Reveal,
    Sequence,
    Strike,
)

CONTEST_EFFORT = 0.25
LEAST_LINK_MS = 60


@lru_cache(maxsize=256)
def passed(prompt: Prompt | Flourish) -> Timing:
    """A clean pass. For a block that is an ordinary one, not a super block. A chain ends at its par."""
    match prompt:
        case Chain(par=0):
            return Timing()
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
def failed(prompt: Prompt | Flourish) -> Timing:
    return Timing("miss", prompt.start if isinstance(prompt, Mash) else 0)


def has_higher_grade(request: TimingRequest) -> bool:
    prompt = request.prompt
    return bool(request.harder_ms or (isinstance(prompt, Block) and prompt.perfect_ms))


def perfected(request: TimingRequest) -> Timing:
    """The higher grade: a parry where there is one, and else a super block or a perfect move."""
    parry = request.defending and request.harder_ms > 0
    return replace(passed(request.prompt), grade="perfect", parry=parry)


def automatic(request: TimingRequest) -> Timing:
    """With timing off every command passes, and a contest is left to its starting odds.

    Half of all parries, perfect moves and flourishes are made, about as a practised player makes them.
    Every super block is, since a tale may count on them and the board should stay exact.
    """
    prompt, is_lucky = request.prompt, request.lesson or request.seed % 2 == 0
    if (isinstance(prompt, Mash) and prompt.contest) or (isinstance(prompt, Flourish) and not is_lucky):
        return failed(prompt)
    if has_higher_grade(request) and (is_lucky or not request.harder_ms):
        return perfected(request)
    return passed(prompt)


def widened(prompt: Prompt | Flourish, extra_ms: float) -> Prompt | Flourish:
    if isinstance(prompt, Chain):
        return replace(prompt, window_ms=max(prompt.window_ms + int(extra_ms), LEAST_LINK_MS))
    if isinstance(prompt, Strike | Charge | Reveal | Block):
        return replace(prompt, window_ms=max(prompt.window_ms + int(extra_ms), 100))
    return prompt


@lru_cache(maxsize=256)
def next_link(chain: Chain) -> Chain:
    """What is left of a chain after one press."""
    window_ms = max(chain.window_ms - chain.shrink_ms, min(LEAST_LINK_MS, chain.window_ms))
    return replace(chain, hits=chain.hits - 1, par=max(chain.par - 1, 0), window_ms=window_ms)
