import pytest

from tests.stage.kit import art
from tui_battle.stage.raster.pixels import CLEAR
from tui_battle.stage.sprites.library import SpriteLibrary


def drawing(key, name="", side="enemy", library=None):
    return (library or SpriteLibrary(art())).sprites_for(key, name, side).image("idle", 1).rows


def shape(rows):
    return [[colour != CLEAR for colour in row] for row in rows]


@pytest.mark.parametrize(
    ("name", "stand_in"),
    [
        ("King SLIME B", "any_slime"),
        ("Chauve-souris", "any_bat"),
        ("レッドドラゴン", "any_dragon"),
        ("Wolf Spider", "any_insect"),
        ("Pirate", "any_soldier"),
        ("Rats", "any_beast"),
    ],
)
def test_a_stand_in_is_chosen_by_a_word_of_the_name(name, stand_in):
    assert shape(drawing("enemy_7", name)) == shape(drawing(stand_in))


def test_an_unknown_name_gets_the_same_stand_in_every_time():
    assert drawing("enemy_7", "Zzyx A") == drawing("enemy_7", "Zzyx B")


def test_different_enemies_with_one_stand_in_differ_in_colour():
    library = SpriteLibrary(art())
    assert len({str(drawing(f"enemy_{n}", "Slime", library=library)) for n in range(8)}) == 8


def test_four_heroes_without_art_get_four_different_drawings():
    library = SpriteLibrary(art())
    assert len({str(shape(drawing(f"actor_{n}", "Ann", "party", library))) for n in range(4)}) == 4
