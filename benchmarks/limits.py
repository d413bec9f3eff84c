"""Go past each stated limit, and time the real command's answer. Exits with 1 if any is slow or unclear.

    python -m benchmarks.limits

Each command is capped at 5 s of CPU and 512 MB of address space. POSIX only.
"""

import os
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from tests.database.project_builder import ProjectBuilder, command, damage
from tui_battle.database.packs.templates import write_pack

MOST_SECONDS, MOST_MEMORY = 5, 512 * 2**20
SIM = ["sim", "--battles=1", "--jobs=1", "--policy=attack", "--troop"]
DRAW = """
import asyncio, sys
from tests.ui.kit import play
from tui_battle.database.loading import load
from tui_battle.ui.workshop.picker import PickerScreen

async def draw():
    async with play(PickerScreen(load(sys.argv[1]))) as player:
        return player.lines[0]

print("Drawn:", asyncio.run(draw()))
"""


def huge(path: Path) -> Path:
    """10 GB that take no room."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.truncate(10 * 2**30)
    return path


def pack(folder: Path, text: str = "") -> Path:
    write_pack(folder, "classic")
    (folder / "more.toml").write_text(text)
    return folder


def project(folder: Path, *commands, formula: str = "1", repeats: int = 1) -> Path:
    builder = ProjectBuilder()
    builder.row("Skills").update(damage=damage(formula), repeats=repeats)
    builder.row("Enemies")["battlerName"] = "Vast"
    builder.row("CommonEvents", builder.add("CommonEvents"))["list"][:0] = [command(117, 1)]
    builder.page(*commands)
    builder.map()
    return builder.write(folder)


def written(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def linked(path: Path, target: Path) -> Path:
    path.unlink(missing_ok=True)
    path.symlink_to(written(target, b"[]"))
    return path


def vast_picture() -> bytes:
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", 50_000, 50_000, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(bytes(10**8)),
    )
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def cases(root: Path):
    """Each with the words that the answer must hold, and the command."""
    deep, places = b"[" * 1_000_000, (root / str(number) for number in range(99))
    loop = 'troops.loop = { members = ["x"], pages = [{ steps = [%s] }] }\nenemies.x.stats.mhp = 9'
    steps = '{ do = "label", name = "a" }, { do = "jump", label = "a" }'

    def in_pack(text=""):
        return pack(next(places), text)

    def in_project(*commands, **skill):
        return project(next(places), *commands, **skill)

    yield "pack: a 10 GB file", " MB", ["check", huge(in_pack() / "more.toml").parent]
    yield "pack: nesting", "nested", ["check", in_pack("a = " + deep.decode())]
    yield "pack: a dotted key", "nested", ["check", in_pack("a." * 900_000 + "a = 1")]
    yield "pack: repeats", "repeats", ["check", in_pack("skills.x.repeats = 1_000_000_000")]
    yield (
        "pack: a sprite",
        "96",
        ["check", in_pack(f'[sprites.x]\npalette.k = "#000000"\npixels = "{"k" * 5000}"')],
    )
    yield "pack: an escape code", "control", ["check", in_pack('skills.x.name = "\\u001b[2J"')]
    yield "pack: a link out", "outside", ["check", linked(in_pack() / "more.toml", root / "out").parent]
    yield "pack: an endless script", "time", [*SIM, "loop", in_pack(loop % steps), "--json"]
    notes = 'music.x.voices.melody = "' + "[" * 7 + "c64" + "]99" * 7 + '"'
    yield "music: repeats", "180 seconds", ["check", in_pack(notes)]
    recorded = in_pack('music.x.file = "x.ogg"')
    yield "music: a 10 GB recording", "16 MB", ["check", huge(recorded / "x.ogg").parent]
    yield "motion: steps", "steps", ["check", in_pack("motions.x.steps = [" + "{ms=1}," * 1500 + "]")]
    drawn = in_pack('sprites.x.image = "x.png"')
    yield "pack: a vast picture", "2048", ["check", written(drawn / "x.png", vast_picture()).parent]
    report = ["report", "--battles=1", "--jobs=1"]
    yield "maps: a 10 GB file", "Map001", [*report, huge(in_project() / "data/Map001.json").parent]
    yield "maps: nesting", "Map001", [*report, written(in_project() / "data/Map001.json", deep).parent]
    yield "author's file: 10 GB", " MB", ["check", huge(in_project() / "tui-battle.toml").parent]
    authored = written(in_project() / "tui-battle.toml", b"a = " + deep)
    yield "author's file: nesting", "nested", ["check", authored.parent]
    dotted = written(in_project() / "tui-battle.toml", b"a." * 400_000 + b"a = 1")
    yield "author's file: a dotted key", "nested", ["check", dotted.parent]
    yield "project: a 10 GB file", "64 MB", ["check", huge(in_project() / "data/Items.json").parent]
    yield "project: nesting", "Items.json", ["check", written(in_project() / "data/Items.json", deep).parent]
    yield "project: repeats", "1000", ["check", in_project(repeats=10**9)]
    yield (
        "project: a link out",
        "out",
        ["check", linked(in_project() / "data/Items.json", root / "out").parent],
    )
    yield (
        "project: an endless loop",
        "time",
        [*SIM, "1", in_project(command(118, "a"), command(119, "a")), "--json"],
    )
    yield "project: endless calls", "time", [*SIM, "1", in_project(command(117, 1)), "--json"]
    picture = written(in_project() / "img/enemies/Vast.png", vast_picture())
    yield "project: a vast picture", "Drawn", ["-c", DRAW, picture.parents[2]]
    yield "formula: length", "4,000", ["check", in_project(formula="1+" * 5_000_000)]
    yield "formula: nesting", "100", ["check", in_project(formula="(" * 1999 + "1" + ")" * 1999)]
    yield "replay: a 10 GB file", "4 MB", ["replay", huge(root / "huge.json")]
    yield "replay: nesting", "damaged", ["replay", written(root / "deep.json", b'{"a":' + deep)]
    save, settings = root / "tui-battle/tales/classic/run.json", root / "tui-battle/settings.toml"
    huge(save)
    yield "save: a 10 GB file", "4 MB", ["play", "classic", "--plain"]
    written(save, b'{"a":' + deep)
    yield "save: nesting", "damaged", ["play", "classic", "--plain"]
    huge(settings)
    yield "settings: a 10 GB file", "16 KB", ["--plain"]


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def main() -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as root:
        os.environ |= {f"XDG_{kind}_HOME": root for kind in ("DATA", "CONFIG", "STATE")}
        for name, wanted, words in cases(Path(root)):
            before = sum(os.times()[2:4])
            line = [sys.executable, *([] if words[0] == "-c" else ["-m", "tui_battle"]), *words]
            done = subprocess.run(line, input="", capture_output=True, text=True, preexec_fn=cap)
            answer = done.stdout + done.stderr
            is_clear = done.returncode in (0, 1) and wanted in answer and "crashed" not in answer
            failures += not is_clear
            print(f"{name:28}{sum(os.times()[2:4]) - before:5.2f} s  {'' if is_clear else answer[:400]}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
