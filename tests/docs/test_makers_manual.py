import re
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tui_battle
from tests.docs.reference import DOCS, PAGE, up_to_date_page
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol.events import Transformed
from tui_battle.battle.roster import make_setup
from tui_battle.cli.commands import app
from tui_battle.database.checks import check
from tui_battle.database.checks.loose_ends import loose_ends
from tui_battle.database.model.tags import BattlerTag, MoveTag, TroopTag
from tui_battle.database.packs.built_in import content_root
from tui_battle.database.packs.reader import read_pack
from tui_battle.database.packs.schema import pack_schema
from tui_battle.database.packs.templates import write_pack
from tui_battle.lab.matchup import events_of

TUTORIAL = DOCS / "making-a-pack.md"
REFERENCE = PAGE.read_text(encoding="utf-8")
TAG_READS = re.compile(
    r"""["'](\w+)["']\ (?:not\ )?in\ [\w.\[\]]*tags\b
      | (?:party\.has\(|hasTag\(|tagged\(|^tag\ =\ )"(\w+)" """,
    re.VERBOSE | re.MULTILINE,
)


def examples(page):
    """Each block of TOML, and the rule set that its fence names."""
    blocks = re.findall(
        r"^```toml ?(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )
    return [(rules or "classic", text) for rules, text in blocks]


def new_pack(folder, rules, texts):
    write_pack(folder, rules)
    for number, text in enumerate(texts):
        (folder / f"example{number}.toml").write_text(text, encoding="utf-8")
    return folder


def test_the_reference_says_what_the_records_do():
    assert up_to_date_page() == REFERENCE, "run python -m tests.docs.reference"


def test_every_field_is_in_the_reference_and_every_optional_one_has_a_meaning():
    for name, definition in pack_schema()["definitions"].items():
        record = definition.get("anyOf", [definition])[-1]
        for field, schema in record["properties"].items() if name != "effects.Unsupported" else ():
            assert f"`{schema.get('const', field)}`" in REFERENCE, (name, field)
            assert "description" in schema or field in record.get("required", ()), (name, field)


def test_every_tag_that_the_rules_read_is_in_the_reference():
    sources = [*Path(tui_battle.__file__).parent.rglob("*.py"), *content_root().glob("common/rules/*.toml")]
    read = {
        "".join(found) for path in sources for found in TAG_READS.findall(path.read_text(encoding="utf-8"))
    }
    read |= {*MoveTag, *BattlerTag, *TroopTag} - {MoveTag.SKILL, MoveTag.RELAY}
    section = REFERENCE.partition("\n## Tags\n")[2].partition("\n## ")[0]

    assert {"pierce", "spiked_top", "double_gold"} <= read
    assert read - set(re.findall(r"`(\w+)`", section)) == set()


@pytest.mark.parametrize("rules", ["classic", "duo", "relay"])
def test_the_examples_of_the_reference_load_and_their_battles_end(tmp_path, rules):
    texts = [text for fence, text in examples(PAGE) if fence == rules]
    reading = read_pack(new_pack(tmp_path, rules, texts), tmp_path)

    assert texts
    assert [*reading.findings.faults, *loose_ends(reading)] == []
    for troop in reading.database.troops:
        battle = Battle(reading.database, make_setup(reading.database, troop, seed=1), reporting=False)
        play_out(battle, make_player("attack"))
        assert battle.outcome in ("victory", "defeat"), troop


def test_the_toml_on_every_other_page_can_be_read():
    for page in DOCS.glob("*.md"):
        assert all(tomllib.loads(text) for _, text in examples(page)), page


def wasps(hp):
    texts = (text for fence, text in examples(TUTORIAL) if fence == "classic")
    return [text.replace("mhp = 70", f"mhp = {hp}") for text in texts]


def test_the_tutorials_wasps_are_sound_and_give_the_figures_that_it_shows(tmp_path):
    before, after = (str(new_pack(tmp_path / str(hp), "classic", wasps(hp))) for hp in (70, 55))

    result = CliRunner().invoke(app, ["sim", after, "--troop", "wasps", "--against", before, "--jobs", "1"])

    assert check(before).faults == []
    assert re.findall(r"(?m)^wasps .*", result.output)[0].strip() in TUTORIAL.read_text(encoding="utf-8")


def test_the_guides_tale_is_sound_and_can_be_finished(tmp_path):
    tale = [text for _, text in examples(DOCS / "tales.md")]
    folder = str(new_pack(tmp_path, "classic", [*wasps(55), *tale]))

    assert CliRunner().invoke(app, ["check", folder]).exit_code == 0
    options = ["--runs", "5", "--rung", "1", "--jobs", "1", "--expect", "0.1..1"]
    assert CliRunner().invoke(app, ["sim", folder, *options]).exit_code == 0


def recipe(fence):
    return dict(examples(TUTORIAL))[fence]


BLOW = """
[[system.triggers]]
on = "{moment}"
when = "a.isActor()"
effects = [{{ do = "gain", on = "troop", amount = -9999 }}]
"""


@pytest.mark.parametrize("moment", ["acted", "turn_end"])
@pytest.mark.parametrize("rules", ["classic", "duo", "relay"])
def test_no_blow_is_big_enough_to_skip_a_phase_of_the_guides_boss(tmp_path, rules, moment):
    boss = re.sub(r"atk = \d+", "atk = 0", recipe("boss"))
    reading = read_pack(new_pack(tmp_path, rules, [boss, BLOW.format(moment=moment)]), tmp_path)
    battle = Battle(reading.database, make_setup(reading.database, "marrow"))

    changes = [
        each.old_name for each in events_of(battle, make_player("attack")) if isinstance(each, Transformed)
    ]

    assert [*reading.findings.faults, *loose_ends(reading)] == []
    assert (changes, battle.outcome) == (["Marrow", "Marrow Split"], "victory") and battle.turn <= 4


@pytest.mark.parametrize("rules", ["classic", "duo"])
def test_a_flurry_of_hits_ends_only_one_phase_a_turn(tmp_path, rules):
    boss = re.sub(r"atk = \d+", "atk = 0", recipe("boss"))
    flurry = "skills.flurry = { damage = 9999, repeats = 9 }"
    titan = 'classes.titan.stats.mhp = 99\nactors.titan.attack = "flurry"'
    database = read_pack(new_pack(tmp_path, rules, [boss, flurry, titan]), tmp_path).database
    battle = Battle(database, make_setup(database, "marrow", actors=["titan"]))

    play_out(battle, make_player("attack"))

    assert (battle.outcome, battle.turn) == ("victory", 3)
