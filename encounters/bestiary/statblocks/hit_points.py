"""Hit points: one figure for all, or one for each creature."""

import re

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.dice import Expression
from rules.refusal import Refusal

MAX_HP = 9999
MAX_COUNT = 200

ROLL = re.compile(r"(\d*d\d+(?: ?[-+] ?\d+)?|\d+-\d+)(?: ?\((\d+)\))?", re.I)
# 7, or three sevens as 3x7 or 7 (x3).
ITEM = re.compile(r"(\d++)(?:(?:[x×]| [x×] )(\d++)| ?\(?[x×](\d++)\)?)?(?![d'\"%½]|[-+.]\d)", re.I)
JOINT = re.compile(r",? and |[,/] ?| ")
NOT_POINTS = re.compile(r" ?(?!each|and |hp)[^\W\d]", re.I)  # As in "hp 9, 2 claws".
EACH = re.compile(r" ?(?:hp)? ?(?:each|ea)?\b", re.I)


def read_band(tokens: Tokens, field: Field, count: Expression | None) -> tuple[int, ...]:
    """Beside a rolled count, a list is for as many as turn up."""
    if not field.value:
        raise Refusal(f"“{field.label}” needs a number after it.")
    if roll := ROLL.match(field.value):  # "HP 3d8 (13)"
        tokens.leave(field, field.value[roll.end() :])
        if not roll[2] and tokens.get(FieldKind.HIT_DICE, FieldKind.LEVEL):
            tokens.keep(str(field))
        return read_hit_points(roll[2], None)[0] if roll[2] else ()
    fixed = count.minimum if count and count.minimum == count.maximum else None
    hp, rest = read_hit_points(field.value, fixed)
    if fixed and len(hp) not in (1, fixed):
        raise Refusal(f"There are hit points for {len(hp)}, but the count is {count}.")
    tokens.leave(field, rest)
    return hp


def read_hit_points(value: str, count: int | None) -> tuple[tuple[int, ...], str]:
    """The hit points and the rest of the value. A known `count` settles which way 3x7 runs."""
    items, end = [], 0
    item = ITEM.match(value)
    while item:
        items.append(item)
        end = item.end()
        item = (joint := JOINT.match(value, end)) and ITEM.match(value, joint.end())
        if item and NOT_POINTS.match(value, item.end()):
            break
    if not items:
        raise Refusal(f"“{value}” isn't hit points. Write hp 5, or one for each: hp 5, 9, 7.")

    runs = [_run(item, times_first=True) for item in items]
    if count and sum(times for times, _ in runs) != count:
        other = [_run(item, times_first=False) for item in items]
        runs = other if sum(times for times, _ in other) == count else runs
    if not all(1 <= points <= MAX_HP for _, points in runs):
        raise Refusal(f"Hit points run from 1 to {MAX_HP:,}.")
    if not 1 <= sum(times for times, _ in runs) <= MAX_COUNT:
        raise Refusal(f"Give hit points for 1 to {MAX_COUNT} creatures.")
    each = EACH.match(value, end)
    hp = tuple(points for times, points in runs for _ in range(times))
    return hp, value[each.end() if each else end :]


def _run(item: re.Match[str], times_first: bool) -> tuple[int, int]:
    """How many creatures, and the hit points of each."""
    if item[2] and times_first:
        return int(item[1]), int(item[2])
    return int(item[2] or item[3] or 1), int(item[1])
