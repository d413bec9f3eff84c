"""Kill the real game at random moments of a run, and see how many decisions back it resumes.

    python -m benchmarks.kills [TALE...] [--kills N] [--closings N] [--seed N]

The game runs in a pseudo-terminal, and is fed keys, clicks and resizes. A kill is SIGKILL; a closing shuts
the terminal instead. Exits with 1 if more than one decision is ever lost. POSIX only.
"""

import argparse
import fcntl
import os
import signal
import sys
import tempfile
import termios
from collections import Counter
from itertools import chain, cycle
from pathlib import Path
from random import Random

from tests.ui.pseudo_terminal import PseudoTerminal

DOWN, RIGHT, BACK, HOVER, CLICK = "\x1b[B", "\x1b[C", "x", "\x1b[<35;12;19M", "\x1b[<0;12;19M\x1b[<0;12;19m"
ENTER = "y\r"
"""After another key, or it would be taken for a held one."""
INPUTS = {ENTER: 30, DOWN: 6, RIGHT: 2, HOVER: 1, CLICK: 1, "resize": 1}
SIZES = [(80, 24), (80, 24), (100, 30)]
MOST_INPUTS, SECONDS_BETWEEN = 25, 0.04


def play(pack: str, diary: Path) -> None:
    """The game as it is, but for a diary of each decision as it is made, and of the save that it resumes."""
    from tui_battle.campaign.session import Session
    from tui_battle.campaign.storage.save_folder import SaveFolder
    from tui_battle.cli import main

    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # as under a shell, so that closing the terminal sends SIGHUP
    file = diary.open("a", buffering=1)
    store, resume = SaveFolder.store, Session._resume

    def noted_store(folder, path, body):
        if path.name == "run.json":
            print(
                "saved",
                body and body.saved,
                "in a battle" if body and body.battle else "elsewhere",
                file=file,
            )
        store(folder, path, body)

    def noted_resume(session, save):
        resume(session, save)
        print("resumed", save.saved, file=file)

    SaveFolder.store, Session._resume = noted_store, noted_resume
    Session._tell = lambda _, notice: notice.startswith("Achievement") or print("notice", notice, file=file)
    sys.argv = ["tui-battle", "play", pack]
    main()


def life(pack: str, diary: Path, dice: Random, ending: str) -> list[list[str]]:
    """Start the game, carry on with the run for a while, and end it. Gives the words of the diary's lines."""
    diary.write_text("")
    with PseudoTerminal([sys.executable, "-m", "benchmarks.kills", pack, "--diary", str(diary)]) as terminal:
        terminal.until("Enter")
        keys = chain([ENTER] * 5, cycle([DOWN, ENTER, BACK, DOWN, ENTER]))  # a whole list may be refused
        terminal.until(
            lambda: terminal.send(next(keys)) or terminal.wait(0.1) or "saved" in diary.read_text()
        )
        for typed in dice.choices(list(INPUTS), list(INPUTS.values()), k=dice.randint(1, MOST_INPUTS)):
            terminal.wait(SECONDS_BETWEEN)
            if typed == "resize":
                terminal.resize(60, 20)
                terminal.wait(SECONDS_BETWEEN)
                terminal.resize(*dice.choice(SIZES))
            else:
                terminal.send(typed)
        terminal.wait(dice.random() * SECONDS_BETWEEN)
        assert terminal.process.poll() is None, terminal.text[-500:]
        if ending == "closed":
            terminal.hang_up()
            assert terminal.process.wait(20) == 128 + signal.SIGHUP
    return [line.split(maxsplit=2) for line in diary.read_text().splitlines()]


def measure(pack: str, endings: list[str], dice: Random, folder: Path) -> Counter[tuple[str, str, int]]:
    """How often each ending, in each kind of place, lost so many decisions."""
    results, saves, before = Counter(), [], None
    for ending in [*endings, "killed"]:  # the last life is only to see where it resumes
        lines = life(pack, folder / "diary", dice, ending)
        assert not any(line[0] == "notice" for line in lines), lines
        if before:
            resumed = lines[0][1] if lines[0][0] == "resumed" else "None"
            results[*before, saves[::-1].index(resumed)] += 1
        saves = (
            [line[1] for line in lines]
            if lines[0][0] == "resumed"
            else ["None", *(line[1] for line in lines)]
        )
        before = ending, lines[-1][2]
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tales", nargs="*", default=["classic", "duo", "relay"])
    parser.add_argument("--kills", type=int, default=67, help="in each tale")
    parser.add_argument("--closings", type=int, default=7, help="in each tale")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--diary", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.diary:
        play(options.tales[0], options.diary)
    results, dice = Counter(), Random(options.seed)
    endings = ["killed"] * options.kills + ["closed"] * options.closings
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {f"XDG_{kind}_HOME": folder for kind in ("DATA", "CONFIG", "STATE")}
        Path(folder, "tui-battle").mkdir()
        Path(folder, "tui-battle", "settings.toml").write_text('speed = "instant"')
        for pack in options.tales:
            results += measure(pack, dice.sample(endings, len(endings)), dice, Path(folder))
    for (ending, place, lost), times in sorted(results.items()):
        print(f"{times:>4} {ending} {place}: resumed {lost} back")
    return any(lost > 1 for _, _, lost in results)


if __name__ == "__main__":
    sys.exit(main())
