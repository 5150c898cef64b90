"""Reading modules and random tables from text. Nothing here knows Django."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from adventures.reading.found import (
    Block,
    FoundAdventure,
    FoundRoom,
    Prose,
    ReadAloud,
    StatLine,
    TableLine,
)
from encounters.bestiary.statblocks import Foes, read_foes
from rules.random_tables import Row, Table, check
from rules.refusal import Refusal
from rules.stat_block import StatBlock


def read_adventure(text: str) -> FoundAdventure:
    opening, *parts = re.split(r"(?m)^#+ (\w{1,3})\. (.*)$", text.replace("\r", ""))
    rooms = [FoundRoom("", "Before you begin", opening.strip(), False)] if opening.strip() else []
    for key, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        rooms.append(FoundRoom(key, title.strip(), body.strip()))
    return FoundAdventure(opening.strip().partition("\n")[0].strip("# ")[:120], tuple(rooms))


def read_tables(text: str) -> list[Table]:
    found = re.findall(r"(?m)^(\d+)(?:-(\d+))?\.? +(.+?)\r?$", text)
    if not found:
        raise Refusal("There is no table in that.")
    rows = tuple(Row(int(low), int(high or low), said) for low, high, said in found)
    table = Table("", f"1d{rows[-1].high}", rows)
    check(table)
    return [table]


@lru_cache(maxsize=512)
def read_room(text: str) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for part in filter(None, re.split(r"\n\s*\n", text.strip())):
        if part.startswith(">"):
            blocks.append(ReadAloud(re.sub(r"(?m)^> ?", "", part)))
        elif link := re.fullmatch(r"\[\[(.+)]]", part):
            blocks.append(TableLine(part, link[1]))
        elif "AC " in part and "HD " in part:
            foes = read_foes(part, ())
            fixed = foes.count.minimum if foes.count.minimum == foes.count.maximum else None
            blocks.append(StatLine(part, foes.plural, fixed, foes))
        else:
            blocks.append(Prose(part))
    return tuple(blocks)


def foes_named_in(text: str, known: Sequence[StatBlock]) -> list[Foes]:
    """Those with a stat line in a sentence or a row, and those of `known` that it counts."""
    found = []
    for counted in re.findall(r"\d[\dd+]* [A-Za-z]+", text):
        with suppress(Refusal):
            if (foes := read_foes(counted, known)).from_bestiary:
                found.append(foes)
    return found
