"""How taps slow with ten times the creatures, and with a log of 100,000 entries.

Run it with `.venv/bin/python -m benchmarks.growth`.
"""

import re
from collections import defaultdict
from statistics import median

from benchmarks.table import Table, lay, serving
from benchmarks.timing import in_turns

# With the sample's 47, these make 470.
REINFORCEMENTS = ["30 orcs", "5 wolves", "8 bandits", "ogre", "troll", "harpy", "ghoul"] * 9


def compare(title: str, plain: list[Table], grown: Table, rounds: int) -> None:
    """The grown table takes turns with each plain one."""
    times = defaultdict(list)
    grown_jobs = {f"{name}, grown": job for name, job in grown.everyday().items()}
    for table in plain:
        jobs = table.everyday()
        for name, taken in in_turns(jobs | grown_jobs, rounds, warm_up=2).items():
            times[name] += taken
    print(f"\n| Work | The sample | {title} | Ratio |\n| --- | --- | --- | --- |")
    for name in jobs:
        before, after = median(times[name]), median(times[f"{name}, grown"])
        print(f"| {name} | {before:.1f} ms | {after:.1f} ms | {after / before:.2f} |")


def main() -> None:
    with serving() as server:
        (old,) = lay(server, log=100_000)
        # Several, so that none has time to grow a log of its own.
        sample, horde, *new = lay(server, 17)
        for foes in REINFORCEMENTS:
            horde.press("foes", text=foes)
        count = len(re.findall(r'name="who"\s+value=', horde.tracker))
        compare(f"{count} creatures", [sample], horde, rounds=100)
        compare("100,000 entries", new, old, rounds=10)


if __name__ == "__main__":
    main()
