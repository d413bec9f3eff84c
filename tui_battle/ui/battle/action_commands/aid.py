"""When the bar is shown: an aid for a move that the player can't yet be asked to read from the stage."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.database.model.prompts import Block, Chain, Flourish, Strike
from tui_battle.settings import Settings
from tui_battle.ui.battle.playback.moves import ShownAction


class Report(NamedTuple):
    """How a press went, in a lesson."""

    words: str
    has_passed: bool
    error_ms: float | None


@dataclass
class TimingAid:
    record: TimingRecord = field(default_factory=TimingRecord)
    has_parries: bool = False
    is_stage_plain: bool = False
    """Motion or colour is off."""
    wanted: bool | None = None
    """The practice room's switch, which comes before the setting."""
    on_report: Callable[[Report], object] | None = None
    """Tells the player in its own way. Without it, a report floats over the hero."""

    def shows_bar(self, request: TimingRequest, act: ShownAction, settings: Settings) -> bool:
        is_flourish = isinstance(request.prompt, Flourish)
        if self.is_stage_plain or not (is_flourish or isinstance(request.prompt, Strike | Chain | Block)):
            return True
        if self.wanted is not None:
            return self.wanted
        if settings.timing_bar != "auto":
            return settings.timing_bar == "always"
        is_readable = is_flourish or act.has_rhythm
        return request.lesson or not is_readable or not self.record.has_learned(rhythm_of(request, act))


def rhythm_of(request: TimingRequest, act: ShownAction) -> str:
    """What there is to learn. Moves that share a motion are learned together."""
    return "flourish" if isinstance(request.prompt, Flourish) else act.motion.id if act.motion else ""
