"""What the player is asked when a run can't be saved, or is open in another window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.text import spaced

if TYPE_CHECKING:
    from tui_battle.campaign.session import Session

LOOK_EVERY = 0.2


class UnsavedDialog(Dialog[bool]):
    """Why writes are failing. When `quitting`, its result says whether to quit anyway."""

    def __init__(self, reason: str, quitting: bool) -> None:
        self.quitting = quitting
        words = [reason, "What was saved before is safe. The game tries again every second while it is open."]
        if quitting:
            words.append("Quitting now loses your progress since then. Ctrl+C again quits.")
        choices = {"Keep playing": False, "Quit anyway": True} if quitting else None
        super().__init__("Your progress is not saved", spaced(words), choices)


class WaitingDialog(Dialog[bool]):
    """Closes with True once the session has taken its tale over."""

    def __init__(self, session: Session) -> None:
        super().__init__(
            session.tale.title, ["Waiting for the other window to leave this tale."], {"Go back": False}
        )
        self._session = session

    def on_mount(self) -> None:
        self.call_later(self._look)
        self.set_interval(LOOK_EVERY, self._look)

    def _look(self) -> None:
        if self.is_active and self._session.take_over():
            self.dismiss(True)
