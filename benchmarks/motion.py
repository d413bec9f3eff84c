"""Frames, keys and rest in a battle: on a quick link and a slow one, and while saving."""

import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from functools import cache
from itertools import cycle, islice, pairwise
from pathlib import Path

from benchmarks.harness import BACK, DOWN, ENTER, SIZES, TALES, UP, Game, Row, cells, new_player, p95
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load, locate

SECONDS = 3
KEYS = 60
PAUSE_FOR_A_SCREEN = 0.1
SLOW_LINK = 100_000
SAVES_A_SECOND, FSYNC_DELAY_MS = 5, 100
LOG_KEYS = ("[", "Scroll"), (BACK, "Pause")
MENU_KEYS = (DOWN, "▶2"), (UP, "▶1")
WINDOW_KEYS = (ENTER, "─ Attack"), (BACK, "1 Attack")
PAUSE_KEYS = ("p", "Resume"), (BACK, "1 Attack")
INSPECT_KEYS = ("i", "Close"), (BACK, "1 Attack")


@cache
def busiest_troop(tale):
    """The one that opens with the most enemies on the stage; of those, the last."""
    database = load(tale)

    def crowd(troop):
        battle = Battle(database, make_setup(database, troop))
        battle.advance()
        return len(battle.state.troop.alive)

    return max(reversed(fightable_troops(database)), key=crowd)


def bots_battle(pack, troop=None, **options):
    game = Game("play", pack, "--troop", troop or busiest_troop(pack), "--auto", "--seed", 1, **options)
    game.opening("Pause")
    game.wait(0.7)
    return game


def players_battle(**options):
    game = Game("play", "classic", "--troop", busiest_troop("classic"), "--seed", 1, **options)
    game.opening("1 Fight")
    game.wait(0.8)
    game.answer(ENTER, "1 Attack")
    game.wait(0.2)
    return game


def key_delay(game, keys, count, pause=0.03):
    """The 95th percentile. The keys come at uneven times, so that they do not fall in step with frames."""
    dice, delays = random.Random(0), []
    for key, text in islice(cycle(keys), count):
        game.wait(dice.uniform(pause, pause + 0.05))
        delays.append(game.answer(key, text))
    return p95(delays)


def frames(*stretches):
    """No frame is sent while the picture stands still, as in a hit stop, or while the bot thinks."""
    fps = min(each.fps for each in stretches)
    cpu = max(each.cost.cpu / len(each.frames) for each in stretches)
    sent = max(each.written / each.cost.wall for each in stretches)
    gap = max(statistics.median(b - a for a, b in pairwise(each.frames)) for each in stretches)
    rate = f"{fps:.0f} frames a second, usually {gap * 1000:.1f} ms apart"
    return f"{rate}; CPU {cpu * 1000:.1f} ms each; {sent / 1000:.0f} KB/s"


def in_action(size, cpu_goal):
    stretches = []
    for tale in TALES:
        with bots_battle(tale, size=size) as game:
            stretches.append(game.watch(SECONDS))
            if tale == "classic":
                delay = key_delay(game, LOG_KEYS, KEYS // 3, PAUSE_FOR_A_SCREEN)
    yield Row(f"Busiest battles, {cells(size)}", f"60; {cpu_goal}", frames(*stretches))
    yield Row(f"Key in an action: the log, {cells(size)}", "20 ms", delay)


def in_a_menu(size):
    with players_battle(size=size) as game:
        yield Row(f"Waiting in a menu, {cells(size)}", "3% CPU", at_rest(game))
        windows = key_delay(game, WINDOW_KEYS, KEYS, PAUSE_FOR_A_SCREEN)
        yield Row(f"Key: the cursor, {cells(size)}", "20 ms", key_delay(game, MENU_KEYS, KEYS))
        yield Row(f"Key: a change of window, {cells(size)}", "20 ms", windows)
        for name, keys in (("pause", PAUSE_KEYS), ("inspect", INSPECT_KEYS)):
            yield Row(f"Key: {name}, {cells(size)}", "20 ms", key_delay(game, keys, KEYS, PAUSE_FOR_A_SCREEN))


def at_rest(game):
    game.settle()
    cost, _, written = game.watch(1.5)
    output = f"{written / cost.wall / 1000:.0f} KB/s" if written else "no output"
    return f"{cost.cpu / cost.wall:.1%} CPU, {output}"


def with_time_progress():
    with tempfile.TemporaryDirectory() as folder:
        system = shutil.copytree(locate("classic").folder, Path(folder, "timed")) / "system.toml"
        system.write_text(system.read_text().replace("[system]", '[system]\nbattle_system = "active"', 1))
        with bots_battle(system.parent, busiest_troop("classic")) as game:
            return Row("The same battle with time progress, 80x24", "60; 4 ms", frames(game.watch(SECONDS)))


def on_a_slow_link():
    link = f"{SLOW_LINK // 1000} KB/s link, 80x24"
    with bots_battle("classic", link=SLOW_LINK) as game:
        game.wait(4)
        delays = [game.wait(0.4) or game.answer(*step).wall for step in LOG_KEYS * 3]
    measured = f"{max(delays[::2]) * 1000:.0f} ms; {max(delays[1::2]) * 1000:.0f} ms"
    yield Row(f"Opening the log in an action; closing it, {link}", "100 ms", measured)
    with players_battle(link=SLOW_LINK) as game:
        game.wait(1)
        yield Row(
            f"Key: the cursor, {link}", "100 ms", key_delay(game, MENU_KEYS, KEYS // 3, PAUSE_FOR_A_SCREEN)
        )


def while_saving():
    program = sys.executable, "-m", __spec__.name, str(FSYNC_DELAY_MS)
    with new_player(), bots_battle("classic", program=program) as game:
        stretch = game.watch(SECONDS)
    gap = max(later - earlier for earlier, later in pairwise(stretch.frames))
    measured = f"{stretch.fps:.0f} frames a second; longest gap {gap * 1000:.0f} ms"
    return Row(f"Saving {SAVES_A_SECOND} times a second, {FSYNC_DELAY_MS} ms an `fsync`", "60", measured)


def rows():
    for size, cpu_goal in zip(SIZES, ("4 ms", "7 ms"), strict=True):
        yield from in_action(size, cpu_goal)
        yield from in_a_menu(size)
    yield with_time_progress()
    with Game() as game:
        game.opening("New run")
        game.wait(0.5)
        yield Row("On a still screen", "No output", at_rest(game))
    yield while_saving()
    yield from on_a_slow_link()


def play_and_save(delay):
    """The game as it is, but a run's half-fought battle is saved over and over, as if by a key."""
    from tui_battle.battle.players import make_player
    from tui_battle.campaign import bot
    from tui_battle.campaign.session import Session
    from tui_battle.cli import main
    from tui_battle.ui.app import GameApp

    session = Session(load("classic"), "classic")
    run = session.begin(Start(1, "normal"), "Maren")
    while run.request.kind != "battle":
        session.answer(bot.decide(run))
    battle, player = session.battle(), make_player("attack")
    for _ in range(10):
        battle.advance()
        battle.answer(player.decide(battle))

    def save():
        battle.timer_seconds += 1  # a battle that has not changed is not saved again
        session.save_battle()

    def on_ready(app):
        app.saving = session.is_saving
        app.set_interval(1 / SAVES_A_SECOND, lambda: app.is_saving() or save())

    sync = os.fsync
    os.fsync = lambda file: time.sleep(delay / 1000) or sync(file)
    GameApp.on_ready = on_ready
    main()


if __name__ == "__main__":
    play_and_save(int(sys.argv.pop(1)))
