import pytest
from rich.color import ColorType

from tests.stage.kit import foe, hero, staged, styles
from tui_battle.stage.raster.captions import OverlayLine, Run
from tui_battle.stage.raster.modes import Display


def colours(frame):
    return [colour for style in styles(frame) for colour in (style.color, style.bgcolor) if colour]


@pytest.mark.parametrize(
    ("mode", "kinds"),
    [
        ("true", {ColorType.TRUECOLOR}),
        ("256", {ColorType.EIGHT_BIT}),
        ("16", {ColorType.STANDARD}),
        ("none", set()),
    ],
)
def test_each_mode_uses_only_its_own_colours(mode, kinds):
    frame = staged(colours=mode).draw(0)
    assert {colour.type for colour in colours(frame)} == kinds
    assert None not in styles(frame)


@pytest.mark.parametrize("mode", ["true", "256", "16", "none"])
def test_ascii_mode_writes_only_ascii(mode):
    stage = staged(hero(), foe(name="Very long name " * 9, hp=3), colours=mode, ascii_only=True)
    stage.set_cursor(["foe"])
    stage.set_overlay([OverlayLine((Run("█▌─▶★●"),), 0)])
    assert stage.draw(0).text().isascii()


def test_text_is_never_reduced_to_the_colour_of_its_background():
    _, style = Display("16").letter("a", 0xFFFFFF, 0xF0F0F0, False)
    assert style.color != style.bgcolor


def test_without_colour_a_light_background_becomes_reverse_video():
    assert Display("none").letter("a", 0x000000, 0xFFD24A, False)[1].reverse
