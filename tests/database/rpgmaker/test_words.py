from tests.database.project_builder import say
from tui_battle.database.model.terms import MESSAGES


def test_messages_of_both_dialects_come_to_the_same_form(project, mz_project, tmp_path):
    project.add("Skills", message1=" casts %1!", message2="%1 roars.")
    project.add("States", message1=" dozes.", message4=" wakes.")
    mz_project.add("Skills", message1="%1 casts %2!", message2="%2 roars.")
    mz_project.add("States", message1="%1 dozes.", message4="%1 wakes.")
    for database in (project.read(tmp_path), mz_project.read(tmp_path)):
        state = database.states["3"]
        assert database.skills["3"].message == "%1 casts %2!\n%2 roars."
        assert database.skills["2"].message == ""
        assert (state.on_actor, state.on_enemy, state.on_removal) == ("%1 dozes.", "", "%1 wakes.")


def test_the_projects_terms_replace_ours_unless_they_are_null(project, tmp_path):
    project.system["currencyUnit"] = "écus"
    project.system["terms"] = {
        "basic": ["Niveau", "Nv", "Points de vie", "PV", "魔力", "魔"],
        "commands": ["Combat", None],
        "params": ["PV max"],
        "messages": {"actorNoHit": "Raté !", "emerge": "", "victory": None, "file": "Fichier"},
    }
    terms = project.read(tmp_path).terms
    words = [terms.word(key) for key in ("level", "hp", "mp", "tp", "fight", "escape", "mhp", "gold")]
    assert words == ["Niveau", "PV", "魔力", "TP", "Combat", "Escape", "PV max", "écus"]
    assert terms.messages == {"actor_no_hit": "Raté !", "emerge": ""}
    assert terms.message("victory") == MESSAGES["victory"]


def test_text_loses_control_characters_and_nothing_else(project, tmp_path):
    project.row("Enemies")["name"] = "[b]Imp\x1b[2J\x9b\u202e\n[/"
    project.page(*say("\\C[2]やあ\u3000\x07!\nBye"))
    database = project.read(tmp_path)
    assert database.enemies["1"].name == "[b]Imp[2J [/"
    assert database.troops["1"].pages[0].steps[0].text == "\\C[2]やあ\u3000!\nBye"


def test_an_endless_name_is_cut_short(project, tmp_path):
    project.row("Enemies")["name"] = "x" * 500_000
    assert project.read(tmp_path).enemies["1"].name == "x" * 200
