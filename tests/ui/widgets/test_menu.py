from collections.abc import Sequence

from tests.ui.kit import play
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.widgets.gauge import gauge
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.text_panel import TextPanel


class Showing(GameScreen):
    def __init__(self, widget):
        super().__init__()
        self.widget = widget
        widget.styles.width, widget.styles.height = 40, 6

    def compose(self):
        yield self.widget
        yield HintBar()


class Counted(Sequence):
    def __init__(self, length):
        self.length, self.reads = length, 0

    def __len__(self):
        return self.length

    def __getitem__(self, index):
        self.reads += 1
        return Entry("thing", f"Thing {index}")


def things(count, **options):
    picked = []
    menu = Menu("Things", Counted(count), ok=lambda: picked.append(menu.entry.label), **options)
    return menu, picked


async def places_after(menu, *keys):
    async with play(Showing(menu)) as player:
        return [await player.press(key) and menu.index for key in keys]


async def test_the_cursor_wraps_round():
    assert await places_after(things(3)[0], "up", "j") == [2, 0]


async def test_a_long_list_is_read_only_where_it_is_in_sight():
    menu, _ = things(20_000)
    async with play(Showing(menu)) as player:
        await player.press("end")
        assert "Thing 19999" in player.text and "20000/20000" in player.text
    assert menu.entries.reads < 50


async def test_an_entry_keeps_its_digit_when_the_list_scrolls():
    menu, picked = things(100)
    async with play(Showing(menu)) as player:
        await player.press("pagedown", "down")
        assert "3 Thing 2" in player.lines[1]
        await player.press("end", "2")
    assert picked == ["Thing 1"]


async def test_a_handler_named_by_the_entry_comes_before_ok():
    menu, picked = things(2, thing=lambda: picked.append("by name"))
    await places_after(menu, "enter")
    assert picked == ["by name"]


async def test_an_empty_menu_says_so_and_takes_any_key():
    menu, picked = things(0)
    async with play(Showing(menu)) as player:
        await player.press("up", "down", "end", "pagedown", "1", "enter")
        assert picked == [] and "Nothing here" in player.lines[-1]


async def test_the_mouse_hovers_scrolls_and_clicks():
    menu, picked = things(9)
    async with play(Showing(menu)) as player:
        assert await player.point("hover", *player.find("Thing 2")) and menu.index == 2
        assert await player.point("wheel_down", 5, 2) and menu.index == 3
        await player.click("Thing 1")
    assert picked == ["Thing 1"]


async def test_a_title_is_never_markup():
    async with play(Showing(Menu("[b]Imp [/x]"))) as player:
        assert "[b]Imp [/x]" in player.lines[0]


async def test_text_scrolls_to_its_end_and_no_further():
    panel = TextPanel("Page", [f"Line {number}" for number in range(9)], can_focus=True)
    async with play(Showing(panel)) as player:
        await player.press("end", "down", "up")
        assert "Line 4" in player.lines[1]


async def test_a_long_text_names_the_key_that_reads_on_and_at_its_end_the_one_that_goes_back():
    panel = TextPanel("Page", [f"Line {number}" for number in range(9)], can_focus=True)
    async with play(Showing(panel)) as player:
        assert "PgDn ▲▼" in (await player.press("down")).text
        assert "PgUp ▲" in (await player.press("end")).text


def test_a_gauge_is_empty_only_at_nothing_and_full_only_at_the_top():
    bars = ["".join(text for text, _ in gauge(value, 1000, 3, "good")) for value in (0, 1, 999, 1000)]
    assert bars == ["───", "╸──", "━━╸", "━━━"]
