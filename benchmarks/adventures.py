"""How long modules take to read, by shape and by size, and how long a room takes to show.

Run `python -m benchmarks.adventures`. Times are of the processor. Time that grows in line with size
shows as a steady figure for each hundred rooms. No two rooms are alike, so caches gain little.
"""

import random
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from adventures.reading import foes_named_in, read_adventure, read_room
from adventures.reading.limits import LONGEST_ROOM, MOST_CHARACTERS, MOST_ROOMS
from encounters.bestiary.statblocks import SHIPPED
from rules.refusal import Refusal

SIZES = (300, 3000)
PROSE = "Water stands 3 inches deep between the {} pillars, and drains toward room {}. " * 5
FIGURES = "{} {}s: AC 14, HD {}, #At 1 spear, Dam 1d6, Mv 30', Sv F1, ML 8, XP 25 ea."
TABLE = "Searching it (1d4):\n1. Mud\n2. A boot\n3. 2d6 sp\n4. A leech"
# Each is repeated to make one long line, and then many short ones.
HOSTILE = (
    "*a",
    "[[a",
    "(",
    "1 ",
    "1. ",
    "|1",
    "AC 1, HD 1, ",
    "d6 1 a, ",
    "A ",
    "a-",
    "☐ 1",
    " ",
    "> ",
)


def names(count: int) -> Iterator[str]:
    dice = random.Random(count)
    for _ in range(count):
        yield "".join(dice.choices("bgklmnoruz", k=7)).title()


def rooms(count: int) -> Iterator[tuple[int, str, str, str]]:
    for key, name in enumerate(names(count), 1):
        rest = FIGURES.format(key % 7 + 2, name, key % 9 + 1)
        if key % 10 == 0:
            rest += f"\n\n{TABLE}"
        yield key, f"{name} Hall", PROSE.format(*[name, key + 1] * 5), rest


def markdown(count: int) -> str:
    room = "## {}. {}\n\n> It is dark and wet.\n\n{}\n\n{}\n\n"
    return "".join(room.format(*each) for each in rooms(count))


def pdf_text(count: int) -> str:
    lines = []
    for key, title, prose, rest in rooms(count):
        for paragraph in (f"{key}. {title.upper()}: {prose}", *rest.splitlines()):
            lines += textwrap.wrap(paragraph, 46)
    pages = ["\n".join(lines[start : start + 90]) for start in range(0, len(lines), 90)]
    return "".join(f"The Wet Halls\n{page}\n{n}\n\f\n" for n, page in enumerate(pages, 1))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(Refusal):
        work()
    return time.process_time() - start


def main() -> None:
    for shape in (markdown, pdf_text):
        for size in SIZES:
            text = shape(size)
            start = time.process_time()
            found = read_adventure(text)
            took = time.process_time() - start
            assert sum(room.is_room for room in found.rooms) == size
            print(
                f"{shape.__name__}, {size} rooms: {took:.2f} s, {took / size * 100:.3f} a hundred"
            )
    shown = read_adventure(markdown(100)).rooms
    print(f"A room's blocks: {seconds(lambda: [read_room(r.text) for r in shown]) * 10:.1f} ms")
    known = [*(replace(SHIPPED[0], name=name) for name in names(5000)), *SHIPPED]
    for when in ("first", "later"):
        took = seconds(lambda: foes_named_in("2d4 giant rats", known))
        print(f"Foes named in a row, of 5,000 known, {when}: {took * 1000:.1f} ms")
    too_much = {"characters": "a" * (MOST_CHARACTERS + 1), "rooms": markdown(MOST_ROOMS + 1)}
    for what, text in too_much.items():
        print(f"Too many {what}, refused: {seconds(partial(read_adventure, text)):.2f} s")
    texts = [
        (piece + joint) * (LONGEST_ROOM // 2 // len(piece))
        for piece in HOSTILE
        for joint in ("", "\n")
    ]
    for read in (read_adventure, read_room):
        took, text = max((seconds(partial(read, text[:LONGEST_ROOM])), text[:12]) for text in texts)
        print(f"{read.__name__}, the worst of {len(texts)} hostile texts: {took:.2f} s, {text!r}")


if __name__ == "__main__":
    main()
