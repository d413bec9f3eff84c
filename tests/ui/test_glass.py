from rich.segment import Segment
from textual.strip import Strip

from tui_battle.ui.glass import Glass
from tui_battle.ui.windows.base import Window
from tui_battle.ui.windows.picture import FrameWindow

WIDTH = 100
GROUND = [Strip([Segment("." * WIDTH)])] * 6


def filled(window, mark, x, y, width, height):
    window.place(x, y, width, height)
    window.strips = [Strip([Segment(mark)] * width) for _ in range(height)]
    return window


def sent(glass, slow_link=False):
    return [region.y for region in glass.take_changes(slow_link)]


def test_later_windows_lie_over_earlier_ones_and_none_reaches_past_the_edge():
    glass = Glass()
    glass.lay(GROUND, [filled(Window(), "a", -2, -1, 5, 2), filled(Window(), "b", 2, 0, 200, 9)])
    assert [row.text for row in glass.rows[:2]] == ["aa" + "b" * 98, ".." + "b" * 98]


def test_only_rows_that_can_be_seen_to_change_are_sent():
    glass, cover = Glass(), filled(Window(), "w", 0, 2, WIDTH, 4)
    for mark, rows in (("a", [0, 1, 2, 3, 4, 5]), ("a", []), ("b", [0, 1])):
        glass.lay(GROUND, [filled(FrameWindow(), mark, 0, 0, WIDTH, 6), cover])
        assert sent(glass) == rows


def test_a_slow_link_gets_words_at_once_and_every_row_of_a_moving_picture_in_turn():
    glass, frames = Glass(), []
    for mark in "abc":
        glass.lay(
            GROUND, [filled(FrameWindow(), mark, 0, 0, WIDTH, 5), filled(Window(), mark, 0, 5, WIDTH, 1)]
        )
        frames.append(sorted(sent(glass, slow_link=True)))
    assert frames == [[0, 1, 5], [2, 3, 5], [0, 4, 5]]
    assert glass.is_behind
