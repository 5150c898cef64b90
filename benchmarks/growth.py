"""How taps slow with ten times the creatures, a log of 100,000 entries, or 3,000 rooms.

Run it with `.venv/bin/python -m benchmarks.growth`.
"""

import re
from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks.tab import Tab
from benchmarks.table import Table, lay, serving
from benchmarks.timing import in_turns
from tests.server import Server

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


def compare_rooms(server: Server) -> None:
    """Each has a module added, so that both list a full window of rooms."""
    short, long = lay(server, 2)
    jobs = {}
    for table, count in ((short, 30), (long, 3000)):
        script = (
            f"from benchmarks import scenes; scenes.add_rooms({table.path.split('/')[2]}, {count})"
        )
        server.do("shell", "--no-imports", "--command", script)
    compare("3,000 rooms", [short], long, rounds=100)
    for name, table in (("short", short), ("long", long)):
        adventure = Tab(table.gm, f"{table.path}adventure/")
        jobs[name] = partial(adventure.tap, f"{table.path}roll/", roll="1d6")
    before, after = map(median, in_turns(jobs, 100, warm_up=5).values())
    row = f"{before:.1f} ms | {after:.1f} ms | {after / before:.2f}"
    print(f"| A roll on the Adventure page | {row} |")


def main() -> None:
    with serving() as server:
        (old,) = lay(server, log=100_000)
        # Several, so that none has time to grow a log of its own.
        sample, horde, *new = lay(server, 17)
        for foes in REINFORCEMENTS:
            horde.press("foes", text=foes)
        count = len(re.findall(r'name="who"\s+value=', horde.tracker.html))
        compare(f"{count} creatures", [sample], horde, rounds=100)
        compare("100,000 entries", new, old, rounds=10)
        compare_rooms(server)


if __name__ == "__main__":
    main()
