"""Give spoilt files to the real commands, under caps on time and memory. Exits with 1 at a crash or a hang.

    python -m benchmarks.fuzz [--cases N] [--seed N] [--kind NAME]

A fault is printed with the options that repeat it. POSIX only.
"""

import argparse
import resource
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.cli.fuzzing import KINDS, HangError, try_case

MOST_MEMORY = 2 * 1024**3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=300, help="of each kind")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--kind", choices=KINDS, action="append")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    faults = Counter()
    for kind in options.kind or KINDS:
        statuses = Counter()
        for seed in range(options.seed, options.seed + options.cases):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                try:
                    statuses += try_case(kind, seed, Path(folder))
                except (Exception, HangError):
                    faults[kind] += 1
                    last_lines = traceback.format_exc().strip().splitlines()[-9:]
                    print(f"--kind {kind} --seed {seed} --cases 1", *last_lines, "", sep="\n", flush=True)
        refused = statuses.total() - statuses[0]
        print(
            f"{kind}: {statuses.total()} commands, {refused} refusals, {faults[kind]} faults",
            flush=True,
        )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
