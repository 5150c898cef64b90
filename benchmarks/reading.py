"""How long monsters take to read, by kind of file and by size.

Run `python -m benchmarks.reading`. Time that grows in line with size shows as a steady
figure for each thousand. No two monsters are alike, so caches gain little.
"""

import io
import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import openpyxl

from encounters.bestiary.importing.files import MAX_BYTES, read_file
from rules.refusal import Refusal

SIZES = (500, 1000, 2000, 5000)
HEADER = ("Name", "AC", "HD", "Attacks", "Damage", "Morale")
PROSE = "It haunts wet cellars, and stands 3 feet tall when it troubles to stand at all. " * 8

Row = tuple[str, int, int, str, str, int]


def monsters(count: int) -> Iterator[Row]:
    dice = random.Random(count)
    for _ in range(count):
        name, limb = ("".join(dice.choices("bgklmnoruz", k=7)) for _ in range(2))
        damage = f"1d{dice.randint(2, 12)}/{dice.randint(1, 4)}d{dice.randint(2, 12)}"
        ac, hd, morale = dice.randint(0, 8), dice.randint(1, 20), dice.randint(2, 12)
        yield name.title(), ac, hd, f"2 {limb}s/1 bite", damage, morale


def stat_lines(count: int) -> bytes:
    line = "{} (AC {}; HD {}; MV 90' (30'); #AT {}; D {}; Save F2; ML {})\n"
    return "".join(line.format(*row) for row in monsters(count)).encode()


def book(count: int) -> bytes:
    block = (
        "{}\nArmor Class: {}\nHit Dice: {}\nNo. of Attacks: {}\nDamage: {}\nMovement: 40'\n"
        "No. Appearing: 1d6\nSave As: Fighter: 2\nMorale: {}\nTreasure Type: C\nXP: 75\n\n"
    )
    return "".join(f"{block.format(*row)}{PROSE}\n\n" for row in monsters(count)).encode()


def csv(count: int) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in (HEADER, *monsters(count))).encode()


def xlsx(count: int) -> bytes:
    workbook, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    for row in (HEADER, *monsters(count)):
        sheet.append(row)
    workbook.save(out)
    return out.getvalue()


def foundry(count: int) -> bytes:
    actors = [
        {
            "name": name,
            "type": "monster",
            "system": {"hp": {"hd": f"{hd}d8"}, "ac": {"value": ac}, "details": {"morale": morale}},
            "items": [{"type": "weapon", "name": name, "system": {"damage": damage.split("/")[1]}}],
        }
        for name, ac, hd, _, damage, morale in monsters(count)
    ]
    return json.dumps(actors).encode()


def seconds(data: bytes, expected: int | None = None) -> float:
    started = time.process_time()
    read = 0
    with suppress(Refusal):
        for entry in read_file(data):
            read += bool(entry.read())
    assert expected in (None, read), f"Read {read} of {expected}."
    return time.process_time() - started


def main() -> None:
    kinds: list[Callable[[int], bytes]] = [stat_lines, book, csv, xlsx, foundry]
    print(f"{'CPU seconds per 1,000':24}" + "".join(f"{size:>8,}" for size in SIZES))
    for make in kinds:
        times = (seconds(make(size), size) * 1000 / size for size in SIZES)
        print(f"{make.__name__:24}" + "".join(f"{each:8.2f}" for each in times))
    print("\nCPU seconds to refuse")
    for name, data in {
        "over 10 MB": b"x" * (MAX_BYTES + 1),
        "100,000 stat lines": stat_lines(100_000),
        "100,000 rows": csv(100_000),
        "a million brackets": b"[" * 1_000_000,
        "10 MB of prose": f"{PROSE}\n".encode() * 16_000,
    }.items():
        print(f"{name:24}{seconds(data, 0):8.2f}")


if __name__ == "__main__":
    main()
