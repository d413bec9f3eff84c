"""Frames, keys and rest in a battle: on a quick link and a slow one, and while saving."""

import os
import random
import sys
import time
from functools import cache
from itertools import cycle, islice, pairwise

from benchmarks.harness import BACK, DOWN, SIZES, TALES, UP, Game, Row, new_player, p95
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load

SECONDS = 6
KEYS = 60
SLOW_LINK = 100_000
SAVES_A_SECOND, FSYNC_DELAYS_MS = 5, (25, 100)
LOG_KEYS = ("[", "Scroll"), (BACK, "Pause")
MENU_KEYS = (DOWN, "▶ 2"), (UP, "▶ 1")


@cache
def busiest_troop(tale):
    """The one that opens with the most enemies on the stage; of those, the last."""
    database = load(tale)

    def crowd(troop):
        battle = Battle(database, make_setup(database, troop))
        battle.advance()
        return len(battle.state.troop.alive)

    return max(reversed(fightable_troops(database)), key=crowd)


def bots_battle(tale, **options):
    game = Game("play", tale, "--troop", busiest_troop(tale), "--auto", "--seed", 1, **options)
    game.opening("Pause")
    game.wait(1)
    return game


def players_battle(**options):
    game = Game("play", "classic", "--troop", busiest_troop("classic"), "--seed", 1, **options)
    game.opening("Fight")
    return game


def key_delay(game, keys, count):
    """The 95th percentile. The keys come at uneven times, so that they do not fall in step with frames."""
    dice, delays = random.Random(0), []
    for key, text in islice(cycle(keys), count):
        game.wait(dice.uniform(0.05, 0.12))
        delays.append(game.answer(key, text).wall)
    return f"{p95(delays) * 1000:.0f} ms"


def in_action(size, cpu_goal):
    cells, stretches = "x".join(map(str, size)), []
    for tale in TALES:
        with bots_battle(tale, size=size) as game:
            stretches.append(game.watch(SECONDS))
    cpu = max(each.cost.cpu / len(each.frames) for each in stretches)
    yield Row(
        f"Frames a second, busiest battles, {cells}", "58", f"{min(each.fps for each in stretches):.1f}"
    )
    yield Row(f"CPU a frame, {cells}", cpu_goal, f"{cpu * 1000:.1f} ms")
    with bots_battle("classic", size=size) as game:
        yield Row(f"Key to screen, p95, in an action, {cells}", "20 ms", key_delay(game, LOG_KEYS, KEYS))


def in_a_menu(size):
    cells = "x".join(map(str, size))
    with players_battle(size=size) as game:
        yield Row(f"Key to screen, p95, in a battle menu, {cells}", "20 ms", key_delay(game, MENU_KEYS, KEYS))
        yield Row(f"Waiting in a battle menu, {cells}", "3% CPU", at_rest(game))


def at_rest(game):
    game.wait(1)
    game.settle()
    cost, _, written = game.watch(4)
    output = f"{written / cost.wall / 1000:.0f} KB/s" if written else "no output"
    return f"{cost.cpu / cost.wall:.1%} CPU, {output}"


def on_a_slow_link(size):
    link = f"{SLOW_LINK // 1000} KB/s link, {size[0]}x{size[1]}"
    with bots_battle("classic", size=size, link=SLOW_LINK) as game:
        measured = f"{game.watch(3).fps:.0f} frames a second; key to log {key_delay(game, LOG_KEYS, 6)}"
        yield Row(f"In an action, {link}", "Sheds frames", measured)
    with players_battle(size=size, link=SLOW_LINK) as game:
        game.wait(3)
        yield Row(f"Key to screen, p95, in a battle menu, {link}", "", key_delay(game, MENU_KEYS, 20))


def while_saving(delay):
    program = sys.executable, "-m", __spec__.name, str(delay)
    with new_player(), bots_battle("classic", program=program) as game:
        stretch = game.watch(SECONDS)
    gap = max(later - earlier for earlier, later in pairwise(stretch.frames))
    measured = f"{stretch.fps:.1f} frames a second; longest gap {gap * 1000:.0f} ms"
    return Row(f"Saving {SAVES_A_SECOND} times a second, {delay} ms an `fsync`", "No frame lost", measured)


def rows():
    for size, cpu_goal in zip(SIZES, ("4 ms", "7 ms"), strict=True):
        yield from in_action(size, cpu_goal)
        yield from in_a_menu(size)
    with Game() as game:
        game.opening("New run")
        yield Row("On a still screen", "0.5% CPU, no output", at_rest(game))
    yield from map(while_saving, FSYNC_DELAYS_MS)
    for size in SIZES:
        yield from on_a_slow_link(size)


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
