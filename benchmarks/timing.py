"""Timing jobs in turns with the baseline, so that a busy moment slows them all alike."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Job = Callable[[], object]
Times = dict[str, list[float]]
_pauses: list[float] = []


def milliseconds(job: Job) -> float:
    _pauses.clear()
    started = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - started - sum(_pauses))


@contextmanager
def not_counted() -> Iterator[None]:
    """For what a job does in place of a browser, before and after its request."""
    started = time.perf_counter()
    yield
    _pauses.append(time.perf_counter() - started)


def in_turns(jobs: dict[str, Job], rounds: int, warm_up: int) -> Times:
    times = defaultdict(list)
    for _ in range(warm_up + rounds):
        for name, job in jobs.items():
            times[name].append(milliseconds(job))
    return {name: taken[warm_up:] for name, taken in times.items()}


def p95(taken: list[float]) -> float:
    return statistics.quantiles(taken, n=20)[-1]


def report(times: Times) -> None:
    yardstick = statistics.median(times["Baseline"])
    print("| Work | Median | Ratio | p95 | Ratio |\n| --- | --- | --- | --- | --- |")
    for name, taken in times.items():
        figures = (statistics.median(taken), p95(taken))
        cells = " | ".join(f"{ms:.1f} ms | {ms / yardstick:.1f}x" for ms in figures)
        print(f"| {name} | {cells} |")
