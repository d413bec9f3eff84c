# ruff: noqa: F811
import re
import shutil
import subprocess

import pytest

from tests.cli.test_sim import lines, run, sim  # noqa: F401
from tests.database.project_builder import ProjectBuilder, action, damage, effect, member
from tests.lab.rats import RATS
from tests.lab.test_runs import SHORT_WALK
from tui_battle.database.contents import within
from tui_battle.database.loading import load
from tui_battle.database.model.tale import Gift
from tui_battle.lab.without import Asset, goods, prizes_giving, without


@pytest.fixture
def project():
    project = ProjectBuilder()
    nova = project.add("Skills", name="Nova", damage=damage("60"))
    project.row("Classes")["learnings"] = [{"level": 1, "skillId": nova}]
    project.row("Enemies").update(actions=[action(nova)], params=[100, 0, 1, 1, 1, 1, 99, 1])
    project.row("Actors")["equips"][0] = project.add("Weapons", name="Sword", params=[0, 0, 2, *[0] * 5])
    project.add("Items", name="Bomb", scope=1, damage=damage("999"), effects=[effect(0)])
    project.add("Troops", name="Other", members=[member(project.add("Enemies", name="Grub"))])
    return project


def test_a_list_that_is_given_twice_means_both(run, project, tmp_path):
    project.add("Items", name="Tonic", effects=[effect(11, 0, 0, 50)])
    options = ["--troop=1", "--troop=2", "--bag=1=2", "--bag=2", "--battles=1", "--json"]
    played = lines(run("sim", project.write(tmp_path), *options))

    assert [line["assumptions"]["bag"] for line in played] == [{"1": 2, "2": 1}] * 2


def test_the_party_does_without_what_is_banned_but_enemies_keep_it(run, project, tmp_path):
    def played(*options):
        (line,) = lines(
            run("sim", project.write(tmp_path), "--troop=1", "--battles=2", "--json", "--detail", *options)
        )
        moves = {(move["party"], move["skill"]) for move in line["detail"]["moves"]}
        return moves, line["assumptions"]

    assert played()[0] >= {(True, "Nova"), (False, "Nova")}
    assert played("--without=3")[0] == {(True, "Attack"), (False, "Nova")}
    assumed = played("--bag=1", "--without=item:1,weapon:1")[1]
    assert (assumed["bag"], assumed["party"][0]["equipment"]) == ({}, [])
    assert assumed["without"] == ["item:1", "weapon:1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--without 1", "say which: skill:1 (Attack) or weapon:1 (Sword)"),
        ("--without item:1", "the party has no item:1 (Bomb)"),
        ("--without 99", "there is no skill, item or equipment"),
        ("--roll 0.5 --seed 2", "no dice are left"),
    ],
)
def test_an_option_that_is_unclear_or_idle_is_refused(sim, project, tmp_path, options, message):
    status, _, said = sim(options, project.write(tmp_path))

    assert status == 2 and message in said


def test_a_run_never_starts_with_finds_or_buys_banned_goods(run):
    database = load(str(SHORT_WALK))
    bans = tuple(goods(database, key) for key in (*database.items, *database.equipment))
    tale = without(database, bans).tale
    skill = next(iter(database.classes.values())).learns

    assert database.tale.bag and not tale.bag and not any(act.supplies for act in tale.acts.values())
    assert all(count < 0 for gift in within(tale, Gift) for count in gift.items.values())
    assert "sword" in prizes_giving(database, bans) and not prizes_giving(
        database, (Asset("skills", "guard"),)
    )
    typed = ",".join([*(ban.typed for ban in bans), *(f"skill:{key}" for key in skill)])
    (line,) = lines(run("sim", SHORT_WALK, "--runs=2", "--jobs=1", "--json", "--without", typed))
    assert line["runs"] == 2 and not line["assumptions"]["bag"]


@pytest.fixture
def commit(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def commit():
        for arguments in ("init", "add .", "-c user.name=A -c user.email=a@example.org commit -m Save"):
            subprocess.run(["git", "-C", tmp_path, *arguments.split()], check=True, capture_output=True)

    return commit


def test_against_a_revision_names_the_fields_and_shows_only_what_moved(sim, project, commit, tmp_path):
    folder = project.write(tmp_path / "game" / "www").parent
    commit()
    project.row("Enemies", 2)["params"][0] = 300
    project.write(folder / "www")

    report = sim("--battles 10 --against HEAD", folder)[1]
    first, second = lines(sim("--battles 10 --against HEAD --json", folder))

    assert "enemy 2 (Grub): stats.mhp 100 -> 300" in report
    assert "2 Other" in report and "1 One Mudling" not in report
    assert (first["moved"], second["moved"]) == (False, True)
    assert first["edits"] == [{"entry": "enemy 2 (Grub)", "field": "stats.mhp", "from": 100, "to": 300}]


def test_against_a_revision_whose_engine_was_edited_compares_nothing(sim, project, commit, tmp_path):
    folder = project.write(tmp_path / "game")
    (folder / "js").mkdir(exist_ok=True)
    (folder / "js" / "rpg_objects.js").write_text("Game_Action.prototype.apply = f;")
    commit()
    (folder / "js" / "rpg_objects.js").unlink()

    assert lines(sim("--battles 4 --against HEAD --json", folder))[0]["beyond_noise"] is None


def test_against_a_revision_of_a_pack(sim, commit, tmp_path):
    pack = shutil.copytree(RATS, tmp_path / "rats")
    commit()
    text = (pack / "pack.toml").read_text()
    (pack / "pack.toml").write_text(text.replace("[enemies]\n", "[enemies]\nflea.stats.mhp = 1\n"))

    report = sim("--troop rat --battles 5 --against HEAD", pack)[1]

    assert "Changed\n  enemy flea (Flea) added\n\nNo fight moved" in report
    for revision in ("HEAD~5", "--help"):
        status, _, message = sim(f"--against={revision}", pack)
        assert status == 1 and "no such revision" in message


def test_a_copy_in_a_folder_of_another_name_has_no_edits(run, tmp_path):
    run("new", tmp_path / "veg")
    for file in (tmp_path / "veg").glob("*.toml"):
        file.write_text(re.sub(r"(?m)^title = .*", "", file.read_text(encoding="utf-8")), encoding="utf-8")
    shutil.copytree(tmp_path / "veg", tmp_path / "veg-before")

    played = run("sim", tmp_path / "veg", "--against", tmp_path / "veg-before", "--battles=1", "--json")
    assert [line["edits"] for line in lines(played)] == [[], []]
