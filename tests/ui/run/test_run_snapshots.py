import pytest

from tests.ui.run.stops import STOPS, click, stop

LARGE = (160, 48)


@pytest.mark.parametrize("kind", STOPS)
def test_each_stop(looks_the_same, kind):
    looks_the_same(stop(kind))


@pytest.mark.parametrize("kind", ["map", "reward", "shop"])
def test_a_large_terminal(looks_the_same, kind):
    looks_the_same(stop(kind), size=LARGE, colours="16")


@pytest.mark.parametrize("colours", ["16", "none"])
def test_the_map_in_letters(looks_the_same, colours):
    async def check(player):
        assert player.text.isascii()

    looks_the_same(stop("map"), check, colours=colours, ascii=True)


@pytest.mark.parametrize("keys", [[], ["2", "enter", "enter"]], ids=["figures", "equipment"])
def test_the_party_menu(looks_the_same, keys):
    looks_the_same(stop("map"), ["escape", *keys])


def test_inspecting_a_reward(looks_the_same):
    looks_the_same(stop("reward"), ["right", "i"])


def test_the_summary(looks_the_same):
    looks_the_same(stop("game_over"), lambda player: click(player, "Give up", "End the run"))
