import pytest

from tests.database.project_builder import ProjectBuilder, command, door, fight
from tui_battle.cli.chapters import Game
from tui_battle.ui.workshop.draft import AS_MET, Draft


@pytest.fixture
def game(tmp_path):
    project = ProjectBuilder()
    project.add("Troops", name="Rival")
    project.add("Actors", name="Bo", initialLevel=9)
    project.map([fight(2, can_lose=True), command(129, 2, 0, False), door(2)], name="Gate")
    project.map(name="Marsh", encounters=[1])
    return Game(str(project.write(tmp_path)))


def party_of(draft):
    return [(member.actor, member.level) for member in draft.setup().party.members]


def test_troops_come_in_the_order_of_the_game_with_their_events_flags(game):
    troops = [game.database.troops[key] for key in Draft(game.database, guide=game.guide()).troops]

    assert [(each.id, each.can_escape, each.can_lose) for each in troops] == [("2", 0, 1), ("1", 1, 0)]


def test_a_chapter_brings_its_party_and_where_met_follows_the_troop(game):
    draft = Draft(game.database, guide=game.guide(), chapter="2")
    assert (draft.troop, party_of(draft)) == ("1", [("1", 1), ("2", 9)])

    draft.shift_levels(1)
    assert party_of(draft) == [("1", 2), ("2", 10)]

    draft.take_chapter(AS_MET)
    draft.troop = "2"
    assert party_of(draft) == [("1", 1)]


def test_a_mistake_in_the_authors_file_does_not_keep_the_picker_shut(game, tmp_path, capsys):
    (tmp_path / "tui-battle.toml").write_text("[chapters.1]\ntroops = [77]")

    assert Game(str(tmp_path)).guide().chapters == game.guide().chapters
    assert "'77' is no troop" in capsys.readouterr().err
