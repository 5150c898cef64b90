"""Times everyday requests against this checkout and against an earlier commit, in turns.

Run it with `.venv/bin/python -m benchmarks.compare 057aaee`. Both use the packages installed here.
"""

import argparse
import io
import subprocess
import tarfile
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.tab import Tab
from benchmarks.table import ROOT, lay, serving
from benchmarks.timing import Job, milliseconds
from tests.server import Server

WARM_UP = 70


@contextmanager
def unpacked(commit: str) -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder)
        yield Path(folder)


def jobs_at(server: Server) -> dict[str, Job]:
    table, melee = lay(server, 2)
    phone = Tab(table.players[1], f"{table.path}fight/")
    save = {"who": table.pick("Ysolde"), "against": "death"}
    return {
        **table.everyday(),
        "A save on a sheet": lambda: table.sheet.tap(f"{table.path}save/", **save),
        "A phone's Fight tab": phone.refresh,
        **melee.in_a_melee(),
    }


def cpu_milliseconds(server: Server) -> float:
    """What its process has used so far. Only Linux lets another process ask."""
    clock = (~server.process.pid << 3) | 2  # As `clock_getcpuclockid` works it out.
    return 1000 * time.clock_gettime(clock)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=300)
    options = parser.parse_args()
    wall, cpu = defaultdict(list), defaultdict(list)
    with ExitStack() as stack:
        roots = {"then": stack.enter_context(unpacked(options.commit)), "now": ROOT}
        servers = {when: stack.enter_context(serving(root=root)) for when, root in roots.items()}
        jobs = {when: jobs_at(server) for when, server in servers.items()}
        for round_ in range(WARM_UP + options.rounds):
            for name in jobs["now"]:
                # Each goes first as often as the other.
                for when in sorted(servers, reverse=round_ % 2 == 0):
                    before = cpu_milliseconds(servers[when])
                    wall[name, when].append(milliseconds(jobs[when][name]))
                    cpu[name, when].append(cpu_milliseconds(servers[when]) - before)
    print(f"| Work | {options.commit} | Now | Ratio | CPU then | CPU now | Ratio |")
    print("| --- " * 7 + "|")
    for name in jobs["now"]:
        cells = [name]
        for times in (wall, cpu):
            then, now = (median(times[name, when][WARM_UP:]) for when in ("then", "now"))
            cells += [f"{then:.1f} ms", f"{now:.1f} ms", f"{now / then:.2f}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
