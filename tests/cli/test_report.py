# ruff: noqa: F811
import re
import shlex
from html.parser import HTMLParser

import pytest

from tests.cli.test_sim import lines, run  # noqa: F401
from tests.cli.test_withholding import RULE_PLUGIN, enable
from tests.database.project_builder import ProjectBuilder, action, command, damage, door, fight, member, say
from tests.lab.rats import RATS
from tests.lab.test_runs import SHORT_WALK
from tui_battle import shell

MARKUP = "</title><img src=x>[/b]$(rm)"


@pytest.fixture
def project():
    """Troop 1 roams the first map. The second has a dragon, a squire, a hydra and a rival."""
    project = ProjectBuilder()
    project.system["gameTitle"] = MARKUP
    nova = project.add("Skills", name="Nova", damage=damage("400"), mpCost=10)
    poke = project.add("Skills", name="Poke", damage=damage("1"), mpCost=1)
    project.row("Classes")["learnings"] = [{"level": 1, "skillId": skill} for skill in (nova, poke)]
    project.row("Enemies").update(params=[1000, 10, 30, 10, 10, 10, 99, 10], exp=0)
    for name, hp, attack in ((MARKUP, 9000, 90), ("Squire", 10, 1), ("Hydra", 800, 15), ("Rival", 9000, 90)):
        moves = [action(1), action(nova)]
        enemy = project.add("Enemies", name=name, params=[hp, 0, attack, *[10] * 5], actions=moves, exp=0)
        project.add("Troops", name=name, members=[member(enemy)])
    project.page(*say("No condition"), troop=4, turnValid=False)
    project.page(command(336, 0, 2), troop=4, turnValid=True, turnA=50)
    project.add("Troops", name="Forgotten")
    for price, attack in ((900, 5), (800, 6)):
        project.add("Weapons", name=f"Blade {price}", params=[0, 0, attack, *[0] * 5], price=price)
    shop = [command(302, 1, 1, 0, 0), command(605, 1, 2, 0, 0), command(314, 0, 0)]
    project.map(shop, [door(2)], name=MARKUP, encounters=[1], width=50, height=50)
    project.map([fight(2), fight(3), fight(4), fight(5, can_lose=True)])
    return project


@pytest.fixture
def report(run, project, tmp_path):
    folder = tmp_path / "my game"
    return lambda *options: run("report", project.write(folder), "--jobs", 1, "--battles", 6, *options)


def test_it_finds_each_kind_of_fault_and_leads_with_the_worst(report):
    (game,) = lines(report("--json"))
    found = {(each["kind"], each["troop"]): each["text"] for each in game["findings"]}

    assert (game["findings"][0]["kind"], game["findings"][0]["troop"]) == ("spike", 2)
    assert [each["verdict"] for each in game["troops"]] == ["spike", "spike", "walkover", None, None, None]
    assert [len(each["places"]) for each in game["troops"]] == [1, 1, 1, 1, 1, 0]
    assert "lasts 1 encounter, but about 5" in found["attrition", None]
    assert "Nova decides" in found["wins_alone", 1]
    assert "Poke" in found["never_used", None] and "Blade 900" in found["outclassed", None]
    assert "page 2" in found["page", 4] and "enemy 2" in found["phase", 4]
    assert "Nova (it costs 10 MP of 0)" in found["enemy_move", 4]
    assert (game["troops"][3]["hits_to_kill"], game["troops"][3]["hits_to_fall"]) == (2, 10)


def test_a_guessed_party_that_loses_most_fights_is_doubted_before_any_enemy_is(project, report, tmp_path):
    dragons = [project.add("Troops", name="Dragon", members=[member(2)]) for _ in range(4)]
    project.maps["Map002"]["events"][1]["pages"][0]["list"][:0] = map(fight, dragons)

    first, *rest = lines(report("--json", "--save-chapters"))[0]["findings"]

    assert first["kind"] == "bad_guess" and "5 of 8 troops" in first["text"]
    assert not any(each["mend"] or each["kind"] == "outclassed" for each in rest)

    file = tmp_path / "my game" / "tui-battle.toml"
    file.write_text(file.read_text().replace("guess = true", ""))
    assert lines(report("--json"))[0]["findings"][0]["mend"]


def test_an_act_is_headed_by_all_the_levels_at_which_its_troops_are_fought(run, tmp_path):
    run("new", tmp_path / "veg")
    (tmp_path / "veg" / "tale.toml").write_text(
        'tale.title = "Veg"\ntale.acts.a = { name = "A", early = ["two_turnips"], bosses = ["old_beet"] }'
    )

    assert "Lv 1-3" in run("report", tmp_path / "veg", "--battles", 1, "--jobs", 1)[1]


def test_every_command_that_it_suggests_runs_and_shows_the_same_figures(report, run):
    (game,) = lines(report("--json"))
    spike = game["findings"][0]

    assert {run(*shlex.split(each["command"])[1:])[0] for each in game["findings"]} == {0}
    assert lines(run(*shlex.split(spike["command"])[1:], "--json"))[0]["outcomes"] == {"defeat": 6}
    assert spike["mend"].startswith("tui-battle tune")


def test_on_windows_its_commands_are_quoted_for_that_shell(report, monkeypatch, tmp_path):
    monkeypatch.setattr(shell.quoted, "__defaults__", ("win32",))
    (game,) = lines(report("--json", "--chapter", 1))

    assert {each["command"].split('"')[1] for each in game["findings"]} == {str(tmp_path / "my game")}


def test_a_fight_without_something_stops_once_it_is_won_too_often_to_be_a_finding(project, report):
    project.row("Actors")["equips"][0] = 1
    (game,) = lines(report("--json"))

    assert {each["battles"] for each in game["without"] if each["win_rate"] == 1} == {3}
    assert {each["battles"] for each in game["without"] if each["win_rate"] == 0} == {6}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_text_stays_text_and_the_page_fetches_nothing(report, tmp_path):
    status, printed, _ = report("--html", tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    page = Page(text)

    assert status == 0 and printed.startswith(MARKUP) and "▲" in printed
    assert {"svg", "table"} <= page.tags and "img" not in page.tags and MARKUP in page.text
    assert all(address.startswith("#") for address in page.addresses) and not re.search(
        r"url\(|@import", text
    )
    assert [path.name for path in (tmp_path / "my game").iterdir()] == ["data"]


def test_the_page_replaces_only_an_earlier_page(report, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html>the game itself")

    assert report("--html", tmp_path / "index.html")[:2] == (1, "")
    assert [report("--html", tmp_path / "page.html")[0] for _ in range(2)] == [0, 0]


def test_withheld_figures_stay_withheld_everywhere(report, tmp_path):
    enable(tmp_path / "my game", Combo=RULE_PLUGIN)

    (game,) = lines(report("--json"))
    printed = report("--html", tmp_path / "page.html")[1]
    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))

    assert {each[key] for each in game["troops"] for key in ("good", "careless", "cost", "verdict")} == {None}
    assert {each["kind"] for each in game["findings"]} <= {"outclassed", "never_met"} and not game["without"]
    assert game["stretches"][0]["good"] is None and game["troops"][0]["places"]
    assert "%" not in printed and "svg" not in page.tags and "Combo redefines" in page.text
    assert lines(report("--json", "--stock"))[0]["troops"][1]["win_rate"] == 0


def test_a_guessed_switch_vouches_for_nothing_until_the_author_confirms_it(project, report, run, tmp_path):
    def rate():
        return lines(run("sim", folder, "--chapter", 1, "--troop", 3, "--battles", 2, "--json"))[0][
            "win_rate"
        ]

    folder = tmp_path / "my game"
    project.page(command(311, 0, 0, 1, 0, 9999, True), troop=3, switchValid=True, switchId=2)
    report("--save-chapters")
    assert rate() is None and report("--save-chapters")[0] == 2

    file = folder / "tui-battle.toml"
    file.write_text(file.read_text().replace("guess = true", "").replace("2 = false", "2 = true"))
    assert rate() == 0


def test_a_tales_chapters_are_its_acts_and_a_plain_pack_has_none(run):
    (tale,), (pack,) = (
        lines(run("report", each, "--json", "--battles", 2, "--jobs", 1)) for each in (SHORT_WALK, RATS)
    )
    first = tale["chapters"][0]

    fought = lines(run("sim", SHORT_WALK, "--chapter", first["chapter"], "--battles", 1, "--json"))

    assert [line["troop"] for line in fought] == first["troops"] and tale["troops"][0]["places"]
    assert [each["verdict"] for each in pack["troops"]][2:] == ["spike", "stall"] and not pack["chapters"]
    assert run("sim", RATS, "--chapter", 1)[0] == 2
