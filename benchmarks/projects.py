"""Times opening large RPG Maker projects, and the picker on them. Run `python -m benchmarks.projects`."""

import tempfile
import time
from pathlib import Path

from tests.database.project_builder import ProjectBuilder, command, damage, effect, member, say
from tests.ui.kit import Seat
from tui_battle.database.loading import load
from tui_battle.ui.picker.screen import PickerScreen

SIZES = (2_000, 20_000)
REPEATS = 20


def large_project(rows):
    """This many troops, skills and armours, half as many items and a third as many enemies."""
    project = ProjectBuilder()
    for number in range(2, rows + 1):
        project.add("Skills", name=f"Skill {number}", damage=damage(f"a.atk * {number} - b.def"))
        project.add("Armors", name=f"Buckler {number}", note="<plugin settings>" * 20)
        if number % 2 == 0:
            project.add(
                "Items", name=f"Tonic {number}", price=number * 7 % 100, effects=[effect(11, 0, 0, 50)]
            )
        if number % 3 == 0:
            project.add("Enemies", name=f"Slime {number}")
        project.add("Troops", name=f"Band {number}", members=[member(max(number // 3, 1))] * 3)
        project.page(*say("Halt!\nWho goes there?") * 4, command(121, 1, 1, 0), troop=number)
    return project


def timed(label, work, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        result = work()
    print(f"  {label:28}{(time.process_time() - start) / repeats * 1000:8.1f} ms")
    return result


def measure(rows, folder):
    large_project(rows).write(folder)
    print(f"{rows:,} troops, {sum(file.stat().st_size for file in folder.rglob('*.json')) / 1e6:.1f} MB")
    database = timed("read the project", lambda: load(str(folder)))
    seat = timed("open the picker", lambda: Seat(PickerScreen(database)))
    timed("next troop", lambda: seat.press("down"), REPEATS)
    seat.press("/")
    timed("first letter of a search", lambda: seat.press("s"))
    letters = iter("lime 99")
    timed("each later letter", lambda: seat.press(next(letters)), len("lime 99"))
    seat.press("enter", "2", "enter", "down", "down")
    timed("list the armours", lambda: seat.press("enter"))
    seat.press("escape", "escape", "escape", "4")
    timed("start with a full bag", lambda: seat.press("1"))


if __name__ == "__main__":
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            measure(size, Path(scratch))
