from tui_battle.database.model.records import Drop, EnemyAction


def test_an_entry_gets_its_id_number_and_a_name_from_its_key(pack):
    skills = pack.load('[skills.mud_ball]\n[skills.jab]\nname = "One-Two"').skills

    assert [(skill.id, skill.number, skill.name) for skill in skills.values()][:2] == [
        ("mud_ball", 1, "Mud Ball"),
        ("jab", 2, "One-Two"),
    ]


def test_a_skill_aimed_at_friends_is_certain_unless_it_says_otherwise(pack):
    skills = pack.load("""
        skills.mend = { target = "one_ally" }
        skills.risky = { target = "user", hit_type = "magical" }
        skills.jab = {}
    """).skills

    assert [skills[key].hit_type for key in ("mend", "risky", "jab")] == ["certain", "magical", "physical"]


def test_sprites_and_an_actors_class_default_to_the_key(pack):
    database = pack.load()

    assert (database.actors["ada"].sprite, database.actors["ada"].class_id) == ("ada", "ada")
    assert database.enemies["slime"].sprite == "slime"


def test_an_enemy_with_no_actions_uses_the_systems_attack(pack):
    database = pack.load('system.attack_skill = "spare"')

    assert [action.skill for action in database.enemies["slime"].actions] == ["spare"]


def test_the_party_is_every_actor_and_the_title_is_the_folders_name(pack):
    system = pack.load('[actors.bo]\nclass = "ada"').system

    assert (system.party, system.title) == (("bo", "ada"), "Pack")


def test_a_weapon_goes_in_the_first_slot(pack):
    assert pack.load('equipment.axe.kind = "weapon"').equipment["axe"].slot == "hand"


def test_damage_may_be_a_bare_formula_or_number(pack):
    skills = pack.load('skills.jab.damage = "a.atk * 2"\nskills.tap.damage = 3').skills

    assert (skills["jab"].damage.formula, skills["tap"].damage.formula) == ("a.atk * 2", 3)


def test_an_action_or_a_drop_may_be_a_bare_id(pack):
    bat = pack.load("""
        [items.tonic]
        [enemies.bat]
        actions = ["spare", { skill = "attack", rating = 7 }]
        drops = ["tonic"]
    """).enemies["bat"]

    assert repr(bat.actions) == repr((EnemyAction(skill="spare"), EnemyAction(skill="attack", rating=7)))
    assert repr(bat.drops) == repr((Drop(item="tonic"),))
