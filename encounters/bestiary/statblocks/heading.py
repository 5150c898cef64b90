"""What comes before the figures: a room's key and prose, how many, a name, a class."""

import re
from dataclasses import dataclass

from encounters.bestiary.statblocks import sentences
from encounters.bestiary.statblocks.labels import ROOM_KEY, FieldKind
from encounters.bestiary.statblocks.names import plural
from encounters.bestiary.statblocks.saves import CLASS_NAME
from encounters.bestiary.statblocks.sentences import COUNT, IS_A_SENTENCE, NUMBER_WORDS, PLACE
from encounters.bestiary.statblocks.tokens import Leftover, Tokens
from rules.dice import Expression, parse

MAX_NAME = 60

ROOM = re.compile(
    r"(?:(?:room|area) )?(?:\d+[a-z]?|[a-z]\d+|(?-i:[A-Z](?=\. [A-Z]{3})))[.):](?!\d)\s*", re.I
)
ROOM_SIZE = re.compile(r"\d+' ?[x×] ?\d+'")
COUNT_BEFORE = re.compile(
    rf"(?!\d+[- ](?:head|legg|hd|hit d|foot))(?:[x×]?({COUNT})(?: ?[x×] |×|\s+|$|(?=[a-z]{{3}}))"
    rf"|({'|'.join(NUMBER_WORDS)}) (?=\w))",
    re.I,
)
COUNT_AFTER = re.compile(rf"\s*\([x×]? ?({COUNT})\)|(?:,? [x×*]|×) ?({COUNT})\b(?!')", re.I)
IN_WORDS = rf"(?:level |l)?\d\d?(?:\w\w)?[- ](?:level |lvl )?(?:{CLASS_NAME})"
LEVELLED = rf"(?:{CLASS_NAME})[-: ]{{0,2}}\d\d?|{IN_WORDS}"
CLASS_TAG = re.compile(
    rf" ?\((?:[a-z]+ )??((?:{LEVELLED})(?: ?/ ?(?:{LEVELLED}))*|(?-i:[A-Z][a-z]{{1,3}})\d\d?)"
    rf"(?:\)|$)|(?:, | (?=\S+$))({LEVELLED})$",
    re.I,
)
CLASS_IN_WORDS = re.compile(rf"\b\d\d?\w\w[- ]level (?:{CLASS_NAME})(?=s?\b)", re.I)
WEAPON = r"(?:\d+ )?(?:axe|bite|bow|claw|club|crossbow|dagger|mace|sling|spear|staff|sword)s? \(?"
SUBTITLE = re.compile(
    r"(?:Tiny|Small|Medium|Large|Huge)(?:-sized)? (?:\w+(?:-\w+-| ?\(| - |, (?i:law|neu|cha|una))"
    r"|(?i:humanoid|undead|animal|beast|monstrosity|construct|fairy)\b)"
)
NAME_ENDS = re.compile(
    rf"(?<=\w),? (?={SUBTITLE.pattern})|[\n:;|]|{sentences.NOT_A_RANK}\. | - "
    rf"|(?: with)?[ (](?=(?:{WEAPON})?\d*[dD]\d|(?<!, )(?<!\()\d+')"
)
# With the line break gone, "Ogre Big and hungry brutes" turns at the last capital of the first run.
DESCRIPTION = re.compile(r"((?:[A-Z]\S* )+)[A-Z]\S* (?!of |the |in )(?:[a-z]\S* ){2}")
SEVERAL_KINDS = re.compile(r"(?:,| and| &| \+| with) (?:\d+|an?) [a-z]|s \d+ [a-z]", re.I)


@dataclass(frozen=True)
class Heading:
    name: str  # As written, perhaps plural or empty.
    count: Expression | None = None
    class_tag: str = ""
    is_room: bool = False  # Then it names no foe, unless figures follow.


def read_heading(tokens: Tokens, source: str = "") -> Heading:
    """`source` still has the emphasis that can mark a name in a sentence."""
    if field := tokens.get(FieldKind.NAME):
        return Heading(_checked(tokens, field.value))
    text, is_room = _naming_words(tokens, source)
    text = text.lstrip(" \n,;:|([").rstrip(" \n,;:|([-")
    count = None
    if before := COUNT_BEFORE.match(text):
        text = text[before.end() :].lstrip()
        is_one = text[:1].isupper() and plural(text) != text
        if is_one and NUMBER_WORDS.get((before[2] or "").lower(), 1) > 1:
            tokens.unsure.add("name")  # "Two Headed Ogre" is more likely a name.
        if not ROOM_SIZE.search(text):  # In a room key, the first number is the room's.
            count = parse(before[1] or str(NUMBER_WORDS[before[2].lower()]))
    after = COUNT_AFTER.search(text)
    if after and not NAME_ENDS.search(text, 0, after.start()):
        given = parse(after[1] or after[2])
        if count not in (None, given):
            tokens.lose(text, "name", f"That gives two counts, {count} and {given}. Keep one.")
        count, text = given, text[: after.start()] + text[after.end() :]
    name, rest = _cut_name(text)
    if re.search(r"\d", rest):
        is_terse = len(rest.split()) < 9 and not (ROOM_SIZE.search(rest) or "\n" in text)
        tokens.leftovers.insert(0, Leftover(rest if is_terse else "", rest))
    class_tag = found[0] if (found := CLASS_IN_WORDS.search(tokens.heading[-80:])) else ""
    if tag := CLASS_TAG.search(name):
        name, class_tag = name[: tag.start()] + name[tag.end() :], tag[1] or tag[2]
    if SEVERAL_KINDS.search(name):  # Or it is a "Hydra, 5 Heads".
        tokens.problems.append("That looks like more than one kind of foe. Add them one at a time.")
        tokens.unsure.update(["name"] if count else [])
    return Heading(_checked(tokens, name), count, class_tag, is_room)


def _naming_words(tokens: Tokens, source: str) -> tuple[str, bool]:
    """The part of the heading that names the foes, and whether the rest is a room or prose."""
    text = tokens.heading.lstrip(" \n,;:|([")
    room = ROOM.match(text)
    text = text[room.end() :] if room else text
    # A name that leads straight into its figures wins over whatever came before it.
    line = text.rstrip().rpartition("\n")[2]
    words = line.rstrip(" :([")
    if tokens.fields and words != line and re.search(r"[^\W\d]{2}.*(?<![.!?])$", words):
        if stressed := sentences.stressed_name(words, source):
            return ROOM.sub("", stressed) if ROOM_KEY.match(stressed) else stressed, False
        is_a_sentence = IS_A_SENTENCE.match(words) and not sentences.is_a_long_name(words)
        if not (is_a_sentence or (room and NAME_ENDS.search(words))):
            return ROOM.sub("", words) if ROOM_KEY.match(words) else words, False
        name, is_guess = sentences.last_named(words)
        tokens.unsure.update(["name"] if is_guess else [])
        return name, False
    title = _cut_name(text)[0].strip()
    is_wordy = len(text[len(title) :].split()) > 3
    is_place = PLACE.search(title) and (room or (title.isupper() and is_wordy))
    is_sentence = IS_A_SENTENCE.match(title) and title[:1].isupper() and len(title.split()) > 5
    if not (is_place or is_sentence or (room and is_wordy)):
        return text, False
    tokens.unsure.add("name")
    band = sentences.A_BAND.search(" ".join(text.split()))
    return band[1] if band else "" if is_place else text, True


def _checked(tokens: Tokens, name: str) -> str:
    name = " ".join(name.replace("*", "").split()).strip(" ,.#(")
    has_letters = re.search(r"[^\W\d_]", name)
    if len(name) > MAX_NAME:
        problem = f"That name is too long: the most is {MAX_NAME} characters."
    elif name and (re.match(r"[-+\d.,/½]+(?: (?!(?i:head|hd|hit))|$)", name) or not has_letters):
        problem = "Start with how many, as a whole number or dice, and then a name: 8 goblins."
    else:
        return name
    tokens.lose(name, "name", problem)
    return name[:MAX_NAME].strip() if has_letters else ""


def _cut_name(text: str) -> tuple[str, str]:
    found = NAME_ENDS.search(text)
    end = found.start() if found else len(text)
    run_on = "\n" not in text and (text.rstrip().endswith(".") or end > MAX_NAME)
    if run_on and (described := DESCRIPTION.match(text)) and described.end(1) < end:
        end = described.end(1)
    return text[:end], " ".join(text[end:].split()).strip(" :;|-.").removeprefix("with ")
