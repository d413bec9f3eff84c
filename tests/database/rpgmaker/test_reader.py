from pathlib import Path

from tests.database.project_builder import action, command, damage, effect, member, trait


def listed(project, root):
    return {(Path(fault.file).name, *fault[1:]) for fault in project.faults(root)}


def test_a_sound_project_has_no_faults(project, tmp_path):
    assert project.faults(tmp_path) == []


def test_a_formula_that_we_cannot_follow_is_listed_with_its_skill(project, tmp_path):
    project.add("Skills", name="Hex", damage=damage("a.sorcery * 2"))
    project.add("Skills", name="No damage", damage=damage("a.sorcery", kind=0))
    ((file, entry, field, message),) = listed(project, tmp_path)
    assert (file, entry, field) == ("Skills.json", "skill 3 (Hex)", "formula")
    assert "sorcery" in message


def test_scripts_and_plugin_commands_are_listed_with_their_troop_or_event(project, tmp_path):
    project.add("CommonEvents", name="Storm", list=[command(357, "Hazards", "start", "Start", {})])
    project.page(command(355, "x" * 500), command(655, "y"), command(356, "Gauge show"), command(117, 1))
    project.page(command(122, 1, 1, 0, 4, "1 + 1"))
    troop = ("Troops.json", "troop 1 (One Mudling)")
    assert listed(project, tmp_path) == {
        (*troop, "page 1, line 1", f"script `{'x' * 60}... 22f876d5` is never run"),
        (*troop, "page 1, line 3", "plugin command `Gauge` is never run"),
        (*troop, "page 2, line 1", "script operand `1 + 1` is never run"),
        (
            "CommonEvents.json",
            "common event 1 (Storm)",
            "line 1",
            "plugin command `Hazards start` is never run",
        ),
    }


def test_ids_that_lead_nowhere_are_listed_and_left_out(project, tmp_path):
    project.system["partyMembers"] = [8, 1]
    project.row("Actors").update(equips=[7], traits=[trait(43, 9)])
    project.row("Skills")["effects"] = [effect(21, 6, 1)]
    project.row("Enemies")["actions"] = [action(5)]
    project.row("Troops")["members"].append(member(4))
    project.page(command(117, 3))
    assert listed(project, tmp_path) == {
        ("System.json", "", "partyMembers", "there is no actor 8"),
        ("Actors.json", "actor 1 (Ansa)", "equips", "there is no weapon 7"),
        ("Actors.json", "actor 1 (Ansa)", "traits", "there is no skill 9"),
        ("Skills.json", "skill 1 (Attack)", "effects", "there is no state 6"),
        ("Enemies.json", "enemy 1 (Mudling)", "actions", "there is no skill 5"),
        ("Troops.json", "troop 1 (One Mudling)", "members", "there is no enemy 4"),
        ("Troops.json", "troop 1 (One Mudling)", "page 1, line 1", "there is no common event 3"),
    }
    database = project.read(tmp_path)
    assert database.system.party == ("1",)
    assert database.actors["1"].traits == database.skills["1"].effects == database.enemies["1"].actions == ()
    assert database.troops["1"].pages[0].steps == ()


def test_comments_in_a_script_are_not_held_against_it(project, tmp_path):
    project.page(command(355, "// off()"), command(355, " // why"), command(655, "on()"))
    assert [fault.message for fault in project.faults(tmp_path)] == ["script `on()` is never run"]


def test_a_branch_on_the_timer_is_listed(project, tmp_path):
    project.page(command(111, 3, 30, 0))
    assert [fault.message for fault in project.faults(tmp_path)] == ["a branch on the timer is never taken"]
