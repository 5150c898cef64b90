"""Armour class, which books print descending, ascending or both ways."""

import re

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.sizes import ask_which_size, columns
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.armour import HIGHEST, LOWEST
from rules.refusal import Refusal

BOTH_WAYS = 19  # What a descending AC and its ascending twin add up to (X4).
ALWAYS_HIT = 0

FIGURE = re.compile(r"(-? ?\d+)(?![\w½]|\.\d)")
TWIN = re.compile(r" ?(?:\[ ?(-?\d+) ?\]|\((-?\d+)\)|/ ?(\d+)\b)")
RANGE = re.compile(r"(?:-| to )(-?\d+)\b")
NO_ROLL = re.compile(r"no (?:to.)?(?:hit|attack) roll|always (?:be )?hit|automatic", re.I)
WORN = re.compile(
    r"(?:as |like )?(unarmo|none|leather|chain|plate)\w*(?: mail| armou?r)?"
    r"(,? ?(?:\+|&|and|with|plus)? ?(?:a )?shield)?(?: ?([-+]\d)\b)?",
    re.I,
)
ARMOURS = {"unarmo": 10, "none": 10, "leather": 12, "chain": 14, "plate": 16}

# Habits of print that give away which way a book counts. Each is tried on "label value".
DESCENDING_SIGNS = {
    FieldKind.THAC0: r".",
    FieldKind.MOVE: r"\d\"|\b(?:60' \(20|90' \(30|120' \(40|150' \(50|180' \(60)'",
    FieldKind.DAMAGE: r"^D |^\S+ \d+-\d",
}
ASCENDING_SIGNS = {
    FieldKind.BONUS: r".",
    FieldKind.DAMAGE: r"^Dam ",  # Basic Fantasy
    FieldKind.ATTACKS: r"^No\. of Attacks|\(\+\d+,",  # Basic Fantasy, Dolmenwood
}


def read_ac(tokens: Tokens, field: Field) -> int:
    """The ascending armour class."""
    if sizes := columns(field.value):
        raise ask_which_size(tokens, field, sizes)
    figure = FIGURE.match(field.value)
    if not figure:
        return _from_words(tokens, field)
    first, rest = int(figure[1].replace(" ", "")), field.value[figure.end() :]
    if span := RANGE.match(rest):
        answers = {f"AC {ac}": f"{ac}{rest[span.end() :]}" for ac in (first, span[1])}
        raise tokens.ask(f"“{field}” is a range. Which armour class do these have?", field, answers)
    twin = TWIN.match(rest)
    second = int(twin[1] or twin[2] or twin[3]) if twin else 0
    if twin and (twin[1] or first + second == BOTH_WAYS):
        # A few books put the ascending figure first, and no descending one is over 10.
        ac, rest = first if first > 10 and first > second else second, rest[twin.end() :]
        if first + second not in (BOTH_WAYS, BOTH_WAYS + 1):
            tokens.lose(str(field), "ac")
    elif field.kind is FieldKind.ASCENDING_AC or _ascends(tokens, field, first, rest):
        ac = first
    else:
        ac = BOTH_WAYS - first
    if field.kind is FieldKind.ASCENDING_AC and (other := tokens.get(FieldKind.AC)):
        twin = FIGURE.match(other.value)
        if twin and int(twin[1].replace(" ", "")) not in (ac, BOTH_WAYS - ac, BOTH_WAYS + 1 - ac):
            tokens.lose(str(other), "ac")
    if not LOWEST <= ac <= HIGHEST:
        raise Refusal(f"“{field}” is off the scale: ascending AC runs from {LOWEST} to {HIGHEST}.")
    tokens.leave(field, rest)
    return ac


def _ascends(tokens: Tokens, field: Field, figure: int, rest: str) -> bool:
    if figure not in (9, 10):
        return figure > 10
    ascending = _shows(tokens, ASCENDING_SIGNS)
    if ascending != _shows(tokens, DESCENDING_SIGNS):
        return ascending
    twin = BOTH_WAYS - figure
    readings = {"Descending": f"{figure} [{twin}]", "Ascending": f"{twin} [{figure}]"}
    answers = {f"{way}: {ac}": ac + rest for way, ac in readings.items()}
    raise tokens.ask(f"Is AC {figure} descending or ascending?", field, answers)


def is_basic_fantasy(tokens: Tokens) -> bool:
    """It has that game's labels, and an ascending AC with no twin."""
    ac = tokens.get(FieldKind.AC)
    labels = {FieldKind.DAMAGE: r"^Dam\b", FieldKind.ATTACKS: r"^No\. of Attacks"}
    return bool(ac and re.match(r"(?:1[1-9]|[23]\d)\b(?! ?\[)", ac.value)) and _shows(
        tokens, labels
    )


def _shows(tokens: Tokens, signs: dict[FieldKind, str]) -> bool:
    fields = tokens.fields
    return any(re.search(sign, str(fields[kind])) for kind, sign in signs.items() if kind in fields)


def _from_words(tokens: Tokens, field: Field) -> int:
    if NO_ROLL.search(field.value):
        tokens.keep(str(field))
        return ALWAYS_HIT
    if worn := WORN.match(field.value):
        tokens.leave(field, field.value[worn.end() :])
        return ARMOURS[worn[1].lower()] + bool(worn[2]) + int(worn[3] or 0)
    raise Refusal(f"“{field}” isn't an armour class. Write it as AC 7, AC 12 or AC 7 [12].")
