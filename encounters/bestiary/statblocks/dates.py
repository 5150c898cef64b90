"""Undoing a spreadsheet's habit of turning 1-1, 1/2 and 2-8 into dates."""

import re
from datetime import date, timedelta

from encounters.bestiary.statblocks.labels import FieldKind

# The first three letters in English, and where they differ in French, German, Spanish and others.
MONTHS = (
    "jan ene gen",
    "feb fév fev",
    "mar mär mrz",
    "apr avr abr",
    "may mai mag mei",
    "jun giu",
    "jul lug",
    "aug aoû ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez déc dic",
)
MONTH = {name: number for number, names in enumerate(MONTHS, 1) for name in names.split()}

TIME = r"(?:[ T]\d\d?:\d\d.*)?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){TIME}")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|[2-9]\d){TIME}")
WORDED = re.compile(r"(?:(\d\d?)[-/. ]+([^\W\d]{3,9})\.?|([^\W\d]{3,9})[-/. ]+(\d\d?))(?:\W+\d+)?")
SERIAL = re.compile(r"[345]\d{4}")  # A date that has since lost its format: days from 1900.


def two_numbers(cell: str) -> tuple[int, int] | None:
    """The numbers that were typed, lower first, if the cell is a date. Their order is lost."""
    if SERIAL.fullmatch(cell):
        cell = str(date(1899, 12, 30) + timedelta(int(cell)))
    if found := YEAR_FIRST.fullmatch(cell):
        year, a, b = map(int, found.groups())
        b = year % 100 if year < 2000 and b == 1 else b  # 4-40 becomes April 1940.
    elif (found := YEAR_LAST.fullmatch(cell)) and min(int(found[1]), int(found[3])) <= 12:
        a, b = int(found[1]), int(found[3])
    elif (found := WORDED.fullmatch(cell)) and (found[2] or found[3])[:3].lower() in MONTH:
        a, b = int(found[1] or found[4]), MONTH[(found[2] or found[3])[:3].lower()]
    else:
        return None
    return min(a, b), max(a, b)


def recover(kind: FieldKind, low: int, high: int) -> str | None:
    """What a GM would have typed with those two numbers, if there is a likely answer."""
    if kind is FieldKind.HIT_DICE and low == 1:
        return f"1/{high}" if high in (2, 4, 8) else f"{high}-1"
    if kind in (FieldKind.HIT_DICE, FieldKind.DAMAGE, FieldKind.HIT_POINTS) and low < high:
        return f"{low}-{high}"
    if kind is FieldKind.AC and low + high == 19:
        return f"{low} [{high}]"
    return None
