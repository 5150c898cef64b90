"""Tables with a monster in each row, whether typed, pasted or saved from a spreadsheet."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace

from encounters.bestiary.statblocks import dates
from encounters.bestiary.statblocks.columns import SAVE_COLUMNS, Column, Extra
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, Excerpt, TooMany
from encounters.bestiary.statblocks.labels import FieldKind
from rules.armour import flip
from rules.damage_by_weapon import with_printed_bonus
from rules.effects.formulas import HIGHEST_LEVEL
from rules.stat_block import StatBlock

Row = tuple[str, Sequence[str]]  # Where it is, and its cells.

WORDS = (FieldKind.NAME, FieldKind.MOVE, FieldKind.APPEARING, FieldKind.TREASURE)  # Kept as typed.
FIGURES = [kind for kind in FieldKind if kind.fills and kind not in WORDS]
OUR_COLUMNS = ("Spells", "Caster level", "Special attacks", "Defences", "Unsure")
STRAY_CELLS = "Its cells don't line up with the header. Is there a stray separator?"
BLANK = re.compile(r"[-–—?]*|null|nan", re.I)
NO_FIGURE = re.compile(r"n/?a|none|nil", re.I)
WHOLE_NUMBER = re.compile(r"([-+]?\d+)[.,]0+")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|#{3,}")


def read_rows(
    headings: Sequence[str], columns: Sequence[Column], rows: Iterable[Row]
) -> Iterator[Excerpt]:
    kept = []
    for place, cells in rows:
        if any(cells) and list(cells) != list(headings):  # Long tables repeat their header.
            kept.append((place, cells))
        if len(kept) > MAX_MONSTERS:
            raise TooMany
    columns = _settle_armour(columns, [cells for _, cells in kept])
    for place, cells in kept:
        yield _read_row(headings, columns, cells, place)


def _settle_armour(columns: Sequence[Column], rows: list[Sequence[str]]) -> list[Column]:
    """A column counts one way throughout, so its other rows tell which way a 9 or a 10 goes."""
    settled = list(columns)
    if FieldKind.AC in columns:
        at = columns.index(FieldKind.AC)
        cells = [row[at] for row in rows if at < len(row)]
        figures = [int(cell) for cell in cells if re.fullmatch(r"-?\d\d?", cell)]
        low, high = any(ac < 9 for ac in figures), any(ac > 10 for ac in figures)
        if low != high and (low or FieldKind.ASCENDING_AC not in columns):
            settled[at] = Extra.DESCENDING_AC if low else FieldKind.ASCENDING_AC
    return settled


def _read_row(
    headings: Sequence[str], columns: Sequence[Column], cells: Sequence[str], place: str
) -> Excerpt:
    ours = Extra.ROUTINE in columns  # Wardrum wrote it, so every character is meant.
    own = {heading: "" for heading in headings if heading in OUR_COLUMNS}
    given: dict[Column, str] = {}
    further: dict[Column, list[str]] = {FieldKind.ATTACKS: [], FieldKind.DAMAGE: []}
    notes, written = [], []
    for heading, column, cell in zip(headings, columns, cells, strict=False):
        if not cell or (not ours and BLANK.fullmatch(cell) and column is not FieldKind.ATTACKS):
            continue
        written.append(f"{heading}: {cell}".removeprefix(": "))
        if ours and heading in own:
            own[heading] = cell
        elif column is FieldKind.SPECIAL:
            notes.append(cell)
        elif column in further and column in given and heading.strip()[-1:].isdigit():
            further[column].append(" ".join(cell.split()))  # "Attack 2"
        elif column is None or column in given:
            notes.append(written[-1])
        else:
            given[column] = cell
    if FieldKind.XP in given and "/" in (heading := headings[columns.index(FieldKind.XP)]):
        given[FieldKind.XP] = given[FieldKind.XP].split("/", heading.count("/"))[-1]  # "CL/XP"
    lines, remarks = _figures(given, further)
    name = given.get(FieldKind.NAME, "")
    if count := given.get(Extra.COUNT, ""):
        lines.insert(0, f"x{count}" if count.isdecimal() and int(count[:9]) else "")
    row = Excerpt(
        "\n".join(lines),
        place,
        source=given.get(Extra.SOURCE, "" if ours else "\n".join(written)),
        name=name if ours else " ".join(name.strip("*_ ").split()),
        notes="\n".join(notes),
        move=given.get(FieldKind.MOVE, ""),
        appearing=_undated(given.get(FieldKind.APPEARING, "")),
        treasure=given.get(FieldKind.TREASURE, ""),
        is_row=True,
        unsure=list(remarks),
        remark=" ".join(remarks.values()),
        problem=STRAY_CELLS if any(cells[len(headings) :]) else "",
    )
    return _as_downloaded(row, given.get(Extra.ROUTINE, ""), own) if ours else row


def _as_downloaded(row: Excerpt, attacks: str, cells: dict[str, str]) -> Excerpt:
    """With the columns of Wardrum's own. An older download has fewer."""
    spells, level, special_attacks, defences, unsure = (cells.get(c, "") for c in OUR_COLUMNS)
    if level and level not in map(str, range(1, HIGHEST_LEVEL + 1)):
        return replace(
            row, problem=f"Caster level runs from 1 to {HIGHEST_LEVEL}, so “{level[:20]}” won't do."
        )
    try:
        abilities = [json.loads(special_attacks or "[]"), json.loads(defences or "{}")]
    except (ValueError, RecursionError):
        return replace(row, problem="Its Special attacks or Defences cell isn't JSON any more.")
    guesses = [field.name for field in fields(StatBlock) if field.name in unsure.split()]
    return replace(
        row,
        attacks=with_printed_bonus(attacks, row.source),  # Older ones left “By weapon +3” bare.
        spells=spells,
        caster_level=int(level) if level else None,
        abilities=abilities if "Defences" in cells else None,
        unsure=[*row.unsure, *guesses],
    )


def _undated(appearing: str) -> str:
    numbers = dates.two_numbers(appearing)
    return "-".join(map(str, numbers)) if numbers else appearing.replace("–", "-")


def _figures(
    given: dict[Column, str], further: dict[Column, list[str]]
) -> tuple[list[str], dict[str, str]]:
    """The row as the lines of a stat block, and what was amiss in it."""
    for column, cell in given.items():
        if column in (*FIGURES, *SAVE_COLUMNS, Extra.DESCENDING_AC, Extra.COUNT, Extra.PLUS):
            whole = WHOLE_NUMBER.fullmatch(cell)
            is_thousands = column is FieldKind.XP and cell.endswith("000")
            given[column] = whole[1] if whole and not is_thousands else " ".join(cell.split())
    if descending := given.get(Extra.DESCENDING_AC):
        if re.fullmatch(r"-?\d\d?", descending):
            given.setdefault(FieldKind.ASCENDING_AC, str(flip(int(descending))))
        else:
            given[FieldKind.AC] = descending
    if all(column in given for column in SAVE_COLUMNS):
        given[FieldKind.SAVES] = " ".join(given[column] for column in SAVE_COLUMNS)
    lines = []
    remarks: dict[str, str] = {}  # By the field that each is about.
    for kind in FIGURES:
        value = given.get(kind, "")
        if not value or (kind is FieldKind.HIT_POINTS and NO_FIGURE.fullmatch(value)):
            continue
        cells = [value, *(cell for cell in further.get(kind, ()) if not BLANK.fullmatch(cell))]
        value = ", ".join(_as_typed(kind, cell, remarks) for cell in cells)
        if kind is FieldKind.HIT_DICE and (plus := given.get(Extra.PLUS, "0")) != "0":
            if re.fullmatch(r"\d+ [-+]?\d\d?", f"{value} {plus}"):
                value += f"{int(plus):+}"
            else:
                remarks["hit_dice"] = f"HD {value} and its bonus of {plus} don't go together."
        # Hit Dice keep their label, which is what makes this a stat block.
        lines += [f"{kind.label}: {value}"] if value or kind is FieldKind.HIT_DICE else []
    return lines, remarks


def _as_typed(kind: FieldKind, cell: str, remarks: dict[str, str]) -> str:
    """What was typed before a spreadsheet spoilt it, or nothing if that can't be told."""
    if SPREADSHEET_ERROR.fullmatch(cell):
        remarks[kind.fills] = f"{kind.label} holds the spreadsheet's error {cell}."
        return ""
    numbers = kind is not FieldKind.XP and dates.two_numbers(cell)
    if not numbers:
        return cell
    said = f"The spreadsheet turned {kind.label} into the date “{cell}”."
    typed = dates.recover(kind, *numbers)
    remarks[kind.fills] = f"{said} It is read as {typed}." if typed else f"{said} Type it again."
    return typed or ""
