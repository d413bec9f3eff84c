"""How soon the first screen, each later screen and each command's output come."""

import re
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import (
    BACK,
    ENTER,
    SIZES,
    TALES,
    Game,
    Row,
    cells,
    command_cost,
    empty_cache,
    median,
    new_player,
    opening_cost,
    typical,
)
from benchmarks.motion import busiest_troop
from benchmarks.projects import large_project
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load

USUAL_PROJECT = 200
PAIRS = 7
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("New run")

Empty().run()
"""

# A key or an entry of the title, some text that it brings, and what that screen is.
TOUR = (
    ("Settings", "Reduced motion", "settings"),
    (BACK, "Quit", "title"),
    ("Records", "which tale?", "choice of tale"),
    (ENTER, "Not met yet", "records"),
    (BACK, "which tale?", "choice of tale"),
    (BACK, "Quit", "title"),
    ("Single battle", "which tale?", "choice of tale"),
    (ENTER, "Search", "picker"),
    (ENTER, "Troops", "picker"),
    (ENTER, "Pause", "battle"),
    ("?", "Mouse", "help"),
)
SETTING_OUT = (
    ("New run", "Achievements", "choice of tale"),
    (ENTER, "Enemy HP", "new run"),
    (ENTER, "hero called", "name"),
    (ENTER, "Continue", "story"),
)


def key_for(game, entry):
    return re.search(rf"(\d) {entry}", game.text)[1] if entry.istitle() or " " in entry else entry


def tour(size):
    """Each screen's cost and name."""
    for steps in (TOUR, SETTING_OUT):
        with new_player(), Game(size=size) as game:
            game.opening("Quit")
            game.wait(0.3)
            for key, text, name in steps:
                game.settle()
                yield game.answer(key_for(game, key), text), name


def beside_an_empty_app():
    """The two take turns, so that both meet the same load."""

    def pair():
        with Game(program=(sys.executable, "-c", EMPTY_APP)) as app:
            empty = app.opening("New run")
        return opening_cost("New run"), empty

    ours, empty = map(median, zip(*[pair() for _ in range(PAIRS + 1)][1:], strict=True))
    return f"{ours.wall / empty.wall:.2f}x: {ours} against {empty}"


def hasty_key(text):
    """The title imports what comes next while it waits, and this gives it no time to."""
    with Game() as game:
        game.opening("New run")
        return game.answer(ENTER, text)


def first_ever(measure, *arguments):
    with empty_cache():
        return measure(*arguments)


def rows():
    yield Row("Title screen, beside an empty Textual app", "1.2x", beside_an_empty_app())
    yield Row("New run, on the title's first frame", "100 ms", typical(hasty_key, "Achievements"))
    with new_player():
        with Session(load("classic"), "classic") as session:
            session.begin(Start(1), "Maren")
        yield Row("Continue, on the title's first frame", "100 ms", typical(hasty_key, "Pause"))
    for size in SIZES:
        costs = list(tour(size))
        yield Row(f"Slowest later screen, {cells(size)}", "100 ms", "{}: {}".format(*max(costs)))
        yield Row(f"Into a battle, {cells(size)}", "100 ms", next(c for c, name in costs if name == "battle"))
    yield Row("`play classic`", "", typical(opening_cost, "Enemy HP", "play", "classic"))
    battle = "Pause", "play", "classic", "--troop", busiest_troop("classic")
    yield Row("`play classic --troop ID`", "", typical(opening_cost, *battle))
    with tempfile.TemporaryDirectory() as folder:
        project = large_project(USUAL_PROJECT).write(Path(folder))
        cost = typical(opening_cost, "Search", "play", project)
    yield Row(f"`play PROJECT`, {USUAL_PROJECT} skills and troops", "", cost)
    yield Row("`--help`", "", typical(command_cost, "--help"))
    yield Row("`list classic`", "", typical(command_cost, "list", "classic"))
    one_battle = "sim", "classic", "--troop", busiest_troop("classic"), "--battles", 1, "--policy", "attack"
    yield Row("`sim classic`, one battle", "", typical(command_cost, *one_battle))
    yield Row("`check`, slowest tale", "", max(command_cost("check", tale) for tale in TALES))
    cold = first_ever(opening_cost, "New run"), first_ever(command_cost, "list", "classic")
    yield Row("With an empty cache: the title; `list classic`", "", "{}; {}".format(*cold))
