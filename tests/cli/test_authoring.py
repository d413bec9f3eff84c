import json

import pytest
from typer.testing import CliRunner

from tests.database.packs.shelves import write
from tests.database.project_builder import ProjectBuilder, damage
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.roster import make_setup
from tui_battle.cli.commands import app
from tui_battle.database.loading import load
from tui_battle.database.packs.templates import templates


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def folder(tmp_path):
    run("new", tmp_path / "garden")
    return tmp_path / "garden"


@pytest.mark.parametrize("rules", templates())
def test_a_new_pack_has_no_faults(tmp_path, rules):
    assert run("new", tmp_path / "a" / "b", "--rules", rules).exit_code == 0

    checked = run("check", tmp_path / "a" / "b")
    assert checked.stdout.startswith("No faults"), checked.stdout
    assert checked.exit_code == 0
    assert load(str(tmp_path / "a" / "b")).system.rules == rules


def test_a_new_pack_points_editors_at_the_schema(folder):
    assert (folder / "pack.toml").read_text(encoding="utf-8").startswith("#:schema ./pack.schema.json\n")
    assert json.loads((folder / "pack.schema.json").read_bytes()) == json.loads(run("schema").stdout)


def test_new_writes_nothing_into_a_folder_that_is_in_use(tmp_path):
    write(tmp_path, {"pack.toml": "# mine"})

    result = run("new", tmp_path)

    assert (result.exit_code, result.exception.strerror) == (1, "is not empty; name a new or empty folder")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("pack.toml", b"# mine")]


def test_new_refuses_an_unknown_rule_set_as_bad_usage(tmp_path):
    assert run("new", tmp_path / "x", "--rules", "trio").exit_code == 2
    assert not (tmp_path / "x").exists()


def test_list_gives_scripts_an_object_of_lists(folder):
    listed = json.loads(run("list", folder, "--json").stdout)

    assert " ".join(listed) == "troops enemies actors skills items equipment states events kits"
    assert all({"id", "name"} <= entry.keys() for table in listed.values() for entry in table)
    beet = {"id": "old_beet", "name": "Old Beet", "boss": True, "sprite": "old_beet"}
    assert beet | {"poses": [], "motion": ""} in listed["enemies"]
    assert {skill["id"]: skill["motion"] for skill in listed["skills"]}["attack"] == "strike"


def test_list_lines_up_wide_names_and_leaves_markup_alone(folder):
    write(folder, {"a.toml": 'enemies.aa.name = "竜王"\nenemies.bb.name = "[b]I"'})

    lines = run("list", folder).stdout.splitlines()
    wide, narrow = (next(line for line in lines if name in line) for name in ("竜王", "[b]I"))

    assert wide.index("0 HP") + 2 == narrow.index("0 HP")


def test_check_prints_a_fault_a_line_and_fails(folder):
    write(folder, {"a.toml": 'skills.jab = { targte = "user", animation = "fier" }'})

    result = run("check", folder)

    assert result.stdout.splitlines() == [
        f"{folder / 'a.toml'}: skills.jab: targte: unknown field; did you mean 'target'?",
        f"{folder / 'a.toml'}: skills.jab: animation: no animation is called 'fier'; did you mean 'fire'?",
    ]
    assert (result.exit_code, result.stderr) == (1, "2 faults.\n")


def test_check_reports_a_file_that_cannot_be_parsed(folder):
    write(folder, {"a.toml": "[skills"})

    result = run("check", folder)

    assert "a.toml: is not valid TOML" in result.stdout
    assert result.exit_code == 1


def test_check_lists_what_a_project_has_that_we_cannot_follow_and_counts_its_plugins_once(tmp_path):
    project = ProjectBuilder()
    project.add("Skills", name="Hex", damage=damage("a.mojo * 2"))
    root = project.write(tmp_path)
    write(
        root,
        {"js/plugins.js": 'var $plugins = [\n{"name":"A","status":true},\n{"name":"B","status":true}\n];'},
    )

    result = run("check", root)

    assert "(Hex): formula: unknown property 'mojo'" in result.stdout
    assert result.output.count("2 plugins enabled") == 1
    assert result.exit_code == 1


@pytest.mark.parametrize("rules", templates())
def test_every_battle_of_a_new_pack_can_be_won(tmp_path, rules):
    run("new", tmp_path, "--rules", rules)
    database = load(str(tmp_path))

    for troop in database.troops:
        assert any(random_play(database, troop, seed) == "victory" for seed in range(40)), troop


def random_play(database, troop, seed):
    battle = Battle(database, make_setup(database, troop, seed=seed), reporting=False)
    player = make_player("random", seed)
    battle.advance()
    while not battle.over:
        battle.answer(player.decide(battle))
        battle.advance()
    return battle.outcome


@pytest.mark.parametrize("command", [["sim"], ["play", "--plain", "--troop", "pond"]])
def test_a_pack_with_no_actors_says_so_rather_than_fighting(tmp_path, command):
    write(tmp_path, {"a.toml": 'enemies.newt.stats.mhp = 3\ntroops.pond.members = ["newt"]'})

    result = run(*command, tmp_path)

    assert "no actors" in result.output + str(result.exception)
    assert result.exit_code == 1
