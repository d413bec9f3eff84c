"""How soon the first screen, each later screen and each command's output come."""

import tempfile
from pathlib import Path

from benchmarks.harness import (
    BACK,
    ENTER,
    SIZES,
    TALES,
    Game,
    Row,
    command_cost,
    new_player,
    opening_cost,
    typical,
)
from benchmarks.motion import busiest_troop
from benchmarks.projects import large_project

USUAL_PROJECT = 200

# A key, some text that it brings, and what that screen is.
TOUR = (
    ("5", "Reduced motion", "settings"),
    (BACK, "Quit", "title"),
    ("4", "which tale?", "choice of tale"),
    (ENTER, "Not met yet", "records"),
    (BACK, "which tale?", "choice of tale"),
    (BACK, "Quit", "title"),
    ("2", "which tale?", "choice of tale"),
    (ENTER, "Search", "picker"),
    (ENTER, "Troops", "picker"),
    (ENTER, "Pause", "battle"),
    ("p", "Resume", "pause"),
    (BACK, "Pause", "battle"),
    ("?", "Mouse", "help"),
)
SETTING_OUT = (
    ("1", "Achievements", "choice of tale"),
    (ENTER, "Enemy HP", "difficulty"),
    (ENTER, "hero called", "name"),
    (ENTER, "Continue", "story"),
    (ENTER, "Act 1", "story"),
    (BACK, "Equipment", "party"),
    (BACK, "Act 1", "story"),
    (ENTER, "Skip it", "event"),
    (ENTER, "PgUp", "battle"),
)


def tour(size):
    """Each screen's cost and name."""
    for steps in (TOUR, SETTING_OUT):
        with new_player(), Game(size=size) as game:
            game.opening("New run")
            game.wait(0.3)
            for key, text, name in steps:
                game.settle()
                yield game.answer(key, text), name


def hasty_key():
    """The title loads the tales while it waits, and this gives it no time to."""
    with Game() as game:
        game.opening("New run")
        return game.answer(ENTER, "Achievements")


def rows():
    yield Row("Title screen", "400 ms", typical(opening_cost, "New run"))
    battles = (
        typical(opening_cost, "Pause", "play", tale, "--troop", busiest_troop(tale), times=3)
        for tale in TALES
    )
    yield Row("`play TALE --troop ID`, slowest tale", "400 ms", max(battles))
    with tempfile.TemporaryDirectory() as folder:
        project = large_project(USUAL_PROJECT).write(Path(folder))
        cost = typical(opening_cost, "Search", "play", project)
    yield Row(f"`play PROJECT`, {USUAL_PROJECT} skills and troops", "400 ms", cost)
    for size in SIZES:
        costs, cells = list(tour(size)), "x".join(map(str, size))
        yield Row(f"Slowest later screen, {cells}", "100 ms", "{}: {}".format(*max(costs)))
        yield Row(f"Into a battle, {cells}", "100 ms", max(cost for cost, name in costs if name == "battle"))
    yield Row("Enter on the title's very first frame", "100 ms", typical(hasty_key, times=3))
    yield Row("`--help`", "200 ms", typical(command_cost, "--help"))
    for command in ("list", "check"):
        costs = (typical(command_cost, command, tale, times=3) for tale in TALES)
        yield Row(f"`{command}`, slowest tale", "300 ms", max(costs))
