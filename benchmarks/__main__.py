"""Measure the game against its goals, and print the figures as Markdown tables. Linux only.

python -m benchmarks [PART...] [--docs]
"""

import argparse
import compileall
import os
import platform
import re
import time
from importlib import import_module, metadata
from pathlib import Path

from benchmarks.harness import empty_cache, new_player

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/performance.md"
# The simulator comes first: a child's peak memory is never reported as less than its parent's.
PARTS = (
    "simulation",
    "starts",
    "motion",
    "key_timestamps",
    "planning",
    "run_length",
    "long_play",
    "projects",
    "sound",
    "stage",
    "engine",
    "player_model",
)


def table(part):
    """Each line is printed as soon as it is known."""
    lines, load = ["| Figure | Goal | Measured |", "| --- | --- | --- |"], os.getloadavg()[0]
    print(f"\n## {part}\n", *lines, sep="\n", flush=True)
    start = time.monotonic()
    with new_player():
        for row in import_module(f"benchmarks.{part}").rows():
            lines.append("| {} | {} | {} |".format(*row))
            load = max(load, os.getloadavg()[0])
            print(lines[-1], flush=True)
    versions = f"Python {platform.python_version()}, Textual {metadata.version('textual')}"
    conditions = (
        f"\n{os.cpu_count()} cores ({platform.machine()}), load average up to {load:.1f}, {versions}."
    )
    print(conditions, f"It took {time.monotonic() - start:.0f} s.")
    return "\n".join([*lines, conditions])


def write_into_page(part, text):
    place = re.compile(rf"(<!-- {part} -->\n).*?(<!-- end -->)", re.DOTALL)
    PAGE.write_text(place.sub(lambda found: f"{found[1]}{text}\n{found[2]}", PAGE.read_text()))


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--docs", action="store_true", help="also write the tables into docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)!r}; the parts are {', '.join(PARTS)}")
    for name in ("PYTHONDONTWRITEBYTECODE", "NO_COLOR"):
        os.environ.pop(name, None)
    compileall.compile_dir(ROOT / "tui_battle", quiet=1)  # as installing it would
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with empty_cache():
        for part in PARTS:
            if part in (options.parts or PARTS):
                text = table(part)
                if options.docs:
                    write_into_page(part, text)


main()
