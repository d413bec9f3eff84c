import codecs
import json
import os
import random

import msgspec
import pytest

from tests.database.project_builder import action, block, command, damage, effect, say, trait
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database import folders
from tui_battle.database.faults import ContentError
from tui_battle.database.rpgmaker.files import find_project
from tui_battle.database.rpgmaker.reader import read_project


def content(root):
    database = read_project(find_project(root)).database
    return msgspec.to_builtins(database) | {"art": None, "audio": None}


def refusal(root):
    with pytest.raises(ContentError) as caught:
        content(root)
    (fault,) = caught.value.faults
    return str(fault)


@pytest.mark.parametrize("given", ["", "www", "www/data", "Game.rpgproject", ".."])
def test_a_project_is_found_from_any_of_its_folders(project, tmp_path, given):
    root = tmp_path / "私の game"
    project.write(root / "www")
    (root / "Game.rpgproject").touch()
    assert find_project(root / given) == root / "www" / "data"


def test_what_is_not_exactly_one_project_is_not_found(project, tmp_path):
    assert find_project(tmp_path) is None
    assert find_project(tmp_path / "nowhere") is None
    project.write(tmp_path / "one")
    project.write(tmp_path / "two")
    assert find_project(tmp_path) is None


def test_a_link_beside_a_project_is_not_searched(project, tmp_path):
    project.write(tmp_path / "elsewhere")
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "link").symlink_to(tmp_path / "elsewhere")
    assert find_project(tmp_path / "games") is None


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
    ],
    ids=["byte-order mark", "UTF-16", "CRLF and escapes"],
)
def test_files_read_the_same_however_they_were_saved_and_named(project, tmp_path, save):
    project.row("Actors")["name"] = "Zoë 勇者"
    folder = tmp_path / "odd" / "Data"
    folder.mkdir(parents=True)
    for name, data in project.files().items():
        (folder / name.upper()).write_bytes(save(data.decode()))
    assert content(tmp_path / "odd") == content(project.write(tmp_path / "clean"))


def test_a_data_folder_of_another_name_is_the_whole_project(project, tmp_path):
    (project.write(tmp_path) / "data").rename(tmp_path / "copy")
    assert read_project(find_project(tmp_path / "copy")).database.art.root == str(tmp_path / "copy")


def test_reading_changes_nothing_and_ignores_what_battles_do_not_need(project, tmp_path):
    project.write(tmp_path)
    (tmp_path / "data" / "Map001.json").write_text("not JSON")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert content(tmp_path)["troops"]
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "damaged"),
        (b'[null,{"name":"cut', "damaged"),
        (b'{"name":"x"}', "Expected `array`"),
        (b'[null,{"name":"x","damage":{},"mpCost":"lots"}]', "$[1].mpCost"),
        (b'[null,{"name":"x","damage":{},"speed":1e300}]', "$[1].speed"),
        (b'[null,{"name":"x","damage":{},"successRate":"nan"}]', "$[1].successRate"),
        (b'[null,{"name":"x","damage":{},"repeats":1001}]', "<= 1000"),
        ('[null,{"name":"é","damage":{}}]'.encode("cp1252"), "UTF-8"),
        (b'[{"note":' + b"[" * 3_000_000, "nested"),
        (b"[" + b"null," * 100_001 + b"null]", "100000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gets_one_message_with_its_name_and_the_cause(project, tmp_path, data, cause):
    (project.write(tmp_path) / "data" / "Skills.json").write_bytes(data)
    message = refusal(tmp_path)
    assert "Skills.json" in message
    assert cause in message


def test_every_damaged_file_is_named_at_once(project, tmp_path):
    project.write(tmp_path)
    for name in "System", "Items", "Animations":
        (tmp_path / "data" / f"{name}.json").write_text("[")
    with pytest.raises(ContentError, match=r"(?s)System\.json.*Items\.json.*Animations\.json"):
        content(tmp_path)


def test_a_damaged_optional_file_is_passed_over_and_listed(project, tmp_path):
    (project.write(tmp_path) / "data" / "Animations.json").write_text("[null,")
    (fault,) = project.faults(tmp_path)
    assert "Animations.json: is damaged" in str(fault)


def test_half_an_emoji_is_read_and_a_whole_one_is_kept(project, tmp_path):
    project.row("Actors")["name"] = "\ud83d \U0001f600 \\ud83d \ude00"
    actors = json.dumps(project.tables.pop("Actors"))
    (project.write(tmp_path) / "data" / "Actors.json").write_text(actors)
    assert content(tmp_path)["actors"]["1"]["name"] == "\ufffd \U0001f600 \\ud83d \ufffd"


def test_fractions_and_nulls_are_read_as_the_engine_reads_them(project, tmp_path):
    project.row("Enemies").update(params=[99.5, None, 10.4, 1, 1, 1, 1, 1], gold=None, name=None)
    project.row("Enemies")["traits"].append(trait(21, 2, 2))
    project.row("Skills").update(description=None, speed=1.5)
    database = project.read(tmp_path)
    (foe,) = Battle(database, make_setup(database, "1")).state.foes
    assert (foe.hp, foe.mp, foe.stats.atk, foe.name) == (100, 0, 21, "Enemy 1")


def test_a_missing_file_is_named(project, tmp_path):
    (project.write(tmp_path) / "data" / "System.json").unlink()
    assert "System.json: is missing" in refusal(tmp_path)


def test_a_folder_in_place_of_a_file_is_named(project, tmp_path):
    (project.write(tmp_path) / "data" / "Items.json").unlink()
    (tmp_path / "data" / "Items.json").mkdir()
    assert "Items.json: is not an ordinary file" in refusal(tmp_path)


def test_a_file_past_the_size_limit_is_refused_unread(project, tmp_path):
    os.truncate(project.write(tmp_path) / "data" / "Items.json", folders.MAX_FILE_MEGABYTES * 2**20 + 1)
    assert "Items.json: is larger than the limit of 64 MB" in refusal(tmp_path)


@pytest.mark.parametrize("linked", ["data/Enemies.json", "data"])
def test_a_link_out_of_the_project_is_refused(project, tmp_path, linked):
    entry = project.write(tmp_path / "game") / linked
    entry.symlink_to(entry.rename(tmp_path / "outside"))
    assert "outside the project" in refusal(tmp_path / "game")


def test_a_link_within_the_project_is_followed(project, tmp_path):
    entry = project.write(tmp_path) / "data" / "Enemies.json"
    entry.symlink_to(entry.rename(tmp_path / "kept.json"))
    assert content(tmp_path)["enemies"]


def test_a_link_to_itself_is_named(project, tmp_path):
    entry = project.write(tmp_path) / "data" / "Enemies.json"
    entry.unlink()
    entry.symlink_to(entry)
    assert "Enemies.json" in refusal(tmp_path)


def test_enabled_plugins_are_counted_without_running_their_list(project, tmp_path):
    assert project.read(tmp_path).system.plugins == 0
    plugins = [
        {"name": "One", "status": True, "parameters": {"status": "true", "inner": '{"status":true}'}},
        {"name": "Two", "status": False},
        {"name": "Three", "status": True},
    ]
    (tmp_path / "JS").mkdir()
    (tmp_path / "JS" / "Plugins.js").write_text(f"// Generated.\nvar $plugins =\n{json.dumps(plugins)};\n")
    assert project.read(tmp_path).system.plugins == 2


ODD_VALUES = [None, True, -1, 0, 1, 2, 7, 0.5, 1e300, 2**53, 10**40, "", "3", "\x1b[2J", [], [[]], [1], {}]
COMMAND_CODES = [*range(101, 130), 223, 224, 225, 230, *range(311, 358), 401, 402, 403, 411, 413]


def slots(value):
    """Every (container, key) in a JSON value, but for the middle of long lists."""
    keys = value if isinstance(value, dict) else range(min(len(value), 9)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def opens_or_is_refused(root):
    try:
        reading = read_project(root / "data")
    except ContentError as error:
        (fault,) = error.faults
        assert fault.file.endswith(".json")
        return False
    assert b"\\u001b" not in msgspec.json.encode(reading.database)
    assert all("\x1b" not in str(fault) for fault in reading.faults())
    return True


def test_any_damage_gives_a_database_or_one_message(project, tmp_path):
    project.add(
        "Items", damage=damage("5", kind=3), effects=[effect(44, 1), effect(42, 1, 3), effect(31, 2, 3)]
    )
    project.add("Weapons", traits=[trait(55, 1), trait(32, 2, 1)])
    project.add("CommonEvents", list=[command(111, 0, 1, 0), *block(*say("Hm.")), command(412)])
    project.row("Enemies").update(actions=[action(1, 1, 2, 3)], dropItems=[{"kind": 2, "dataId": 1}])
    project.system["testBattlers"] = [{"actorId": 1, "level": 3, "equips": [1]}]
    project.page(command(117, 1), turnValid=True, enemyValid=True, enemyIndex=0, actorValid=True, actorId=1)
    originals = project.files()
    project.write(tmp_path)
    dice, results = random.Random(1), []
    for _ in range(300):
        name = dice.choice(sorted(originals))
        data, cut = originals[name], dice.randrange(len(originals[name]))
        if dice.random() < 0.2:
            data = data[:cut] + dice.randbytes(1) + data[cut + dice.choice((0, 1, 9999)) :]
        else:
            document = json.loads(data)
            container, key = dice.choice(list(slots(document)))
            container[key] = dice.choice(ODD_VALUES)
            data = json.dumps(document).encode()
        (tmp_path / "data" / name).write_bytes(data)
        results.append(opens_or_is_refused(tmp_path))
        (tmp_path / "data" / name).write_bytes(originals[name])
    assert 50 < sum(results) < 250


def test_any_list_of_commands_gives_steps_or_one_message(project, tmp_path):
    dice, results = random.Random(2), []
    for _ in range(150):
        values = [*range(-2, 13), *[0, 1] * 10, None, *dice.sample(ODD_VALUES, 1)]
        project.row("Troops")["pages"].clear()
        project.page(
            *(
                command(code, *dice.choices(values, k=dice.randrange(8)), indent=dice.randrange(3))
                for code in dice.choices(COMMAND_CODES, k=12)
            )
        )
        results.append(opens_or_is_refused(project.write(tmp_path)))
    assert any(results)
    assert not all(results)
