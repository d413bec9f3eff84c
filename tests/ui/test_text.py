from hypothesis import given, settings
from hypothesis import strategies as st

from tui_battle.ui.text import fit, merged, spread, width_of, wrap
from tui_battle.ui.themes import Palette

lines = st.lists(st.tuples(st.text("ab 日本é[/", max_size=12), st.just("text")), max_size=4)
seeded = settings(derandomize=True, database=None, max_examples=100, deadline=None)


def plain(line):
    return "".join(text for text, _ in line)


@seeded
@given(lines, lines, st.integers(0, 30))
def test_fitted_lines_have_exactly_the_width_asked_for(left, right, width):
    assert width_of(fit(left, width)) == width
    assert width_of(spread(left, right, width)) == width


@seeded
@given(lines, st.integers(2, 20))
def test_wrapping_keeps_every_letter_and_stays_within_the_width(line, width):
    wrapped = wrap(line, width)
    assert all(width_of(each) <= width for each in wrapped)
    assert "".join(map(plain, wrapped)).replace(" ", "") == plain(line).replace(" ", "")


def test_control_characters_never_reach_the_terminal():
    (segment,) = Palette().strip([("a\x1b[2Jb\x9b", "text")])
    assert segment.text == "a[2Jb"


def test_without_colours_the_cursor_is_still_marked():
    (segment,) = Palette("none").strip([("Attack", "title on cursor")])
    assert segment.style.reverse and segment.style.color is None


@seeded
@given(st.lists(st.tuples(st.text("a ", max_size=3), st.sampled_from(["text", "bad", "text on cursor"]))))
def test_a_merged_line_looks_the_same(line):
    def cells(spans):
        return [(c, colour if c != " " else "cursor" in colour) for text, colour in spans for c in text]

    assert cells(merged(line)) == cells(line) and len(merged(line)) <= len(line)
