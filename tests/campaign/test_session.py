import codecs
import errno
import json
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.campaign.walking import PACK, Walker, short_walk
from tui_battle import files
from tui_battle.battle.protocol.requests import IllegalAnswerError, Target
from tui_battle.campaign import record_pages
from tui_battle.campaign.session import RunInProgressError, Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import records, replays, writer
from tui_battle.campaign.storage.save_file import (
    MOST_BYTES,
    DamagedError,
    NewerError,
    decode_body,
    encode_body,
    read_body,
)
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.campaign.storage.saves import Save, saved_runs
from tui_battle.database.model.effects import Timer
from tui_battle.database.model.records import Page

SAMPLES = Path(__file__).parent / "saves"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(files.platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return folder_of(PACK)


def opened(database=None):
    return Session(database or short_walk(), PACK)


def played_to_mid_battle():
    with opened() as session:
        session.begin(Start(7))
        walker = Walker(session)
        walker.until(lambda: session.run.state.path and walker.battle and walker.battle.turn == 1)
    return session.run.state, walker.battle.answers


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}


def test_a_run_that_is_closed_and_reopened_at_every_decision_ends_as_one_played_straight_through():
    with opened() as session:
        session.begin(Start(7))
        straight = Walker(session).finish()
        session.begin(Start(7))

    while not session.run.over:
        with opened() as session:
            Walker(session).decide()

    assert session.run.state == straight


def test_a_run_can_be_continued_until_it_is_over():
    assert saved_runs() == []
    played_to_mid_battle()
    assert saved_runs() == [(PACK, "The Short Walk", "Ada, act 1: The Hill")]

    with opened() as session:
        Walker(session).finish()

    assert saved_runs() == []


def test_a_run_is_not_replaced_without_asking_and_then_goes_into_history():
    played_to_mid_battle()

    with opened() as session:
        with pytest.raises(RunInProgressError):
            session.begin(Start(8))
        session.begin(Start(8), replace=True)

    (line,) = record_pages.history(records.read_records(PACK))
    assert (line.detail, line.text.splitlines()[0]) == ("Left", "Left unfinished in The Hill.")


def test_a_battle_restarts_if_its_answers_no_longer_fit(folder):
    played_to_mid_battle()
    save = read_body(folder / "run.json", Save)
    (folder / "run.json").write_bytes(
        encode_body(replace(save, battle=replace(save.battle, answers=(Target("e9"),))))
    )

    with opened() as session:
        assert session.battle().answers == []
        assert Walker(session).finish().over


def test_a_damaged_save_is_kept_and_reported_and_the_last_good_one_is_used(folder):
    state, answers = played_to_mid_battle()
    damaged = (folder / "run.json").read_bytes().replace(b'"gold":', b'"gold":1')
    (folder / "run.json").write_bytes(damaged)

    with opened() as session:
        [notice] = session.notices()
        assert (session.run.state, session.battle().answers) == (state, answers)

    assert "damaged" in notice and "run.kept-1.json" in notice and "last good copy" in notice
    assert (folder / "run.kept-1.json").read_bytes() == damaged
    assert read_body(folder / "run.json", Save).state == state


def test_with_every_file_damaged_all_are_kept_and_the_game_still_starts(folder):
    played_to_mid_battle()
    for path in list(folder.glob("*.json")):
        path.write_bytes(b"\xff")

    with opened() as session:
        assert ["no good copy" in notice for notice in session.notices()] == [True, True]
        session.begin(Start(1))

    assert len(list(folder.glob("*.kept-*"))) == 4


def test_a_save_as_an_editor_might_rewrite_it_still_loads(folder):
    state, _ = played_to_mid_battle()
    pretty = msgspec.json.format((folder / "run.json").read_bytes()).replace(b"\n", b"\r\n")

    assert decode_body(codecs.BOM_UTF8 + pretty, Save).state == state


def test_a_newer_save_is_explained_and_kept_even_when_a_new_run_takes_its_place(folder):
    newer = json.dumps({"version": 99, "anything": []}).encode()
    folder.mkdir(parents=True)
    for name in ("run.json", "records.json"):
        (folder / name).write_bytes(newer)

    with opened() as session:
        assert all("newer version" in notice for notice in session.notices())
        assert session.run is None and session.occupied
        session.begin(Start(1), replace=True)
        Walker(session).finish()

    assert contents(folder).items() >= {"run.kept-1.json": newer, "records.json": newer}.items()
    assert not (folder / "records.spare.json").exists()
    assert "newer version" in writer.unsaved()


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_destroys_nothing_is_reported_once_and_is_tried_again(folder, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    played_to_mid_battle()
    before = contents(folder)
    with opened() as session:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            Walker(session).finish()
            session.flush()
        assert contents(folder) == before
        assert sum(os.strerror(code) in notice for notice in session.notices()) == 1

        session.flush()
        assert session.notices() == ["Saving works again."]
    assert records.read_records(PACK).runs and not saved_runs()


def test_the_game_plays_where_no_folder_can_be_made(tmp_path):
    (tmp_path / "tales").write_text("in the way")

    with opened() as session:
        session.begin(Start(1))
        session.flush()
        assert "Can't save" in session.notices()[0]
        assert Walker(session).finish().over
    assert "Can't save" in writer.stop_saving()


def test_a_second_window_plays_nothing_until_it_can_take_the_run_over():
    with opened() as first, opened() as second:
        first.begin(Start(7))
        assert second.in_use and second.run is None and not second.take_over()
        with pytest.raises(IllegalAnswerError, match="another window"):
            second.begin(Start(1), replace=True)
        Walker(first).until(lambda: first.run.state.path)
        first.close()

        assert second.take_over() and second.run.state == first.run.state
        Walker(second).finish()

    assert len(records.read_records(PACK).runs) == 1


def test_what_the_disk_refuses_outlasts_its_session_and_is_written_by_itself(folder, monkeypatch):
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        state, answers = played_to_mid_battle()
        assert "No space" in writer.unsaved() and not contents(folder) and len(saved_runs()) == 1
        with opened() as again:
            assert (again.run.state, again.battle().answers) == (state, answers)

    deadline = time.monotonic() + 20
    while writer.unsaved() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert writer.unwritten() == {} and read_body(folder / "run.json", Save).state == state


def test_a_run_under_newer_rules_is_left_alone(folder):
    played_to_mid_battle()
    save = read_body(folder / "run.json", Save)
    (folder / "run.json").write_bytes(encode_body(replace(save, state=replace(save.state, revision=999))))

    with opened() as session:
        assert session.run is None and "newer version" in session.notices()[0]


def test_deciding_does_not_wait_long_for_the_disk_and_closing_does(folder, monkeypatch):
    monkeypatch.setattr("tui_battle.campaign.storage.save_folder.LONGEST_WAIT", 0.01)
    disk = threading.Event()
    monkeypatch.setattr(
        writer, "write_atomically", lambda *file: disk.wait(9) and files.write_atomically(*file)
    )

    with opened() as session:
        session.begin(Start(7))
        Walker(session).until(lambda: session.run.state.path)
        assert not contents(folder)
        disk.set()

    with opened() as again:
        assert again.run.state == session.run.state


def test_a_session_says_when_a_decision_would_wait_for_the_disk(monkeypatch):
    monkeypatch.setattr("tui_battle.campaign.storage.save_folder.LONGEST_WAIT", 9)
    disk = threading.Event()
    monkeypatch.setattr(writer, "write_atomically", lambda *_: disk.wait(9))

    with opened() as session:
        session.begin(Start(7))
        assert session.is_saving()
        disk.set()
        session.flush()
        assert not session.is_saving()


def test_a_finished_run_fills_the_records_and_keeps_its_last_battles(folder):
    with opened() as session:
        for _ in range(2):
            session.begin(Start(7), name="Zed")
            Walker(session).finish()
        notices = session.notices()
    kept = records.read_records(PACK)

    assert notices.count("Achievement: Home. Finish the walk.") == 1
    assert {"home", "regicide", "scholar"} <= kept.achievements.keys()
    assert [(line.detail, "Seed: 7" in line.text) for line in record_pages.history(kept)] == [
        ("Won", True)
    ] * 2
    slime, king, doom = record_pages.bestiary(short_walk(), kept)
    assert "Weak to: Fire" in slime.text and king.known and (doom.label, doom.known) == ("???", False)
    kept_files = sorted((folder / "replays").iterdir())
    assert len(kept_files) == 10 < kept.battles
    replays.verify(replays.read_replay(kept_files[-1]), short_walk())


def test_an_achievement_can_ask_for_restraint():
    kept = records.Records()
    facts = Counter(won=1, items_used=1)

    assert [feat.name for feat in kept.award(short_walk(), facts, "today")] == ["Home"]
    assert [line.known for line in record_pages.achievements(short_walk(), kept)] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("v*-*.json")), ids=lambda path: path.stem)
def test_a_save_from_each_version_of_the_game_plays_to_its_end(folder, sample):
    folder.mkdir(parents=True)
    (folder / "run.json").write_bytes(sample.read_bytes())

    with opened() as session:
        assert session.run.state.name == "Zoë"
        Walker(session).finish()

    assert session.run.won


def test_a_mangled_save_is_refused_or_read_as_it_was():
    good = (SAMPLES / "v1-battle.json").read_bytes()
    save, dice = decode_body(good, Save), Random(1)
    scraps = [b"", b"0", b"-", b'"', b"\xff", b"[" * 5000, b"null", b"1e999", b"\\ud800", b"9" * 5000]
    mangled = [b" " * (MOST_BYTES + 1), b'{"version":1,"x":' + b"[" * 1_000_000]
    for _ in range(3000):
        at = dice.randrange(len(good))
        mangled.append(good[:at] + dice.choice(scraps) + good[at + dice.choice([0, 1, 9, len(good)]) :])

    refused = 0
    for data in mangled:
        try:
            assert decode_body(data, Save) == save
        except (DamagedError, NewerError):
            refused += 1
    assert refused > 2500


PLAYER = """
import sys
from pathlib import Path
from tests.campaign.walking import PACK, Walker, short_walk
from tui_battle import files
from tui_battle.campaign import session
files.platformdirs.user_data_path = lambda *_, **__: Path(sys.argv[1])
game = session.Session(short_walk(), PACK)
walker = Walker(game)
while not game.run.won:
    walker.decide()
    print(flush=True)
    game.flush()
"""


def position(session):
    answers = session.battle().answers if session.run.request.setup else []
    return msgspec.json.encode((session.run.state, answers))


def test_a_game_killed_at_any_moment_resumes_at_most_one_decision_back(tmp_path, seed=1):
    with opened() as session:
        session.begin(Start(7))
        positions = [position(session)]
        while not session.run.won:
            Walker(session).decide()
            positions.append(position(session))
        session.begin(Start(7), replace=True)
    dice, reached = Random(seed), 0

    for _ in range(4):
        command = [sys.executable, "-c", PLAYER, str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as game:
            lines = [game.stdout.readline() for _ in range(dice.randint(1, 20))]
            time.sleep(dice.random() / 200)
            game.kill()
            decided = reached + b"".join((*lines, game.stdout.read())).count(b"\n")
        with opened() as session:
            assert session.notices() == []
            reached = positions.index(position(session), decided - 1)
        assert abs(reached - decided) <= 1


def test_the_battle_timer_resumes_with_what_was_left():
    timed = Page(steps=(Timer(seconds=30),))
    troops = {key: replace(troop, pages=(timed,)) for key, troop in short_walk().troops.items()}
    database = replace(short_walk(), troops=troops)
    with opened(database) as session:
        session.begin(Start(7))
        walker = Walker(session)
        walker.until(lambda: walker.battle and walker.battle.timer_running)
        walker.battle.timer_seconds = 12

    with opened(database) as session:
        assert session.battle().timer_seconds == 12


@pytest.mark.parametrize(
    "change", [{"path": [0, 7]}, {"act": -1}, {"map": ((),)}, {"tally": {"turns": 10**30}}]
)
def test_a_save_that_no_game_could_have_written_is_kept_and_reported(folder, change):
    played_to_mid_battle()
    save = read_body(folder / "run.json", Save)
    (folder / "run.json").write_bytes(encode_body(replace(save, state=replace(save.state, **change))))

    with opened() as session:
        assert "is damaged" in session.notices()[0] and session.run.state == save.state


def test_a_won_run_keeps_its_save_until_the_records_can_take_it(folder, monkeypatch):
    played_to_mid_battle()
    real_open = Path.open

    def refuse_records(path, *arguments):
        if path.name.startswith("records"):
            raise OSError(errno.EIO, "Input/output error")
        return real_open(path, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse_records)
        with opened() as session:
            Walker(session).finish()
        writer.stop_saving()

    with opened() as session:
        Walker(session).finish()
    assert [run.won for run in records.read_records(PACK).runs] == [True]


def test_a_new_run_in_a_folder_that_cannot_be_searched_leaves_the_old_save_to_be_kept(folder, monkeypatch):
    played_to_mid_battle()
    before = (folder / "run.json").read_bytes()

    def refusing(method):
        def call(path, *arguments, **options):
            if folder in path.parents:
                raise PermissionError(errno.EACCES, "Permission denied")
            return method(path, *arguments, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("stat", "open", "rename"):  # from Python 3.14, `exists` hides the error
            patch.setattr(Path, name, refusing(getattr(Path, name)))
        session = opened()
        session.begin(Start(1), replace=True)
    session.close()

    assert (folder / "run.kept-1.json").read_bytes() == before
