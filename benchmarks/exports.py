"""How long an export and an import of 20,000 log entries keep the write lock from other tables.

Run it with `.venv/bin/python -m benchmarks.exports`.
"""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks.table import lay, serving
from benchmarks.timing import milliseconds
from tests.server import Server


def longest_lock(server: Server, *command: object) -> float:
    """In milliseconds, as seen by another writer who asks for the lock every millisecond."""
    database = sqlite3.connect(server.data / "wardrum.sqlite3", timeout=0, isolation_level=None)
    longest, free_at = 0.0, time.perf_counter()
    with closing(database), ThreadPoolExecutor() as pool:
        running = pool.submit(server.do, *command)
        while not running.done():
            try:
                database.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - free_at)
            else:
                free_at = time.perf_counter()
            time.sleep(0.001)
        running.result()
    return 1000 * longest


def taps_during(server: Server, *command: object) -> list[float]:
    (other,) = lay(server)
    tap, times = other.hurt(other.sheet, "Ysolde"), []
    tap()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(server.do, *command)
        while not running.done():
            times.append(milliseconds(tap))
            time.sleep(0.1)
        running.result()
    return times


def main() -> None:
    with serving() as server:
        lay(server, log=20_000)
        file = server.data.with_name("export.json")
        print("| Work | Longest hold of the lock | Another table's slowest tap |")
        print("| --- | --- | --- |")
        for command in (("export_campaign", 1, file), ("import_campaign", file)):
            lock, tap = longest_lock(server, *command), max(taps_during(server, *command))
            print(f"| `{command[0]}` | {lock:.0f} ms | {tap:.0f} ms |")


if __name__ == "__main__":
    main()
