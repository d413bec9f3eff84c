"""The one policy for input: in order, and never deciding what the player has not yet seen."""

from __future__ import annotations

import asyncio
import math
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.dom import DOMNode

from tui_battle.ui.keymap import key_name

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

BURST = 0.008
"""Keys closer together than this many seconds came in one packet: they were typed ahead."""
REPEAT = 0.11
"""A held key repeats at least this often."""
FIRST_REPEAT = 0.7
"""A held key has begun to repeat by now."""
REACTION = 0.25

_MOVES = ("", "up", "down", "left", "right", "first", "last", "page_up", "page_down")
_EXPLAIN_AFTER = 1.0
_MOST_ROUNDS = 12
_LONGEST_WAIT = 1.0


class Guard(NamedTuple):
    """The same press again is ignored until there has been a `pause` of so many seconds."""

    pause: float
    lasting: bool = False
    """The choice can't be taken back, so it is worth a moment's wait to see whether the key is held."""


HELD = Guard(REPEAT)
"""For whatever the player has opened: every screen has it."""
TIMED = Guard(0.3)
"""For an action command."""
UNASKED = Guard(0.3, lasting=True)
"""For a menu that opens by itself, and for a reward."""
SPENDING = Guard(REPEAT, lasting=True)
"""For a menu that stays open while it spends, as a shop does. Tapping and typing ahead are meant."""


class InputGate:
    """Textual gives a key to whatever has the focus as it arrives, though an earlier key may yet move it.

    So input waits here, and each event is dealt only when the last has had all of its effects.
    """

    def __init__(self, app: GameApp, deal: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deal = app, deal
        self._queue: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        self._guard: Guard | None = None
        self._guarded_at = self._pressed_at = -math.inf
        self._pressed = ""
        self._ignoring = False
        self._postponed: list[Callable[[], object]] | None = None

    def put(self, event: events.Event) -> None:
        if isinstance(event, events.MouseMove) and self._queue and type(self._queue[-1]) is type(event):
            self._queue.pop()
        self._queue.append(event)
        self._arrived.set()

    def guard(self, guard: Guard | None) -> None:
        """Something new is being asked. Presses that were meant for what came before will not answer it."""
        self._guard, self._guarded_at = guard, self._app.clock()

    async def run(self) -> None:
        while await self._arrived.wait():
            while self._queue:
                await self._settle_between_frames()
                event = self._queue.popleft()
                press = self._press_of(event)
                if press and await self._is_left_over(press, event.time):
                    if self._guard is not TIMED and event.time > self._guarded_at + _EXPLAIN_AFTER:
                        self._app.say("Let go of the key, and then choose.")
                    continue
                while press not in _MOVES and self._app.is_saving():
                    await asyncio.sleep(0.002)
                await self._deal(event)
            self._arrived.clear()

    def when_settled(self, start_frame: Callable[[], object]) -> None:
        """Call it now, unless input is waiting for a lull. Slow frames, back to back, would allow none."""
        if self._postponed is None:
            start_frame()
        else:
            self._postponed.append(start_frame)

    async def _settle_between_frames(self) -> None:
        postponed = self._postponed = []
        await self.settle()
        self._postponed = None
        for start_frame in postponed:
            start_frame()

    async def settle(self) -> None:
        """Wait until the app and its screens have handled every message, and those that they led to."""
        app, was = self._app, None
        for _ in range(_MOST_ROUNDS):
            nodes: list[DOMNode] = [
                node for screen in app.screen_stack for node in screen.walk_children(with_self=True)
            ]
            busy = [node for node in nodes if node.message_queue_size]
            if not (busy or app.message_queue_size) and was == (app.screen, app.focused):
                return
            was = app.screen, app.focused
            for node in (*busy, *(app.focused or app.screen).ancestors_with_self):
                await _caught_up(node)

    def _press_of(self, event: events.Event) -> str:
        """What a key or click means; nothing for any other event."""
        if isinstance(event, events.Key):
            return self._app.keymap.action(key := key_name(event)) or key
        return "click" if isinstance(event, events.MouseUp) else ""

    async def _is_left_over(self, press: str, at: float) -> bool:
        gap = at - self._pressed_at if press == self._pressed else math.inf
        self._pressed, self._pressed_at = press, at
        guard = self._guard
        if guard is None or press in _MOVES:
            left_over = False
        elif gap < guard.pause:
            left_over = gap >= BURST or self._ignoring or guard.pause > REPEAT
        elif guard.lasting and gap < FIRST_REPEAT:
            unseen = guard.pause > REPEAT and at < self._guarded_at + REACTION
            left_over = unseen or await self._repeats(press, at)
        else:
            left_over = False
        self._ignoring = left_over
        if not left_over:
            self._guard = None
        return left_over

    async def _repeats(self, press: str, at: float) -> bool:
        """A held key's first repeat looks like a fresh press, until the second follows it."""
        if not self._queue:
            await asyncio.sleep(min(at + REPEAT - self._app.clock(), REPEAT))
        following = self._queue[0] if self._queue else None
        return bool(
            following and self._press_of(following) == press and BURST <= following.time - at < REPEAT
        )


async def _caught_up(node: DOMNode) -> None:
    """Wait for a node to reach the present end of its queue. One that is being removed may never."""
    reached = asyncio.Event()
    if node.call_later(reached.set):
        alarm = asyncio.get_running_loop().call_later(_LONGEST_WAIT, reached.set)
        await reached.wait()
        alarm.cancel()
