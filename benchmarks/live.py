"""From the GM's tap until every player holds the new page: at one table, and at a busy club.

Run it with `.venv/bin/python -m benchmarks.live 50 100`.
The club needs PostgreSQL's programs, and Linux.
"""

import argparse
import asyncio
import os
import random
import re
import time
from pathlib import Path

import psycopg

from benchmarks.baseline import baseline
from benchmarks.phones import Phone
from benchmarks.table import SEEN, Table, lay, serving
from benchmarks.timing import Job, in_turns, milliseconds, report
from scripts import postgres
from tests.server import Server

PAUSE, ACTIONS = 5, 24


class Evening:
    """A GM on the tracker, and players on their Fight tabs, which is the dearest page to make."""

    def __init__(self, table: Table, players: int) -> None:
        self.table, self.chief = table, table.pick("Grukk")
        self.gm = Phone(table.gm, table.gm.path)
        self.players = [Phone(each, f"{table.path}fight/") for each in table.players[:players]]
        self.taps = 0

    async def open(self, pages: asyncio.TaskGroup) -> list[asyncio.Task[None]]:
        watching = [pages.create_task(each.watch()) for each in (self.gm, *self.players)]
        for each in (self.gm, *self.players):
            await each.holds(1)
        return watching

    async def tap(self) -> float:
        """Next phase and damage, by turns."""
        self.taps += 1
        seen = re.findall(SEEN, self.gm.shown.html("round"))[0]
        revision, started = self.players[0].revision + 1, time.perf_counter()
        if self.taps % 2:
            await self.gm.tap(f"{self.gm.page}next/", seen=seen)
        else:
            await self.gm.tap(f"{self.table.path}hp/", who=self.chief, amount=1)
        for player in self.players:
            await player.holds(revision)
        return 1000 * (time.perf_counter() - started)


async def one_table(table: Table, stock: Job) -> None:
    evening, stocks, ours = Evening(table, players=6), [], []
    async with asyncio.TaskGroup() as pages:
        watching = await evening.open(pages)
        for _ in range(370):
            stocks.append(milliseconds(stock))
            ours.append(await evening.tap())
        for task in watching:
            task.cancel()
    report({"Baseline": stocks[70:], "Six players": ours[70:]})


async def club(tables: list[Table]) -> list[float]:
    """Any error, or a page that never catches up, ends the run with an error."""
    chance = random.Random(1)

    async def play(evening: Evening) -> list[float]:
        taken, start = [], time.perf_counter()
        for n in range(ACTIONS):
            # Tables don't take turns: each acts at some moment of every five seconds.
            await asyncio.sleep(start + PAUSE * (n + chance.random()) - time.perf_counter())
            taken.append(await evening.tap())
        return taken

    evenings = [Evening(table, players=5) for table in tables]
    async with asyncio.TaskGroup() as pages:
        watching = [task for evening in evenings for task in await evening.open(pages)]
        played = await asyncio.gather(*map(play, evenings))
        for task in watching:
            task.cancel()
    return [ms for taken in played for ms in taken]


def workers_of(parent: int) -> list[Path]:
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    processes = (Path("/proc", child) for child in children)
    return [each for each in processes if "spawn_main" in (each / "cmdline").read_text()]


def peak_megabytes(process: Path) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]) * 1024 // 10**6


def cpu_seconds(processes: list[Path]) -> tuple[float, float]:
    """Used so far by these, and by the whole machine."""
    ours = sum(int(n) for each in processes for n in (each / "stat").read_text().split()[13:15])
    user, nice, system, _, _, *interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    ticks = os.sysconf("SC_CLK_TCK")
    return ours / ticks, (user + nice + system + sum(interrupts)) / ticks


def at_a_club(server: Server, tables: list[Table], stock: Job) -> None:
    # Timed on the idle machine, since the club's load would flatter the ratio.
    times = in_turns({"Baseline": stock}, rounds=300, warm_up=50)
    workers = workers_of(server.process.pid)
    before = cpu_seconds(workers)
    report(times | {f"{len(tables)} tables": (taken := asyncio.run(club(tables)))})
    spent = zip(cpu_seconds(workers), before, strict=True)
    ours, everything = (1000 * (after - start) / len(taken) for after, start in spent)
    print(f"No errors. The workers peaked at {[peak_megabytes(each) for each in workers]} MB.")
    print(f"An action took {ours:.0f} ms of their CPU time, and {everything:.0f} ms in all.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clubs", nargs="*", type=int, default=[50], help="how many tables")
    clubs = parser.parse_args().clubs
    with baseline() as stock:
        with serving() as server:
            asyncio.run(one_table(lay(server)[0], stock))
        programs = postgres.find()
        if not programs:
            raise SystemExit("The club needs PostgreSQL's initdb and pg_ctl.")
        with postgres.running(programs, durable=True) as url:
            with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
                connection.execute("CREATE DATABASE club")
            with serving("--workers", "2", database=f"{url}/club") as server:
                tables = lay(server, max(clubs))
                for count in clubs:
                    at_a_club(server, tables[:count], stock)


if __name__ == "__main__":
    main()
