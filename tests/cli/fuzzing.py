"""Spoils one good file at a time, and gives it to the real commands. A kind and a seed decide the case."""

import asyncio
import gzip
import io
import json
import os
import re
import signal
from collections import Counter
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from random import Random
from unittest import mock

import msgspec
from PIL import Image

from tests.campaign.walking import PACK, Walker, short_walk
from tests.cli.spoiling import reseal, spoilt_bytes, spoilt_json, spoilt_toml, write_spoilt
from tests.database import project_builder as rows
from tests.sound.listening import sine_wav
from tests.ui.kit import play
from tests.ui.monkey import visit
from tests.ui.monkey_scenes import any_battle, played, scripted_village
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import replays
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.cli import main
from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.database.loading import BUILT_IN, load
from tui_battle.database.packs.templates import write_pack
from tui_battle.settings import Settings, save_settings, settings_path
from tui_battle.sound import library
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.title import TitleScreen
from tui_battle.ui.workshop.picker import PickerScreen
from tui_battle.ui.workshop.replay import ReplayScreen
from tui_battle.ui.workshop.test_battle import TestBattleScreen

CPU_SECONDS = 20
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
NOTES = "c0 c999 r1^1^1^1 o9 o0 >>>>> l0 v99 q0 [ ] ]999 [[c]99]99 { } {} $x @ @x | c..... c++ c9999999999"
MOTIONS = ["scuttle_and_snap", "trampoline"]
ZED = """
enemies.zed = { stats = { mhp = 999, atk = 9, agi = 999 }, motion = "zed" }
troops.zed = { members = ["zed"] }
"""
DOCS = Path(__file__).parents[2] / "docs"

_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")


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


def edition(dice, folder):
    (path,) = _walked(dice).glob("editions/*")
    if dice.random() < 0.3:
        path.write_bytes(spoilt_bytes(path.read_bytes(), dice))
    else:
        document = spoilt_json(json.loads(gzip.decompress(path.read_bytes())), dice)
        path.write_bytes(gzip.compress(json.dumps(document).encode()))
    yield command("--plain", typed="1\n" + _typing(dice))[0]
    yield command("play", PACK, "--plain", typed="1\n" + _typing(dice))[0]


def _pack_with(folder, text):
    write_pack(folder / "pack", "classic")
    (folder / "pack/zed.toml").write_text(ZED + text, "utf-8")
    return folder / "pack"


def _examples(page, *headings):
    """The manual's own examples are good files to spoil."""
    blocks = re.findall(r"(?s)```toml\n(.*?)```", (DOCS / page).read_text("utf-8"))
    return "".join(block for block in blocks if block.startswith(headings))


def _meet_zed(path, dice):
    yield (status := command("list", path)[0])
    yield command("check", path)[0]
    if status == 0:
        database = load(str(path))
        battle = Battle(database, make_setup(database, "zed", seed=dice.randrange(99)), watched=True)
        asyncio.run(_watch_a_bot(battle))
        sounds = library.Library(database.audio)
        for found in (*sounds.sounds(("hit", "coins")), *sounds.pieces(("battle",))):
            found.load(loop=True)


async def _watch_a_bot(battle):
    async with play(BattleScreen(battle, make_player("attack"))) as player:
        await player.wait(6, 0.3)


def motion(dice, folder):
    text = _examples("motions.md", "[sprites.crab]", "[motions.scuttle", "[motions.trampoline")
    text += f'[sprites.zed]\nlike = "crab"\n[motions.zed]\nlike = "{dice.choice(MOTIONS)}"\npace = 1.2\n'
    return _meet_zed(_pack_with(folder, spoilt_toml(text, dice)), dice)


def music(dice, folder):
    text = _examples("sound.md", "[sounds.", "[music.")
    if dice.random() < 0.5:
        text = spoilt_toml(text, dice)
    else:
        gap = dice.choice([*re.finditer(r"(?<=[a-z\d]) (?=[a-z][^=\n]*\"$)", text, re.MULTILINE)])
        text = f"{text[: gap.start()]} {' '.join(dice.choices(NOTES.split(), k=2))}{text[gap.start() :]}"
    return _meet_zed(_pack_with(folder, f'[motions.zed]\nlike = "jab"\n{text}'), dice)


def _picture(dice):
    image = Image.effect_mandelbrot((24, 12), (-2, -1, 1, 1), 20).convert(dice.choice(["RGB", "P", "L"]))
    image.save(data := io.BytesIO(), dice.choice(["PNG", "PNG", "PNG", "GIF", "BMP", "WEBP"]))
    return spoilt_bytes(data.getvalue(), dice)


def picture(dice, folder):
    if dice.random() < 0.5:
        builder = scripted_village()
        for enemy in builder.tables["Enemies"][1:]:
            enemy["battlerName"] = "Zed"
        (folder / "project/img/enemies").mkdir(parents=True)
        (folder / "project/img/enemies/Zed.png").write_bytes(_picture(dice))
        return _use_content(builder.write(folder / "project"), dice)
    text = '[sprites.zed]\nimage = "zed.png"\nframes = ["idle", "strike"]\n[motions.zed]\nlike = "jab"\n'
    path = _pack_with(folder, text + '[backdrops.zed]\nimage = "zed.png"\n')
    (path / "zed.png").write_bytes(_picture(dice))
    return _meet_zed(path, dice)


def recording(dice, folder):
    text = f'[motions.zed]\nlike = "jab"\n[{dice.choice(["sounds.hit", "music.battle"])}]\nfile = "zed.wav"\n'
    path = _pack_with(folder, text)
    (path / "zed.wav").write_bytes(spoilt_bytes(sine_wav(440), dice))
    return _meet_zed(path, dice)


def _mapped_village():
    builder = scripted_village()
    shop = [rows.command(302, 0, 1, 0, 0), rows.command(314, 0, 0), rows.command(129, 1, 0, False)]
    flags = [rows.command(121, 1, 1, 0), rows.command(122, 1, 1, 0, 0, 3), rows.command(117, 1)]
    builder.map(shop, flags, [rows.door(2)], encounters=[1], width=30, height=30, encounterStep=30)
    builder.map([rows.fight(1, can_lose=True), rows.fight(3), rows.door(1)])
    return builder


def _report(path, *options):
    return command("report", path, "--battles=1", "--jobs=1", "--stock", *options)[0]


def maps(dice, folder):
    path = dice.choice(sorted((_mapped_village().write(folder / "project") / "data").glob("Map*")))
    write_spoilt(path, json.dumps(spoilt_json(json.loads(path.read_bytes()), dice)), dice)
    yield _report(folder / "project", "--html", folder / "page.html", "--save-chapters")
    yield _report(folder / "project")
    _watch(PickerScreen(load(str(folder / "project"))), dice)


def author_file(dice, folder):
    path = _mapped_village().write(folder / "project")
    _report(path, "--save-chapters")
    text = (path / "tui-battle.toml").read_text("utf-8")
    chapter = re.search(r"(?m)^\[chapters\.(\w+)\]", text)[1]
    text = re.sub(r"(?m) *#.*", "", text + _examples("rpg-maker.md", "[plugins]"))
    write_spoilt(path / "tui-battle.toml", spoilt_toml(text, dice), dice)
    yield command("check", path)[0]
    yield command("sim", path, "--chapter", chapter, "--battles=1", "--jobs=1", "--stock")[0]
    yield _report(path)


KINDS = {
    kind.__name__: kind
    for kind in (
        pack, project, formula, save, records, settings, replay, edition, motion, music, picture, recording,
        maps, author_file,
    )
}  # fmt: skip
