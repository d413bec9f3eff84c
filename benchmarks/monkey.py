"""Random keys, clicks and resizes on every screen, by a stepped clock. Exits with 1 at a crash or dead end.

    python -m benchmarks.monkey [--events N] [--seed N] [--scene NAME | --through TALE]

Each visit has a seed of its own, and a fault is printed with the options that repeat it. `--through` stays
with one run, against feeble enemies, until the monkey has won it.
"""

import argparse
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

from tests.ui.monkey import files_in, set_loose
from tests.ui.monkey_scenes import SCENES, pushover, saved_run
from tui_battle.campaign.session import Session
from tui_battle.database.loading import BUILT_IN

EVENTS_A_VISIT = 300


def through_a_run(tale: str, first_seed: int, folder: Path) -> None:
    """The monkey often leaves for the title, so it is let in again by Continue after each visit."""
    events, act = Counter(), 0
    for seed in count(first_seed):
        events[act] += set_loose(partial(saved_run, tale), seed, EVENTS_A_VISIT // 3, folder).total()
        with files_in(folder), Session(pushover(tale), tale) as session:
            if any(run.won for run in session.records.runs):
                break
            act = session.run.state.act if session.run else 0
    print(f"Won {tale}, after", ", ".join(f"{n:,} events in act {act + 1}" for act, n in events.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first visit")
    parser.add_argument("--scene", choices=SCENES)
    parser.add_argument("--through", choices=BUILT_IN)
    options = parser.parse_args()
    names = [options.scene] if options.scene else list(SCENES)
    seen, faults = Counter(), 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        if options.through:
            through_a_run(options.through, options.seed, Path(root))
            return 0
        for seed in count(options.seed):
            if seen.total() + faults * EVENTS_A_VISIT >= options.events:
                break
            name = names[seed % len(names)]
            try:
                seen += set_loose(SCENES[name], seed, EVENTS_A_VISIT, Path(root, str(seed)))
            except Exception:
                faults += 1
                print(f"--scene {name} --seed {seed} --events 1\n{traceback.format_exc(-6)}", flush=True)
    for screen, events in seen.most_common():
        print(f"{events:>8,}  {screen}")
    visits, seconds = seed - options.seed, time.process_time()
    print(f"{seen.total():,} events in {visits} visits, {seconds:.0f} s of CPU. Faults: {faults}.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
