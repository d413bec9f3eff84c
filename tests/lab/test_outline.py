import random
import tomllib

import pytest

from tests.database.project_builder import ProjectBuilder, block, command, door, effect, fight, member, when
from tui_battle.database.faults import ContentError
from tui_battle.lab.game.chapter_file import chapters_as_toml
from tui_battle.lab.game.outline import outline_of
from tui_battle.lab.trust.author_file import save_chapters
from tui_battle.lab.trust.causes import Trust


@pytest.fixture
def project():
    project = ProjectBuilder()
    for hp in (100, 100, 5000):
        enemy = project.add("Enemies", name="Ogre", params=[hp, *[10] * 7], exp=400, gold=100)
        project.add("Troops", name="Ogre", members=[member(enemy)])
    return project


@pytest.fixture
def outline(project, tmp_path):
    return lambda: outline_of(Trust.of(str(project.write(tmp_path))))


def order(outline):
    return [place.map for place in outline.places if place.reached]


def test_places_come_as_they_are_reached_and_then_those_that_are_not(project, outline):
    project.map([door(3)])
    project.map([fight(2, can_lose=True)], name="Keep")
    project.map([door(2)], encounters=[1, 3])
    project.map([fight(2, can_escape=True)], name="Test room")

    found = outline()

    assert [(place.map, place.reached) for place in found.places] == [(1, 1), (3, 1), (2, 1), (4, 0)]
    assert [(place.name, each.can_escape, each.can_lose) for place, each in found.meetings["2"]] == [
        ("Keep", False, True),
        ("Test room", True, False),
    ]
    assert (found.first_meeting("1").how, found.first_meeting("1").share) == ("random", 0.5)
    assert list(found.chapter_of) == ["1", "3", "2"]


@pytest.mark.parametrize(
    ("locked", "key"),
    [
        (when([door(2)], switch1Valid=True, switch1Id=4), command(121, 4, 4, 0)),
        (when([door(2)], variableValid=True, variableId=4, variableValue=3), command(122, 4, 4, 1, 0, 3)),
        ([command(111, 0, 4, 1), command(411), *block(door(2)), command(412)], command(121, 4, 4, 0)),
        ([command(111, 8, 1), *block(door(2)), command(412)], command(126, 1, 0, 0, 1)),
    ],
)
def test_a_locked_door_waits_for_what_opens_it(project, outline, locked, key):
    project.map(locked, [door(3)])
    project.map()
    project.map([key, door(4)])
    project.map()

    assert order(outline()) == [1, 3, 2, 4]


def test_a_door_that_nothing_is_seen_to_open_is_taken_last(project, outline):
    project.map(when([door(2)], switch1Valid=True, switch1Id=4), [door(3)])
    project.map()
    project.map()

    assert order(outline()) == [1, 3, 2]


def test_a_region_of_far_worse_encounters_is_left_for_later(project, outline):
    table = [{"troopId": 4, "weight": 1, "regionSet": [9]}, {"troopId": 1, "weight": 1, "regionSet": [1]}]
    project.map([door(2)], encounterList=table)
    project.map(encounters=[2])

    assert list(outline().chapter_of) == ["1", "2", "4"]


def test_common_events_items_and_variables_lead_to_maps_and_troops(project, outline):
    warp = project.add("CommonEvents", list=[door(2), command(117, 1)])
    project.map([command(126, project.add("Items", effects=[effect(44, warp)]), 0, 0, 1)])
    project.map([command(122, 1, 1, 0, 2, 2, 3), command(301, 1, 1, True, False)])
    project.add("CommonEvents", name="Never run", list=[fight(4)])

    found = outline()

    assert list(found.chapter_of) == ["2", "3"]
    assert found.where("4") == "Common event 2 Never run"


@pytest.fixture
def journey(project):
    project.add("Actors", name='Bo "\n]', initialLevel=7)
    sword = project.add("Weapons", name="Sword", params=[0, 0, 9, *[0] * 5], price=100)
    dear = project.add("Weapons", name="Relic", params=[0, 0, 99, *[0] * 5], price=9000)
    potion = project.add("Items", name="Potion", effects=[effect(11, 0, 0, 50)], price=0)
    project.page(command(311, 0, 0, 1, 0, 5, False), troop=3, switchValid=True, switchId=2)
    project.map([fight(2), command(121, 2, 2, 0), door(2)], name='Gate "\x1b')
    shop = [command(302, 1, sword, 0, 0), command(605, 1, dear, 0, 0), command(605, 0, potion, 0, 0)]
    project.map(shop, [command(314, 0, 0), command(129, 2, 0, False), door(3)])
    project.map(encounters=[3], width=40, height=40, encounterStep=30)


def test_a_chapter_has_the_level_gear_bag_and_switches_gained_on_the_way(outline, journey):
    first, second = outline().chapters.values()

    assert [(each.actor, each.level, each.equip) for each in first.party] == [(1, 1, ())]
    assert [(each.actor, each.level, each.equip) for each in second.party] == [
        (1, 4, ("weapon:1",)),
        (2, 7, ()),
    ]
    assert (second.bag, second.switches, first.switches) == ({"1": 3}, {"2": True}, {})
    assert (second.troops, second.encounters, second.between_rests, second.guess) == ((3,), {"3": 5}, 4, True)


def test_saved_chapters_read_back_the_same_and_keep_what_the_author_wrote(outline, journey, tmp_path):
    drafted, file = outline(), tmp_path / "tui-battle.toml"
    file.write_bytes(b"\xef\xbb\xbf# mine\r\n[switches]\r\n3 = true")
    text = chapters_as_toml(Trust.of(str(tmp_path)).database, drafted.chapters)

    save_chapters(file, text)

    assert outline().chapters["2"] == drafted.chapters["2"] and not outline().drafted
    assert tomllib.loads(file.read_text())["switches"] == {"3": True} and file.read_text().startswith(
        "# mine"
    )
    with pytest.raises(ContentError, match="has chapters already"):
        save_chapters(file, text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("troops = [77]", "chapters.cave: troops: '77' is no troop"),
        ("party = [{ actor = 1, level = 0 }]", "chapters.cave: Expected `int` >= 1"),
        ("party = [{ actor = 1, level = 2, equip = ['3'] }]", "write weapon:N"),
        ("levle = 3", "unknown field `levle`"),
    ],
)
def test_a_mistake_in_a_chapter_is_named(outline, tmp_path, line, message):
    (tmp_path / "tui-battle.toml").write_text(f"[chapters.cave]\n{line}")

    with pytest.raises(ContentError, match=message):
        outline()


@pytest.mark.parametrize("damage", [{"events": 7}, {"events": [{"pages": [when([command(301, 0, [])])]}, 3]}])
def test_a_damaged_map_is_named_and_the_way_goes_on_past_it(project, outline, damage):
    project.map([door(2)])
    project.map(**damage)
    project.map([fight(2)])

    found = outline()

    assert [fault.file[-11:] for fault in found.damaged] == ["Map002.json"]
    assert list(found.chapter_of) == ["2"]


def test_no_parameters_make_it_fail(project, outline):
    dice = random.Random(1)
    codes = [111, 117, 121, 122, 123, 125, 126, 127, 129, 201, 301, 302, 311, 315, 316, 318, 411]
    values = [0, 0, 0, 1, 1, 1, 2, 3, 4, -1, 10**18, None, True, 1.5] * 9 + ["A", [], {}, 1e300]
    for number in range(1, 150):
        lines = [
            command(dice.choice(codes), *dice.choices(values, k=dice.randrange(7)), indent=dice.randrange(2))
            for _ in range(8)
        ]
        project.map([door(number + 1)], lines, encounters=[dice.randrange(6)])

    found = outline()

    assert len(found.places) + len(found.damaged) == 149 and found.chapters
