import asyncio
import math
import time

import pytest

from tui_battle.ui.frame_timer import FrameTimer


@pytest.fixture(autouse=True, params=[False, True], ids=["asyncio", "as on Windows"])
def alarms(request, monkeypatch):
    monkeypatch.setattr("tui_battle.ui.frame_timer.COARSE_ALARMS", request.param)


async def test_no_frame_is_drawn_until_a_jammed_link_clears():
    jams, rung = [False, True, True], asyncio.Event()
    FrameTimer(rung.set, jams.pop).wake(0)
    await rung.wait()
    assert jams == []


async def test_the_timer_sleeps_when_nothing_moves():
    rings = []
    timer = FrameTimer(lambda: rings.append(1), lambda: False)
    timer.wake(0)
    timer.wake(math.inf)
    await asyncio.sleep(0.03)
    assert rings == []


async def test_frames_come_no_closer_than_the_frame_rate_allows():
    loop, rung = asyncio.get_running_loop(), asyncio.Event()
    timer = FrameTimer(rung.set, lambda: False)
    timer.fps, start = 15, loop.time()
    for _ in range(2):
        rung.clear()
        timer.wake(0)
        await rung.wait()
    assert loop.time() - start > 0.06


async def test_a_link_is_slow_for_a_spell_once_most_frames_meet_a_jam_and_for_longer_next_time(
    monkeypatch,
):
    async def slow_after(jams):
        waiting[:] = reversed(jams)
        while waiting:
            rung.clear()
            timer.wake(0)
            await rung.wait()
        return timer.link_is_slow

    async def slow_in(seconds):
        monkeypatch.setattr(time, "perf_counter", lambda earlier=time.perf_counter: earlier() + seconds)
        return await slow_after([False])

    waiting, rung = [], asyncio.Event()
    timer = FrameTimer(rung.set, waiting.pop)
    timer.fps = 10**6

    assert not await slow_after([True] * 10 + [False] * 5)
    assert await slow_after(([True] * 10 + [False]) * 4)
    assert await slow_after([False] * 60)
    assert not await slow_in(3)
    assert await slow_after([True] * 40 + [False] * 60)
    assert await slow_in(10)
    assert not await slow_in(10)
