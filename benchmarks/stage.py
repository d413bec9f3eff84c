"""CPU time that the stage takes to draw a frame of a busy battle."""

import statistics
import time
from itertools import cycle

from benchmarks.harness import Row, p95
from tui_battle.database.loading import load_art
from tui_battle.database.model.art import Art
from tui_battle.stage.sprites.figure import Badge, Figure, Plan
from tui_battle.stage.stage import Stage

SIZES = (80, 15), (160, 34)
HEROES = "maren", "pim", "odile", "rook"
ENEMIES = "bog_slime", "wick_moth", "burr_boar", "fen_leech", "puffcap", "keg_imp"
FRAMES_A_BLOW = 40


def measure(art: Art, columns: int, rows: int) -> tuple[float, list[float]]:
    """Milliseconds for the first frame and each later one, as each common animation hits six enemies."""
    started = time.process_time()
    stage = Stage(art, "ranks", "mistfen")
    stage.resize(columns, rows)
    party = [Figure(key, "party", key, labelled=False) for key in HEROES]
    badges = (Badge("☠", "magic", ("Poison",)),)
    troop = [
        Figure(key, "enemy", key, key, hp=99, max_hp=99, badges=badges, plans=(Plan("Bite"),))
        for key in ENEMIES
    ]
    stage.set_figures(party + troop, 0)
    stage.draw(0)
    first, now = time.process_time() - started, 0.0
    costs = []
    for hero, animation in zip(cycle(HEROES), load_art("common").animations):
        stage.lunge(hero, now)
        stage.animate(animation, ENEMIES, now, hero)
        stage.shake(now)
        stage.flash(now)
        for key in ENEMIES:
            stage.hurt(key, now)
            stage.popup(key, "128", now)
            stage.update(key, now, hp=stage.figure(key).hp - 4)
        for _ in range(FRAMES_A_BLOW):
            now += 1 / 60
            started = time.process_time()
            stage.draw(now)
            costs.append((time.process_time() - started) * 1000)
    return first * 1000, costs


def measure_motions(art: Art, columns: int, rows: int) -> list[float]:
    """Milliseconds for each frame of every common motion, aimed at six enemies."""
    stage = Stage(art, "ranks", "mistfen")
    stage.resize(columns, rows)
    stage.set_figures(
        [Figure(key, "party" if key in HEROES else "enemy", key) for key in HEROES + ENEMIES], 0
    )
    costs, now = [], 0.0
    for motion in load_art("common").motions:
        stage.play_motion(HEROES[0], motion, ENEMIES, now)
        while stage.is_moving(now):
            now += 1 / 60
            started = time.process_time()
            stage.draw(now)
            costs.append((time.process_time() - started) * 1000)
    return costs


def rows():
    art = load_art("classic")
    for size in SIZES:
        costs = measure_motions(art, *size)
        measured = f"mean {statistics.mean(costs):.1f} ms, p95 {p95(costs):.1f} ms"
        yield Row("CPU a frame of a motion, a stage of {}x{}".format(*size), "", measured)
    for size in SIZES:
        first, costs = measure(art, *size)
        measured = f"mean {statistics.mean(costs):.1f} ms, p95 {p95(costs):.1f} ms, first {first:.0f} ms"
        yield Row("CPU a frame of an animation, a stage of {}x{}".format(*size), "", measured)
