import pytest

from tests.database.project_builder import damage, effect


@pytest.mark.parametrize(("side_view", "folder"), [(False, "enemies"), (True, "sv_enemies")])
def test_pictures_are_listed_by_sprite_key(project, tmp_path, side_view, folder):
    project.system.update(optSideView=side_view, battleback1Name="Sand", battleback2Name="Dunes")
    project.row("Enemies").update(battlerName="swamp/Mud", battlerHue=120)
    project.row("Actors")["battlerName"] = "Ansa"
    database = project.read(tmp_path)
    enemy, actor = (database.art.pictures[table["1"].sprite] for table in (database.enemies, database.actors))
    assert (enemy.folder, enemy.name, enemy.hue, enemy.sheet) == (folder, "swamp/Mud", 120, False)
    assert (actor.folder, actor.sheet) == ("sv_actors", True)
    assert [picture.name for picture in database.art.scenery] == ["Sand", "Dunes"]
    assert database.art.root == str(tmp_path)


@pytest.mark.parametrize("name", ["", "../../x", "a/../../x", "/x", "..\\x", "C:x", "a\0b"])
def test_a_picture_cannot_be_outside_the_project(project, tmp_path, name):
    project.row("Enemies")["battlerName"] = project.system["battleback1Name"] = name
    art = project.read(tmp_path).art
    assert (art.pictures, art.scenery) == ({}, ())


@pytest.mark.parametrize(
    ("fields", "animation", "motion"),
    [
        ({"animationId": -1, "damage": damage(element=2)}, "", "strike"),
        ({"animationId": 1, "hitType": 1}, "ice", "strike"),
        ({"animationId": 2, "damage": damage(element=2)}, "fire", "cast"),
        ({"animationId": 78}, "bolt", "cast"),
        ({"scope": 7, "damage": damage(kind=3)}, "heal", "cast"),
        ({"hitType": 1, "damage": damage()}, "hit", "strike"),
        ({"effects": [effect(21, 2, 1)]}, "debuff", "cast"),
        ({"scope": 11, "effects": [effect(31, 2, 3)]}, "buff", "cast"),
        ({"scope": 0}, "", "cast"),
    ],
)
def test_a_skill_gets_the_nearest_of_our_animations(project, tmp_path, fields, animation, motion):
    project.add("Animations", name="SlashIce")
    project.add("Animations", name="Slice")
    project.add("Skills", **fields)
    skill = project.read(tmp_path).skills["3"]
    assert (skill.animation, skill.motion) == (animation, motion)


def test_guard_weapons_and_thrown_items_have_their_own_looks(project, tmp_path):
    project.add("Weapons", animationId=11)
    project.add("Items", scope=1)
    database = project.read(tmp_path)
    assert (database.skills["2"].animation, database.skills["2"].motion) == ("shield", "guard")
    assert (database.equipment["weapon:1"].animation, database.items["1"].motion) == ("pierce", "throw")
