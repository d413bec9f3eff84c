"""Every command and the picker on two large RPG Maker projects, one ten times the other."""

import tempfile
from pathlib import Path

from benchmarks.harness import DOWN, ENTER, Game, Row, command_cost
from tests.database.project_builder import ProjectBuilder, command, damage, effect, member, say

SIZES = (2_000, 20_000)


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


def measure(project):
    """Each figure's name and cost."""
    yield "Size of its data", f"{sum(file.stat().st_size for file in project.rglob('*.json')) / 1e6:.1f} MB"
    with Game("play", project) as game:

        def step(key, text):
            game.settle()
            return game.answer(key, text)

        yield "`play`, to the picker", game.opening("Search")
        yield "Next troop", step(DOWN, "Band 2")
        step("/", "Clear")
        yield "First letter of a search", step("9", "Band 29")
        yield "A later letter", step("9", "Band 199")
        step(ENTER, "Troops")
        yield "Into a battle", step("1", "Pause")
        yield "Memory", f"{game.megabytes:.0f} MB"
    yield "`list`", command_cost("list", project)
    yield "`check`", command_cost("check", project)
    yield "`sim --troop 2`", command_cost("sim", project, "--troop", 2)


def rows():
    figures = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            figures.append(dict(measure(large_project(size).write(Path(folder)))))
    for name in figures[0]:
        yield Row(name, "", "; ".join(str(each[name]) for each in figures))
