from tests.database.packs.shelves import TALE
from tui_battle.database.packs import layers


def test_a_packs_entries_come_first_and_replace_common_ones_whole(pack):
    skills = pack.load("[skills.jab]\n[skills.attack]\nspeed = 5").skills

    assert list(skills) == ["jab", "attack", "spare"]
    assert (skills["attack"].speed, skills["attack"].damage) == (5, None)


def test_system_fields_overlay_tables_merge_and_traits_add_up(pack):
    system = pack.load("""
        [system]
        critical_rate = 4
        elements = { ice = "Ice" }
        traits = [{ kind = "eva", value = 0.1 }]
    """).system

    assert system.critical_rate == 4
    assert system.elements == {"fire": "Fire", "ice": "Ice"}
    assert [trait.kind for trait in system.traits] == ["hit", "eva"]


def test_the_rule_set_picks_the_common_file_and_one_field_of_it_can_be_changed(pack):
    system = pack.load('[system]\nrules = "duo"\npools.fp.size = 9').system

    assert (system.pools["fp"].name, system.pools["fp"].size, system.slots) == ("FP", 9, {})


def test_a_misspelt_rule_set_is_one_fault(pack):
    fault = pack.fault('system.rules = "dou"\nskills.jab.cost = { fp = 1 }')

    assert fault[1:] == ("system", "rules", "no rule set is called 'dou'; did you mean 'duo'?")


def test_a_fault_in_an_added_trait_has_its_own_file_and_place(pack):
    fault = pack.fault('system.traits = [{ kind = "evade" }]')

    assert fault[:3] == ("pack/a.toml", "system", "traits[0].kind")


def test_a_key_in_two_files_names_both(pack):
    assert str(pack.fault("[troops.pond]\nmembers = ['slime']")) == (
        "pack/zoo.toml: troops.pond: is already defined in pack/a.toml"
    )


def test_a_system_field_set_in_two_files_is_a_fault(pack):
    fault = pack.fault("system.points = 1", b="system.points = 2")

    assert fault == ("pack/b.toml", "system", "points", "is already defined in pack/a.toml")


def test_a_tale_may_be_spread_over_files_and_its_faults_name_the_right_one(pack):
    second_act = '[tale.acts.dale]\nname = "Dale"\nearly = ["pond"]\nbosses = ["%s"]'

    assert list(pack.load(TALE, b=second_act % "pond").tale.acts) == ["hill", "dale"]
    assert pack.fault(TALE, b=second_act % "pnod")[:3] == ("pack/b.toml", "tale.acts.dale", "bosses")


def test_an_unknown_table_names_the_nearest(pack):
    assert pack.fault("[enemy.bat]").message == "unknown table; did you mean 'enemies'?"


def test_a_list_of_entries_is_told_how_to_write_a_table(pack):
    assert "[skills.KEY]" in pack.fault('[[skills]]\nname = "Jab"').message


def test_a_table_past_its_limit_is_refused(pack, monkeypatch):
    monkeypatch.setattr(layers, "MAX_ENTRIES", 3)

    assert "the most is 3" in pack.fault("items = { a = {}, b = {}, c = {}, d = {} }").message
