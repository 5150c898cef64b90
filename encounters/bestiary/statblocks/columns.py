"""What a table's headings mean, in any of their usual spellings."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from encounters.bestiary.statblocks.labels import DETAILS, LABEL, FieldKind, label_of


class Extra(Enum):
    """Columns that are no label of a stat block."""

    DESCENDING_AC = auto()
    ROUTINE = auto()  # Attacks in Wardrum's own notation.
    SOURCE = auto()
    COUNT = auto()
    PLUS = auto()  # The 1 of HD 3+1.
    DEATH = auto()
    WANDS = auto()
    PARALYSIS = auto()
    BREATH = auto()
    SPELLS = auto()


Column = FieldKind | Extra | None  # None is a column of the table's own, kept as a note.
SAVE_COLUMNS = (Extra.DEATH, Extra.WANDS, Extra.PARALYSIS, Extra.BREATH, Extra.SPELLS)
SIZE = {FieldKind.HIT_DICE, FieldKind.HIT_POINTS, FieldKind.LEVEL}

AC = r"(?:ac|armou?r(?:class)?)"
SAVE = r"(?:sv|saves?)?(?:vs)?"
# Matched against a heading's letters and digits alone.
SPELLINGS: dict[FieldKind | Extra, str] = {
    FieldKind.NAME: (
        r"(?:wandering)?(?:monster|creature|npc|foe|enemy|beast)s?(?:name|type)?|names?"
    ),
    FieldKind.ASCENDING_AC: rf"aac|asc(?:ending)?{AC}|{AC}asc(?:ending)?",
    Extra.DESCENDING_AC: rf"dac|desc(?:ending)?{AC}|{AC}desc(?:ending)?",
    FieldKind.AC: rf"{AC}(?:aac)?",
    FieldKind.HIT_DICE: r"hd|hitdic?e|hdhp",
    Extra.PLUS: r"(?:hd|hitdic?e)(?:bonus|plus|mod(?:ifier)?)",
    FieldKind.HIT_POINTS: r"(?:avg|average|max)?(?:hp|hitpoints|hitpts)(?:avg|average|max)?",
    FieldKind.BONUS: r"(?:attack|atk|att|hit)(?:bonus|mod)|tohit|b?ab|bba",
    Extra.ROUTINE: r"attackroutine",
    FieldKind.ATTACKS: (
        r"(?:no|num|number)?(?:of)?(?:at|att|atk|attack)s?(?:perround|round|damage|\d)?"
    ),
    FieldKind.DAMAGE: r"(?:damage|dmg|dam)(?:(?:per)?(?:attacks?|att|atk)|\d)?",
    FieldKind.MORALE: r"ml|morale?(?:score|rating)?",
    FieldKind.SAVES: r"saves?(?:as)?|savingthrows?|sv|st",
    FieldKind.SPECIAL: r"special(?:abilities)?|abilities|notes?|description|desc|traits|comments?",
    FieldKind.XP: r"(?:xp|exp|experience(?:points)?)(?:value|each|ea)?",
    FieldKind.APPEARING: r"(?:no|num|number)?(?:app(?:earing)?|enc(?:ountered)?)|na",
    FieldKind.TREASURE: r"treasure(?:type|class)?|tt|hoard(?:class)?|loot",
    Extra.SOURCE: r"originaltext",
    Extra.COUNT: r"count|qty|quantity",
    Extra.DEATH: rf"{SAVE}(?:death(?:ray)?(?:poison)?|d){SAVE}",
    Extra.WANDS: rf"{SAVE}(?:(?:magic)?wands?|w){SAVE}",
    Extra.PARALYSIS: rf"{SAVE}(?:paraly[sz]\w*|p){SAVE}",
    Extra.BREATH: rf"{SAVE}(?:(?:dragon)?breath|b){SAVE}",
    Extra.SPELLS: rf"{SAVE}(?:spells?|s){SAVE}",
}


@lru_cache(maxsize=1024)
def column(heading: str) -> Column:
    if len(heading) > 40:
        return None
    for text in (heading, re.sub(r"\(.*\)|\[.*\]", "", heading)):  # "Move (ft)"
        letters = re.sub(r"[\W_]", "", text.lower())
        for meaning, spelling in SPELLINGS.items():
            if re.fullmatch(spelling, letters):
                return meaning
        if label := LABEL.fullmatch(text.strip(" *_:")):
            kind = label_of(label)[0].kind
            return None if kind in (FieldKind.UNUSED, FieldKind.SPECIAL) else kind
    return None


def read_header(cells: Sequence[str]) -> list[Column] | None:
    """The meaning of each column, or None if this row isn't a header."""
    columns = [column(cell) for cell in cells]
    if not set(SAVE_COLUMNS) <= set(columns):  # On its own, D is damage and Spells is a list.
        for i, cell in enumerate(cells):
            if cell.strip().upper() == "D":
                columns[i] = FieldKind.DAMAGE
            elif columns[i] in SAVE_COLUMNS:
                columns[i] = None
    known = set(columns) - {None, *DETAILS}
    # "| AC | 5 | HD | 2 |" has labels too, but with figures among them.
    figures = any(re.match(r"\W*\d", cell) for cell in cells[:-1]) and FieldKind.NAME not in known
    if figures or len(known) < 2 or not known & SIZE:
        return None
    is_numbered = re.search(r"\d|#|No\b", cells[0])
    if FieldKind.NAME not in known and columns[0] is None and not is_numbered:
        columns[0] = FieldKind.NAME
    return columns
