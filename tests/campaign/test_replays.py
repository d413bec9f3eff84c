import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.lab.rats import RATS, matchup, rats
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command
from tui_battle.campaign.storage import replays
from tui_battle.database.faults import ContentError
from tui_battle.files import path_from_text

SAMPLE = Path(__file__).parent / "replays" / "version_1.json"


@pytest.fixture(scope="module")
def replay():
    return replays.record(str(RATS), matchup("rat", policy="random").attempt(3)[0])


def test_a_replay_survives_its_file_and_plays_out_the_same(replay, tmp_path):
    replays.write_replay(tmp_path / "rat.json", replay)
    read = replays.read_replay(tmp_path / "rat.json")

    replays.verify(read, replays.content_for(read))
    assert read == replay


def test_a_replay_of_the_first_version_still_plays_out_the_same():
    sample = replays.read_replay(SAMPLE)
    replays.verify(sample, rats())
    assert sample.ending.outcome == "victory"


def test_a_battle_left_in_mid_action_can_be_recorded():
    battle = Battle(rats(), matchup("rat").setups[0])
    for answer in Command("fight"), Command("attack", target="e0"):
        battle.advance()
        battle.answer(answer)
    battle.update()

    unfinished = replays.record(str(RATS), battle)

    replays.verify(unfinished, rats())
    assert str(unfinished.ending) == "unfinished on turn 1"


def test_a_file_saved_again_by_an_editor_reads_the_same(replay, tmp_path):
    pretty = json.dumps(json.loads(replays.encode(replay)), indent=2).replace("\n", "\r\n")
    (tmp_path / "rat.json").write_bytes(pretty.encode("utf-8-sig"))
    assert replays.read_replay(tmp_path / "rat.json") == replay


def test_other_content_is_refused_and_the_same_content_elsewhere_is_not(replay, tmp_path):
    moved = Path(shutil.copytree(RATS, tmp_path / "moved"))
    replays.verify(replay, replays.content_for(replay, str(moved)))

    (moved / "pack.toml").write_text((RATS / "pack.toml").read_text().replace("mhp = 110", "mhp = 111"))
    with pytest.raises(ContentError, match="does not play out the same"):
        replays.verify(replay, replays.content_for(replay, str(moved)))


def test_content_that_has_gone_is_named(replay, tmp_path):
    with pytest.raises(ContentError, match=r"gone, which is not there.*--pack"):
        replays.content_for(replace(replay, pack=str(tmp_path / "gone")))


def test_a_replay_that_has_been_altered_does_not_verify(replay):
    altered = [
        replace(replay, setup=replace(replay.setup, seed=99)),
        replace(replay, answers=replay.answers[:-2]),
        replace(replay, answers=(*replay.answers, Command("fight"))),
        replace(replay, ending=replace(replay.ending, digest="0")),
    ]
    for each in altered:
        with pytest.raises(ContentError, match="does not play out the same"):
            replays.verify(each, rats())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a replay"),
        (b"\xff\xfe{\x00", "not a replay"),
        (b'{"replay_version": 1}', "missing required field `pack`"),
        (b'{"replay_version": 2}', "version 2"),
        (b'{"x": ' + b"[" * 100_000, "not a replay"),
        (b" " * (replays.MOST_BYTES + 1), "too large"),
    ],
    ids=["empty", "utf-16", "incomplete", "newer", "nested", "large"],
)
def test_a_file_that_is_no_replay_gets_a_message_with_its_name(data, cause, tmp_path):
    (tmp_path / "odd.json").write_bytes(data)
    with pytest.raises(ContentError, match=f"odd.json: .*{cause}"):
        replays.read_replay(tmp_path / "odd.json")


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


ODD_VALUES = st.sampled_from([None, -1, 0, 10**30, 1e308, -0.5, "", "nobody", [], {}, True, [1], {"x": 1}])
SETUP_FIELDS = st.sampled_from(["roll", "max_turns", "enemy_hp", "enemy_damage"])
MEMBER_FIELDS = st.sampled_from(["hp", "exp", "growth", "equips", "states", "class_id", "tp"])


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.data())
def test_a_damaged_replay_verifies_or_gets_a_clear_error(tmp_path_factory, data):
    document = json.loads(SAMPLE.read_text())
    setup = document["setup"]
    holder, key = data.draw(
        st.sampled_from(list(places(setup)) + list(places(document["answers"][:2])))
        | st.tuples(st.just(setup), SETUP_FIELDS)
        | st.tuples(st.just(setup["party"]["members"][0]), MEMBER_FIELDS)
    )
    holder[key] = data.draw(ODD_VALUES)
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(document))
    try:
        replays.verify(replays.read_replay(path), rats())
    except ContentError as error:
        assert "replay" in str(error) and "\n" not in str(error)


def test_a_folder_is_neither_read_nor_written_over(replay, tmp_path):
    with pytest.raises(OSError, match="not a replay"):
        replays.write_replay(tmp_path, replay)
    with pytest.raises(ContentError, match="not a file"):
        replays.read_replay(tmp_path)


@pytest.mark.parametrize(
    "data", [b"[enemies.rat]", b'{"version": 1, "body": {}}', b"# replay_version", b"\x89PNG"]
)
def test_a_replay_is_never_written_over_another_kind_of_file(replay, tmp_path, data):
    (tmp_path / "mine").write_bytes(data)
    (tmp_path / "link.json").symlink_to("mine")

    for name in ("mine", "link.json"):
        with pytest.raises(OSError, match="not a replay"):
            replays.write_replay(tmp_path / name, replay)

    assert (tmp_path / "mine").read_bytes() == data


@pytest.mark.parametrize("data", [b"", b'\xef\xbb\xbf{\r\n  "replay_version": 1}'])
def test_a_replay_replaces_another_or_an_empty_file(replay, tmp_path, data):
    (tmp_path / "r.json").write_bytes(data)
    replays.write_replay(tmp_path / "r.json", replay)
    assert replays.read_replay(tmp_path / "r.json") == replay


def test_a_recording_outlives_an_edit_to_its_pack_and_the_pack_itself(tmp_path):
    pack = shutil.copytree(
        RATS, tmp_path / os.fsdecode(b"\x83Q\x81[" if sys.platform == "linux" else b"rats")
    )
    replays.save_recording(tmp_path / "r.json", str(pack), matchup("rat", policy="random").attempt(3)[0])
    recorded = replays.read_replay(tmp_path / "r.json")
    assert path_from_text(recorded.pack) == str(pack)

    (pack / "pack.toml").write_text((RATS / "pack.toml").read_text().replace("mhp = 110", "mhp = 11"))
    replays.verify(recorded, replays.content_for(recorded))
    shutil.rmtree(pack)
    replays.verify(recorded, replays.content_for(recorded))


def test_a_replay_with_nobody_in_the_party_is_refused(replay, tmp_path):
    nobody = replace(replay.setup, party=replace(replay.setup.party, members=()))
    replays.write_replay(tmp_path / "empty.json", replace(replay, setup=nobody))

    with pytest.raises(ContentError, match="the party is empty"):
        replays.read_replay(tmp_path / "empty.json")
