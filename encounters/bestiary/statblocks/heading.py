"""What comes before the figures: a room number, how many, a name, a class."""

import re
from dataclasses import dataclass

from encounters.bestiary.statblocks.saves import CLASS_AND_LEVEL
from rules.dice import Expression, parse
from rules.refusal import Refusal

MAX_NAME = 60

NUMBER_WORDS = {"a dozen": 12, "a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        re.findall(r"\w+", "one two three four five six seven eight nine ten eleven twelve"), 1
    )
}
COUNT = r"\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?"
ROOM = re.compile(r"(?:(?:room|area) )?(?:\d+[a-z]?|[a-z]\d+)[.):](?!\d)\s*", re.I)
ROOM_SIZE = re.compile(r"\d+' ?[x×] ?\d+'")
COUNT_BEFORE = re.compile(
    rf"[x×]?({COUNT})(?: ?[x×] |×|\s+|$|(?=[a-z]{{3}}))|({'|'.join(NUMBER_WORDS)}) (?=\w)", re.I
)
COUNT_AFTER = re.compile(rf"\s*\([x×]? ?({COUNT})\)|(?:,? [x×*]|×) ?({COUNT})\b(?!')", re.I)
CLASS_TAG = re.compile(
    rf" ?\(({CLASS_AND_LEVEL.pattern})\)|,? ([A-Z]{{1,2}}\d+)\b(?<![Dd]\d)", re.I
)
WEAPON = r"(?:\d+ )?(?:axe|bite|bow|claw|club|crossbow|dagger|mace|sling|spear|staff|sword)s? \(?"
SUBTITLE = re.compile(
    r"(?:Tiny|Small|Medium|Large|Huge)(?:-sized)? (?:\w+(?:-\w+-| ?\(| - |, (?i:law|neu|cha|una))"
    r"|(?i:humanoid|undead|animal|beast|monstrosity|construct|fairy)\b)"
)
THE = "the|their|its|his|her"
# A module's room: "... Behind the altar crouch four ghouls (AC 6; ..."
IN_A_SENTENCE = re.compile(
    rf"(?s).*\s((?:{COUNT}|{'|'.join(NUMBER_WORDS)}|{THE}) (?:[^\W\d][\w'-]* ){{1,4}})[(\[]", re.I
)
NAME_ENDS = re.compile(
    rf"(?<=\w),? (?={SUBTITLE.pattern})|[\n:;|]|(?<!\b[A-Z][a-z])\. | - "
    rf"|(?: with)?[ (](?=(?:{WEAPON})?\d*[dD]\d|\d+')"
)
# With the line break gone, "Ogre Big and hungry brutes" turns at the last capital of the first run.
DESCRIPTION = re.compile(r"((?:[A-Z]\S* )+)[A-Z]\S* (?!of |the |in )(?:[a-z]\S* ){2}")
SEVERAL_KINDS = re.compile(r"(?:,| and| &| \+| with) (?:\d+|an?) [a-z]|s \d+ [a-z]", re.I)


@dataclass(frozen=True)
class Heading:
    name: str  # As written, perhaps plural or empty.
    count: Expression | None = None
    class_tag: str = ""
    rest: str = ""  # Whatever followed the name on its line.


def read_heading(text: str) -> Heading:
    if len(text.rpartition("\n")[2].split()) > 5 and (met := IN_A_SENTENCE.fullmatch(text)):
        text = re.sub(rf"(?i)^(?:{THE}) ", "", met[1])
    text = text.lstrip(" \n,;:|([").rstrip(" \n,;:|([-")
    if room := ROOM.match(text):
        text = text[room.end() :]
    count = None
    if before := COUNT_BEFORE.match(text):
        text = text[before.end() :].lstrip()
        if not ROOM_SIZE.search(text):  # In a room key, the first number is the room's.
            count = parse(before[1] or str(NUMBER_WORDS[before[2].lower()]))
    after = COUNT_AFTER.search(text)
    if after and not NAME_ENDS.search(text, 0, after.start()):
        given = parse(after[1] or after[2])
        if count not in (None, given):
            raise Refusal(f"That gives two counts, {count} and {given}. Keep one.")
        count, text = given, text[: after.start()] + text[after.end() :]
    name, rest = _cut_name(text)
    if tag := CLASS_TAG.search(name):
        name = name[: tag.start()] + name[tag.end() :]
    return Heading(check_name(name), count, tag[0].strip(" ,()") if tag else "", rest)


def check_name(name: str) -> str:
    name = " ".join(name.replace("*", "").split()).strip(" ,.#(")
    if len(name) > MAX_NAME:
        raise Refusal(f"That name is too long: the most is {MAX_NAME} characters.")
    if name and (re.match(r"[-+\d.,/½]+(?: |$)", name) or not re.search(r"[^\W\d_]", name)):
        raise Refusal("Start with how many, as a whole number or dice, and then a name: 8 goblins.")
    if SEVERAL_KINDS.search(name):
        raise Refusal("That looks like more than one kind of foe. Add them one at a time.")
    return name


def _cut_name(text: str) -> tuple[str, str]:
    found = NAME_ENDS.search(text)
    end = found.start() if found else len(text)
    run_on = "\n" not in text and (text.endswith(".") or end > MAX_NAME)
    if run_on and (described := DESCRIPTION.match(text)) and described.end(1) < end:
        return described[1], ""
    return text[:end], text[end:].partition("\n")[0].strip(" :;|-.").removeprefix("with ")
