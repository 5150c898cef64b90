"""Tables with a monster in each row, whether typed, pasted or saved from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from encounters.bestiary.statblocks import dates
from encounters.bestiary.statblocks.columns import SAVE_COLUMNS, Column, Extra
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, Excerpt, TooMany
from encounters.bestiary.statblocks.labels import FieldKind
from rules.armour import flip
from rules.damage_by_weapon import with_printed_bonus
from rules.effects.formulas import HIGHEST_LEVEL

Row = tuple[str, Sequence[str]]  # Where it is, and its cells.

LABELS = {
    FieldKind.ASCENDING_AC: "AAC",
    FieldKind.AC: "AC",
    FieldKind.HIT_DICE: "HD",
    FieldKind.LEVEL: "Level",
    FieldKind.HIT_POINTS: "HP",
    FieldKind.BONUS: "Attack bonus",
    FieldKind.THAC0: "THAC0",
    FieldKind.ATTACKS: "Attacks",
    FieldKind.DAMAGE: "Damage",
    FieldKind.SAVES: "Saves",
    FieldKind.MORALE: "Morale",
}
OUR_MAGIC_COLUMNS = ("Spells", "Caster level")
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
    magic = dict.fromkeys(OUR_MAGIC_COLUMNS, "")
    given: dict[Column, str] = {}
    further: dict[Column, list[str]] = {FieldKind.ATTACKS: [], FieldKind.DAMAGE: []}
    notes, written = [], []
    for heading, column, cell in zip(headings, columns, cells, strict=False):
        if not cell or (not ours and BLANK.fullmatch(cell) and column is not FieldKind.ATTACKS):
            continue
        written.append(f"{heading}: {cell}".removeprefix(": "))
        if ours and heading in magic:
            magic[heading] = cell
        elif column is FieldKind.SPECIAL:
            notes.append(cell)
        elif column in further and column in given and heading.strip()[-1:].isdigit():
            further[column].append(" ".join(cell.split()))  # "Attack 2"
        elif column is None or column in given:
            notes.append(written[-1])
        else:
            given[column] = cell
    lines, remarks, problems = _figures(given, further)
    if any(cells[len(headings) :]):
        problems.append("Its cells don't line up with the header. Is there a stray separator?")
    spells, level = magic.values()
    if level and level not in map(str, range(1, HIGHEST_LEVEL + 1)):
        problems.append(f"Caster level runs from 1 to {HIGHEST_LEVEL}, so “{level[:20]}” won't do.")
    name = given.get(FieldKind.NAME, "")
    if count := given.get(Extra.COUNT, ""):
        lines.insert(0, f"x{count}" if count.isdecimal() and int(count[:9]) else "")
    source = given.get(Extra.SOURCE, "" if ours else "\n".join(written))
    # An older download has “By weapon +3” without its bonus.
    attacks = with_printed_bonus(given.get(Extra.ROUTINE, ""), source) if ours else None
    return Excerpt(
        "\n".join(lines),
        place,
        source=source,
        name=name if ours else " ".join(name.strip("*_ ").split()),
        notes="\n".join(notes),
        move=given.get(FieldKind.MOVE, ""),
        attacks=attacks,
        spells=spells if ours else None,
        caster_level=int(level) if level and not problems else None,
        is_row=True,
        remark=" ".join(remarks),
        problem=" ".join(problems),
    )


def _figures(
    given: dict[Column, str], further: dict[Column, list[str]]
) -> tuple[list[str], list[str], list[str]]:
    """The row as the lines of a stat block, what was repaired, and what is beyond repair."""
    for column, cell in given.items():
        if column in (*LABELS, *SAVE_COLUMNS, Extra.DESCENDING_AC, Extra.COUNT, Extra.PLUS):
            whole = WHOLE_NUMBER.fullmatch(cell)
            given[column] = whole[1] if whole else " ".join(cell.split())
    if descending := given.get(Extra.DESCENDING_AC):
        if re.fullmatch(r"-?\d\d?", descending):
            given.setdefault(FieldKind.ASCENDING_AC, str(flip(int(descending))))
        else:
            given[FieldKind.AC] = descending
    if all(column in given for column in SAVE_COLUMNS):
        given[FieldKind.SAVES] = " ".join(given[column] for column in SAVE_COLUMNS)
    lines = []
    remarks: list[str] = []
    problems: list[str] = []
    for kind, label in LABELS.items():
        value = given.get(kind, "")
        if not value or (kind is FieldKind.HIT_POINTS and NO_FIGURE.fullmatch(value)):
            continue
        cells = [value, *(cell for cell in further.get(kind, ()) if not BLANK.fullmatch(cell))]
        value = ", ".join(_as_typed(kind, cell, remarks, problems) for cell in cells)
        if kind is FieldKind.HIT_DICE and (plus := given.get(Extra.PLUS, "0")) != "0":
            if re.fullmatch(r"\d+ [-+]?\d\d?", f"{value} {plus}"):
                value += f"{int(plus):+}"
            else:
                problems.append(f"HD {value} and its bonus of {plus} don't go together.")
        lines.append(f"{label}: {value}")
    return lines, remarks, problems


def _as_typed(kind: FieldKind, cell: str, remarks: list[str], problems: list[str]) -> str:
    if SPREADSHEET_ERROR.fullmatch(cell):
        problems.append(f"{LABELS[kind]} holds the spreadsheet's error {cell}.")
    elif numbers := dates.two_numbers(cell):
        said = f"The spreadsheet turned {LABELS[kind]} into the date “{cell}”."
        if typed := dates.recover(kind, *numbers):
            remarks.append(f"{said} It is read as {typed}.")
            return typed
        problems.append(f"{said} Type it again.")
    return cell
