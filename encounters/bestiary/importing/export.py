"""The bestiary as CSV that a spreadsheet can't mistake for formulas or dates."""

import csv
import io
import json
import re
from collections.abc import Iterable

from encounters.bestiary.statblocks.spells import write_spells
from encounters.bestiary.statblocks.tables import OUR_COLUMNS
from rules.monster_attacks import write_attacks
from rules.special_attacks import write_special_attacks
from rules.stat_block import StatBlock

HEADER = (
    "Name",
    "Hit Dice",
    "HP",
    "Ascending AC",
    "Attack bonus",
    "Attack routine",
    "Saves",
    "Morale",
    "Move",
    "Special",
    "Original text",
    *OUR_COLUMNS,
    "XP",
    "Number appearing",
    "Treasure",
)
FORMULA = re.compile(r"'*[-=+@\t\r]|'\d+[-/]\d+\**$")
# 1-1 and 1/2 would come back as dates, and these don't.
RANGE = re.compile(r"\d+-\d+")
UNDATED = {"-": "–", "1/2": "½", "1/4": "¼"}


def write_csv(blocks: Iterable[StatBlock]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADER)
    writer.writerows(map(_row, blocks))
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to know that it is UTF-8.


def _as_json(written: object) -> str:
    return json.dumps(written, ensure_ascii=False) if written else ""


def _row(block: StatBlock) -> list[str | int | None]:
    saves = zip("DWPBS", block.saves or (), strict=False)
    cells: list[str | int | None] = [
        block.name,
        re.sub("|".join(UNDATED), lambda found: UNDATED[found[0]], str(block.hit_dice)),
        block.hp[0] if block.hp else None,
        block.ac,
        block.attack_bonus,
        write_attacks(block.attacks),
        " ".join(f"{letter}{save}" for letter, save in saves),
        block.morale,
        block.move,
        block.special,
        block.source,
        write_spells(block.spells),
        block.caster_level,
        _as_json(write_special_attacks(block.special_attacks)),
        _as_json(block.defences.written),
        " ".join(sorted(block.unsure)),
        block.xp,
        block.appearing.replace("-", UNDATED["-"])
        if RANGE.fullmatch(block.appearing)
        else block.appearing,
        block.treasure,
    ]
    return [f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in cells]
