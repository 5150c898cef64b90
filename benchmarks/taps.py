"""Times everyday requests against the real server, in turns with the baseline.

Run it with `.venv/bin/python -m benchmarks.taps`.
"""

from benchmarks.baseline import baseline
from benchmarks.table import lay, serving
from benchmarks.timing import in_turns, report


def main() -> None:
    with serving() as server, baseline() as stock:
        table, melee = lay(server, 2)
        jobs = {"Baseline": stock, **table.everyday(), **melee.in_a_melee()}
        # The warm-up also fills the 200 log entries that every page reads for Undo.
        report(in_turns(jobs, rounds=300, warm_up=70))


if __name__ == "__main__":
    main()
