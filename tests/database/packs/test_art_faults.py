import pytest

from tui_battle.database.model.art import (
    Animation,
    Art,
    Backdrop,
    Layer,
    Sprite,
    Stroke,
    resolve_sprite,
)
from tui_battle.database.packs.validation.art_faults import art_faults

DOT = Sprite(palette={"a": "#ffffff"}, pixels="a")


@pytest.mark.parametrize(
    ("art", "field", "cause"),
    [
        (Art(sprites={"x": Sprite(palette=DOT.palette, pixels="aa a")}), "pixels", "row 2 is 1 pixels wide"),
        (Art(sprites={"x": Sprite(pixels="b")}), "pixels", "no colour for 'b'"),
        (Art(sprites={"x": Sprite(like="x")}), "like", "never leads to a drawing"),
        (Art(backdrops={"x": Backdrop(sky=("blue",))}), "sky", "is not a colour"),
        (Art(backdrops={"x": Backdrop(layers=(Layer(kind="gear", count=99),))}), "layers", "the most is 80"),
        (
            Art(animations={"x": Animation(strokes=(Stroke(shape="rays", count=99, size=99),))}),
            "strokes",
            "most",
        ),
    ],
)
def test_art_that_cannot_be_drawn_is_reported_with_its_field_and_cause(art, field, cause):
    [(_, key, found, message)] = art_faults(art)
    assert (key, found) == ("x", field)
    assert cause in message


def test_a_sprite_like_another_has_its_drawing_in_new_colours():
    red = resolve_sprite({"dot": DOT, "red": Sprite(like="dot", palette={"a": "#ff0000"})}, "red")
    assert (red.pixels, red.palette) == ("a", {"a": "#ff0000"})
