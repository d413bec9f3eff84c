"""Spoils one good file at a time, and gives it to the real commands. A kind and a seed decide the case."""

import asyncio
import io
import json
import os
import re
import signal
import zlib
from collections import Counter
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from random import Random
from unittest import mock

import msgspec

from tests.campaign.walking import PACK, Walker, short_walk
from tests.ui.monkey import visit
from tests.ui.monkey_scenes import any_battle, played, scripted_village
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import fightable_troops
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import replays
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.cli import main
from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.database.loading import BUILT_IN, load
from tui_battle.database.packs.templates import write_pack
from tui_battle.settings import Settings, save_settings, settings_path
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.title import TitleScreen
from tui_battle.ui.workshop.replay import ReplayScreen
from tui_battle.ui.workshop.test_battle import TestBattleScreen

CPU_SECONDS = 20
NUMBERS = [0, 1, -1, 2, 7, 99, 100, -100, 9999, 10**6, 2**31, 2**53, -(2**63), 10**30, 10**400]
FRACTIONS = [0.5, -0.5, 1e-300, 1e30, 1e308]
TEXTS = ["", " ", "nobody", "[/", "[b]Imp", "\x1b[2J\x07", "\x00", "a\nb", "%9 {0} %s", "語" * 30, "x" * 5000]
TEXTS += ["../../outside", "\\V[\\V[1]]\\N[99]\\C[", "\ud800"]
ODDITIES = [None, True, [], {}, [[]], [None], {"": {}}]
FIELDS_LEFT_OUT = """
level exp name class_id hp mp tp growth gold progress enemy_hp enemy_damage max_turns roll act path ended_by
scene bounty timer_seconds won retries
"""
FORMULA_WORDS = """
a b v a.atk b.def b.hp a.hp a.mp a.level v[1] v[a.atk] $gameVariables.value( Math.pow( Math.floor( Math.max(
Math.random() Math.log( Math.sqrt( a.addState( b.gainHp( a.gainMp( b.addBuff( a.isStateAffected( ( ) ) [ ] ,
; ? : + - * / % ** = += == && || ! << if( else { } var 0 1 -1 1e308 1e-308 NaN Infinity null 'x' . __class__
constructor
"""
FORMULA_VALUES = [
    "0",
    "1",
    "-1",
    "0.5",
    "1e308",
    "-1e308",
    "(0/0)",
    "(1/0)",
    "null",
    "'x'",
    "b",
    "a.atk",
    "[]",
]

_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")
_TOML_VALUE = re.compile(r'"[^"\n]*"|(?<![\w#"])-?\d[\d.]*|true|false')


class HangError(BaseException):
    """Not an Exception, which the game might catch."""


def try_case(kind, seed, folder):
    """Raises at a crash, a hang or an escape code. Gives how many commands ended with each status."""
    folders = {f"XDG_{name}_HOME": str(folder / "home") for name in ("DATA", "CONFIG", "STATE")}
    dice = Random(seed)
    with mock.patch.dict(os.environ, folders), mock.patch("secrets.randbelow", dice.randrange), _patience():
        return Counter(KINDS[kind](dice, folder))


@contextmanager
def _patience():
    def give_up(*_):
        raise HangError

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def command(*words, typed=""):
    """Run `tui-battle` in this process, and give its status and all that it wrote."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", errors="replace")
    with (
        mock.patch("sys.argv", ["tui-battle", *map(str, words)]),
        mock.patch("sys.stdin", io.StringIO(typed)),
        mock.patch("signal.signal"),
        mock.patch.object(output, "close"),
        mock.patch("tui_battle.campaign.storage.crashes.report_crash", _fail),
        redirect_stdout(output),
        redirect_stderr(output),
    ):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
    output.seek(0)
    text = output.read()
    assert not _CONTROL.search(text), f"{words[0]} wrote a control character: {_CONTROL.search(text)}"
    assert text.strip(), f"{words[0]} ended without a word"
    return status, text


def _fail(details):
    raise AssertionError(details)


def _typing(dice):
    return "".join(dice.choice(["1\n", "1\n", "1\n", "2\n", "3\n", "status\n"]) for _ in range(60))


def _watch(screen, dice):
    asyncio.run(visit(screen, dice, 30))


# Spoiling


def spoilt_json(document, dice):
    """Mostly a value of the right type, since a wrong one is turned away at the door."""
    document = json.loads(json.dumps(document))
    for _ in range(dice.choice([1, 1, 2, 4])):
        if not (places := list(_places(document))):
            break
        name = dice.choice(list(dict.fromkeys(name for name, _, _ in places)))  # rare fields as often as any
        holder, key = dice.choice([place[1:] for place in places if place[0] == name])
        old, roll = holder[key], dice.random()
        if roll < 0.1:
            del holder[key]
        elif roll < 0.15:
            holder[key] = dice.choice(ODDITIES)
        elif isinstance(old, list):
            holder[key] = dice.choice(
                [[], old * 3, old[::-1], old[:-1], old[1:], [_like(0, dice)], ["nobody"]]
            )
        elif isinstance(old, dict):
            old[dice.choice([*FIELDS_LEFT_OUT.split(), *TEXTS])] = dice.choice(
                [_like(0, dice), _like("", dice), [9]]
            )
        elif isinstance(old, str) and roll < 0.4:
            holder[key] = dice.choice([each[at] for _, each, at in places if isinstance(each[at], str)])
        else:
            holder[key] = _like(old, dice)
    return document


def _places(holder, path=""):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        name = f"{path}/{key if isinstance(holder, dict) else ''}"
        yield name, holder, key
        if isinstance(value, dict | list):
            yield from _places(value, name)


def _like(value, dice):
    if isinstance(value, bool):
        return not value
    return dice.choice(TEXTS if isinstance(value, str) else NUMBERS * 2 + FRACTIONS)


def spoilt_toml(text, dice):
    for _ in range(dice.choice([1, 1, 2])):
        if not (values := list(_TOML_VALUE.finditer(text))) or dice.random() < 0.15:
            lines = text.splitlines(keepends=True)
            lines[dice.randrange(len(lines))] = dice.choice(["", *lines])
            return "".join(lines)
        old = dice.choice(values)
        alike = [value[0] for value in values if (value[0][0] == '"') == (old[0][0] == '"')]
        hostile = json.dumps(_like("" if old[0][0] == '"' else 0, dice))
        new = dice.choice([hostile, hostile, hostile, dice.choice(alike), dice.choice(["nan", "inf", "[]"])])
        text = text[: old.start()] + new + text[old.end() :]
    return text


def write_spoilt(path, text, dice):
    """Now and then its bytes are damaged too."""
    data = text.encode()
    if dice.random() < 0.08:
        cut = dice.randrange(len(data))
        data = data[:cut] + dice.choice([b"", dice.randbytes(4) + data[cut:], b"[" * 50_000 + data[cut:]])
    path.write_bytes(data)


def reseal(path, body, dice):
    """With a checksum that holds, so that the body is really read."""
    text = json.dumps(body, separators=(",", ":"))
    write_spoilt(path, f'{{"version":1,"checksum":{zlib.crc32(text.encode())},"body":{text}}}', dice)
    path.with_suffix(".spare.json").unlink()


# The kinds. Each gives the status of every command that it runs.


def _use_content(folder, dice):
    yield command("check", folder)[0]
    yield (status := command("list", folder)[0])
    if status == 0:
        policy = dice.choice(["random", "random", "smart"])
        yield command(
            "sim", folder, "--battles=1", "--jobs=1", "--max-turns=6", "--stock", f"--policy={policy}"
        )[0]
        yield command("play", folder, "--plain", typed=_typing(dice))[0]
        if (database := load(str(folder))).actors and fightable_troops(database):
            _watch(TestBattleScreen(any_battle(database, dice)), dice)


def pack(dice, folder):
    if dice.random() < 0.25:
        (folder / "pack").mkdir(parents=True)
        for source in Path(PACK).glob("*.toml"):
            (folder / "pack" / source.name).write_bytes(source.read_bytes())
    else:
        write_pack(folder / "pack", dice.choice(BUILT_IN))
    path = dice.choice(sorted((folder / "pack").rglob("*.toml")))
    write_spoilt(path, spoilt_toml(path.read_text("utf-8"), dice), dice)
    return _use_content(folder / "pack", dice)


def project(dice, folder):
    files = sorted((scripted_village().write(folder / "project") / "data").iterdir())
    path = dice.choice([path for path in files if path.stat().st_size > 20])
    write_spoilt(path, json.dumps(spoilt_json(json.loads(path.read_bytes()), dice)), dice)
    return _use_content(folder / "project", dice)


def formula(dice, folder):
    words = FORMULA_WORDS.split()
    calls = [word for word in words if word.endswith("(") and word[1:]]

    def sum_of(depth):
        if not depth:
            return dice.choice(FORMULA_VALUES)
        parts = [sum_of(dice.randrange(depth)) for _ in range(dice.randint(1, 3))]
        shapes = [f"{dice.choice(calls)}{', '.join(parts)})", f"({dice.choice('+-*/%').join(parts)})"]
        return dice.choice([*shapes, f"({dice.choice(['a.hp', 'b.hp', 'a.mp', 'v[1]'])} = {parts[0]})"])

    builder = scripted_village()
    text = sum_of(3) if dice.random() < 0.75 else " ".join(dice.choices(words, k=dice.randint(1, 9)))
    builder.row("Skills")["damage"]["formula"] = text
    return _use_content(builder.write(folder / "project"), dice)


def _walked(dice):
    with Session(short_walk(), PACK) as session:
        session.begin(Start(dice.randrange(99)))
        walker, steps = Walker(session), iter(range(dice.randrange(70), -1, -1))
        walker.until(lambda: not next(steps) or session.run.request.kind in ("ending", "game_over"))
    return folder_of(PACK)


def _spoil_sealed(name, dice, entry):
    path = _walked(dice) / name
    if path.exists():
        reseal(path, spoilt_json(json.loads(path.read_bytes())["body"], dice), dice)
    if dice.random() < 0.5:
        yield command("play", PACK, "--plain", typed="1\n" + _typing(dice))[0]
    else:
        _watch(TitleScreen(Library({PACK: short_walk()}), lambda actions: getattr(actions, entry)()), dice)
    yield command("--plain", typed="1\n" + _typing(dice))[0]


def save(dice, folder):
    return _spoil_sealed("run.json", dice, "resume")


def records(dice, folder):
    return _spoil_sealed("records.json", dice, "records")


def settings(dice, folder):
    save_settings(Settings(keys={"up": ("w",), "confirm": ("z", "x")}))
    write_spoilt(settings_path(), spoilt_toml(settings_path().read_text("utf-8"), dice), dice)
    yield command("play", PACK, "--plain", typed=_typing(dice))[0]


_content = cache(load)


def replay(dice, folder):
    """A forger would also put the ending right, and so does this."""
    name, path = dice.choice(BUILT_IN), folder / "replay.json"
    good = replays.record(name, played(any_battle(_content(name), dice), dice.choice([0, 0, 3, 30])))
    document = json.loads(replays.encode(good))
    document |= spoilt_json(
        {key: document[key] for key in dice.choice([document, ["setup"], ["setup"]])}, dice
    )
    with suppress(Exception):
        forged = msgspec.convert(document, replays.Replay)
        battle = Battle.resumed(_content(name), forged.setup, forged.answers)
        document["ending"] = msgspec.to_builtins(replays.record(name, battle).ending)
    folder.mkdir(parents=True, exist_ok=True)
    write_spoilt(path, json.dumps(document), dice)
    yield (status := command("replay", path, "--verify")[0])
    if status == 0:
        read = replays.read_replay(path)
        _watch(ReplayScreen(Battle(_content(name), read.setup, watched=True), read.answers), dice)


KINDS = {kind.__name__: kind for kind in (pack, project, formula, save, records, settings, replay)}
