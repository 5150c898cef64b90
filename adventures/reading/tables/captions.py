"""What the lines above some rows say of them: a title, dice, and the columns' names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from adventures.reading import figures, markup
from adventures.reading.keys import opening_of
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED
from adventures.reading.vocabulary import TABLE_HEADING

DIE = r"(?<![\w.])\d{0,2}[dD](?:\d{1,4}(?!\w)|%)(?: ?\+ ?\d?[dD]\d{1,2}\b|[-+]\d\b)?"
DICE = re.compile(DIE)
DICE_IN_A_TITLE = re.compile(
    rf"[(\[][^()\[\]]{{0,20}}?{DIE}[^()\[\]]{{0,40}}[)\]]|^{DIE}\s*[:.–—-]?"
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
ONLY_AN_ORDER = re.compile(rf"(?:Roll (?:an? )?)?{DIE}\.?")
LINES_ABOVE = 4


@dataclass(frozen=True)
class Caption:
    title: str = ""
    # Those that are plainly the table's, and those that are only mentioned near it.
    dice: tuple[str, ...] = ()
    nearby_dice: tuple[str, ...] = ()
    # Whether its words speak of a table or of rolling.
    is_suggestive: bool = False
    is_in_a_room: bool = False


def dice_in(text: str) -> tuple[str, ...]:
    """Each as it is stored: "1d8", "1d100", "d66"."""
    found = []
    for die in DICE.findall(text):
        die = re.sub(r"d(?:%|00)$", "d100", die.lower().replace(" ", ""))
        found.append("d66" if die in ("d66", "1d66") else re.sub(r"(?<!\d)d", "1d", die))
    return tuple(found)


def ends_in_a_header(lines: Sequence[Line], rows_are_marked: bool) -> bool:
    """Columns are named by "1d6 Encounter", but "d6 Things the Ferryman Wants" is a title."""
    if not lines:
        return False
    *above, line = lines
    words = markup.plain(line.text[:200])
    first = ROLL_COLUMN.match(words) or re.match(r"#|No\.", words)
    if not first or markup.heading_level(line.text) or words.endswith((":", ".")):
        return False
    rest = words[first.end() :]
    if rest[:1].isalpha():
        return False
    if re.search(r"\t|\S  +\S", line.text) or COLUMN_NAME.match(rest.strip(" -–:")):
        return True
    return bool(rest) and not rows_are_marked and bool(above and title_of(above[-1].text))


def caption_above(lines: Sequence[Line]) -> Caption:
    """`lines` end just above the table, and start below any other."""
    caption = Caption()
    for distance, line in enumerate(reversed(lines[-LINES_ABOVE:])):
        words = markup.plain(line.text[-400:])
        opening = opening_of(line.text)
        is_a_room = bool(opening and opening.mark and opening.is_titled)
        title = "" if is_a_room or figures.LABELLED.search(words) else title_of(line.text)
        sentence = re.split(r"(?<=[.!?]) (?=[A-Z])", words)[-1]
        leads_in = not distance and (words.endswith(":") or ONLY_AN_ORDER.fullmatch(sentence))
        if title or leads_in:
            clause = re.split(r"\bthen\b|;", sentence)[-1]
            own = () if CHECK.search(clause) else dice_in(clause)
            caption = replace(caption, dice=caption.dice or own)
        if title or distance < 2:
            caption = replace(caption, nearby_dice=caption.nearby_dice + dice_in(words))
        if (title or not distance) and TABLE_HEADING.search(sentence):
            caption = replace(caption, is_suggestive=True)
        # A heading above is a better title than "The chest holds one of these:".
        is_a_phrase = words.endswith((":", "?")) and not (markup.is_title(title) or dice_in(words))
        is_marked = markup.is_bold(line.text) or markup.heading_level(line.text)
        if title and (not is_a_phrase or is_marked):
            return replace(caption, title=title)
        caption = replace(caption, title=caption.title or title, is_in_a_room=is_a_room)
        if (
            is_a_room
            or figures.LABELLED.match(words)
            or figures.has_figures(words)
            or (NUMBERED.match(line.text) and distance)
        ):
            break
    return caption


def title_of(text: str) -> str:
    """Empty if the line is no title."""
    if len(text) > 200 or markup.BULLET.match(text) or text.startswith((">", "|", "!", "`", "[[")):
        return ""
    words = markup.plain(text).strip(',;" ')
    title = " ".join(DICE_IN_A_TITLE.sub(" ", words.rstrip(": ")).split()).strip(":,;–—- ")
    title = re.sub(r"^Table: ", "", title)
    if not re.search(r"[^\W\d_]", title) or ROLL_COLUMN.fullmatch(title):
        return ""
    if markup.heading_level(text):
        return title
    is_a_check = (CHECK.search(title) or title.startswith("If ")) and ORDER.search(words)
    is_a_sentence = words.endswith(".") or ORDER.search(title) or is_a_check
    if is_a_sentence and (title.endswith(".") or not markup.is_title(title)):
        return ""
    return "" if len(title.split()) > 10 or ". " in title[8:] else title
