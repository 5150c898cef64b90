"""What the lines above some rows say of them: a title, dice, and the columns' names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from adventures.reading import markup
from adventures.reading.keys import opening_of
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED
from adventures.reading.vocabulary import TABLE_HEADING

DIE = r"(?<![\w.])\d{0,2}[dD](?:\d{1,4}(?!\w)|%)(?: ?\+ ?\d?[dD]\d{1,2}\b|[-+]\d\b)?"
DICE = re.compile(DIE)
DICE_IN_A_TITLE = re.compile(
    rf"[(\[](?:roll |dice: )?{DIE}[^()\[\]]{{0,40}}[)\]]|^{DIE}\s*[:.–—-]?"
    rf"|[,:–—-]?\s(?:roll (?:an? )?)?{DIE}\s*[.:]?$",
    re.I,
)
ROLL_COLUMN = re.compile(
    rf"(?:(?:die |dice )?roll|die|dice|%|{DIE})(?: \(?(?:roll|{DIE})\)?)?", re.I
)
COLUMN_NAME = re.compile(
    r"(?:result|encounter|effect|event|monster|creature|outcome|item|description|name|rumou?r"
    r"|entry|type|find|contents|reaction)(?:\b.{0,30})?(?<!s)$|results?$",
    re.I,
)
# Dice in such a sentence say whether to roll, or how many come.
CHECK = re.compile(
    r"\b(?:chance|check|every|each (?:turn|hour)|in[- ]6|on an? \d|\d on|times)\b", re.I
)
ORDER = re.compile(r"\broll(?:s|ing|ed)?\b", re.I)
LINES_ABOVE = 4


@dataclass(frozen=True)
class Caption:
    title: str = ""
    # Those that are plainly the table's, and those that are only mentioned near it.
    dice: tuple[str, ...] = ()
    nearby_dice: tuple[str, ...] = ()
    # Whether its words speak of a table or of rolling.
    is_suggestive: bool = False


def dice_in(text: str) -> tuple[str, ...]:
    """Each as it is stored: "1d8", "1d100", "d66"."""
    found = []
    for die in DICE.findall(text):
        die = re.sub(r"d(?:%|00)$", "d100", die.lower().replace(" ", ""))
        found.append("d66" if die in ("d66", "1d66") else re.sub(r"(?<!\d)d", "1d", die))
    return tuple(found)


def is_a_header(line: Line, above: Line | None, rows_are_marked: bool) -> bool:
    """ "1d6 Encounter" names columns, and "d6 Things the Ferryman Wants" is a title."""
    words = markup.plain(line.text[:200])
    first = ROLL_COLUMN.match(words) or re.match(r"#|No\.", words)
    if not first or markup.heading_level(line.text) or words.endswith((":", ".")):
        return False
    rest = words[first.end() :]
    if rest[:1].isalpha():
        return False
    if re.search(r"\t|\S  +\S", line.text) or COLUMN_NAME.match(rest.strip(" -–:")):
        return True
    return bool(rest) and not rows_are_marked and bool(above and title_of(above.text))


def caption_above(lines: Sequence[Line]) -> Caption:
    """`lines` end just above the table, and start below any other."""
    title, fallback, is_suggestive = "", "", False
    own: tuple[str, ...] = ()
    nearby: tuple[str, ...] = ()
    for distance, line in enumerate(reversed(lines[-LINES_ABOVE:])):
        words = markup.plain(line.text[-400:])
        opening = opening_of(line.text)
        is_a_room = bool(opening and opening.mark and opening.is_titled)
        named = "" if is_a_room else title_of(line.text)
        last_sentence = re.split(r"(?<=[.!?]) (?=[A-Z])", words)[-1]
        leads_in = not distance and (words.endswith(":") or ROLL_COLUMN.fullmatch(words.strip(".")))
        is_an_order = not distance and re.match(rf"Roll (?:an? )?{DIE}\.?$", last_sentence)
        if not own and (named or leads_in or is_an_order):
            clause = re.split(r"\bthen\b|;", last_sentence)[-1]
            own = () if CHECK.search(clause) else dice_in(clause)
        nearby += dice_in(words) if distance < 2 or named else ()
        if named or not distance:
            is_suggestive |= bool(TABLE_HEADING.search(last_sentence))
        is_a_phrase = named and words.endswith(":") and not markup.is_title(named)
        if is_a_phrase and not dice_in(words) and not markup.is_bold(line.text):
            fallback = fallback or named
        elif named:
            title = named
            break
        if is_a_room or NUMBERED.match(line.text) and not line.after_blank:
            break
    return Caption(title or fallback, own, nearby, is_suggestive)


def title_of(text: str) -> str:
    """Empty if the line is no title."""
    if len(text) > 200 or markup.BULLET.match(text) or text.startswith((">", "|", "!", "`", "[[")):
        return ""
    words = markup.plain(text).strip(',;" ')
    title = " ".join(DICE_IN_A_TITLE.sub(" ", words.rstrip(": ")).split()).strip(":–—- ")
    title = re.sub(r"^Table: ", "", title)
    if not re.search(r"[^\W\d_]", title) or ROLL_COLUMN.fullmatch(title):
        return ""
    if markup.heading_level(text):
        return title
    is_a_sentence = title.endswith((".", ",")) or ORDER.search(title) and not markup.is_title(title)
    return "" if is_a_sentence or len(title.split()) > 10 or ". " in title[8:] else title
