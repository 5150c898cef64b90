"""What comes before the figures: a room's key and prose, how many, a name, a class."""

import re
from dataclasses import dataclass

from encounters.bestiary.statblocks.labels import ROOM_KEY, FieldKind
from encounters.bestiary.statblocks.saves import CLASS_NAME
from encounters.bestiary.statblocks.tokens import Leftover, Tokens
from rules.dice import Expression, parse
from rules.refusal import Refusal

MAX_NAME = 60

NUMBER_WORDS = {"a dozen": 12, "a pair of": 2, "a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        re.findall(r"\w+", "one two three four five six seven eight nine ten eleven twelve"), 1
    )
}
COUNT = r"\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?"
HOW_MANY = rf"{COUNT}|{'|'.join(NUMBER_WORDS)}"
ROOM = re.compile(
    r"(?:(?:room|area) )?(?:\d+[a-z]?|[a-z]\d+|(?-i:[A-Z](?=\. [A-Z]{3})))[.):](?!\d)\s*", re.I
)
ROOM_SIZE = re.compile(r"\d+' ?[x×] ?\d+'")
PLACE = re.compile(
    r"\b(?:room|area|hall(?:way)?|chamber|entrance|pen|cave(?:rn)?|lair|den|cell|crypt|tomb|post"
    r"|quarters|barracks|kitchen|kennel|stable|store(?:room)?|temple|shrine|pit|corridor|vault)s?$",
    re.I,
)
COUNT_BEFORE = re.compile(
    rf"(?!\d+[- ](?:head|legg|hd|hit d|foot))(?:[x×]?({COUNT})(?: ?[x×] |×|\s+|$|(?=[a-z]{{3}}))"
    rf"|({'|'.join(NUMBER_WORDS)}) (?=\w))",
    re.I,
)
COUNT_AFTER = re.compile(rf"\s*\([x×]? ?({COUNT})\)|(?:,? [x×*]|×) ?({COUNT})\b(?!')", re.I)
LEVELLED = rf"(?:{CLASS_NAME})[-: ]{{0,2}}\d\d?|(?:level |l)?\d\d?(?:\w\w)?[- ](?:level |lvl )?(?:{CLASS_NAME})"
CLASS_TAG = re.compile(
    rf" ?\((?:[a-z]+ )??((?:{LEVELLED})(?: ?/ ?(?:{LEVELLED}))*|(?-i:[A-Z][a-z]{{1,3}})\d\d?)(?:\)|$)"
    rf"|(?:, | (?=\S+$))({LEVELLED})$",
    re.I,
)
WEAPON = r"(?:\d+ )?(?:axe|bite|bow|claw|club|crossbow|dagger|mace|sling|spear|staff|sword)s? \(?"
SUBTITLE = re.compile(
    r"(?:Tiny|Small|Medium|Large|Huge)(?:-sized)? (?:\w+(?:-\w+-| ?\(| - |, (?i:law|neu|cha|una))"
    r"|(?i:humanoid|undead|animal|beast|monstrosity|construct|fairy)\b)"
)
NAME_ENDS = re.compile(
    rf"(?<=\w),? (?={SUBTITLE.pattern})|[\n:;|]|(?<!\b[A-Z][a-z])\. | - "
    rf"|(?: with)?[ (](?=(?:{WEAPON})?\d*[dD]\d|\d+')"
)
# With the line break gone, "Ogre Big and hungry brutes" turns at the last capital of the first run.
DESCRIPTION = re.compile(r"((?:[A-Z]\S* )+)[A-Z]\S* (?!of |the |in )(?:[a-z]\S* ){2}")
SEVERAL_KINDS = re.compile(r"(?:,| and| &| \+| with) (?:\d+|an?) [a-z]|s \d+ [a-z]", re.I)

# A module's room: "... Behind the altar crouch four ghouls (AC 6; ..."
LINKS = (
    r"where|when|while|that|which|who|is|are|was|by|with|and|or|to|for|from|here|there|some|several"
    r"|many|(?:contain|hold|hide|house|live|lurk|guard|stand|sit|sleep|attract|wait|dwell)s?"
)
LAST_WORDS = re.compile(
    rf"(?:^|(?<=\s))(?:(?P<count>{HOW_MANY})|(?P<sure>(?<!of )the|their|its|his|her)|{LINKS}|\S*[.:!?,]"
    rf"|(?:of|in)(?= (?-i:[a-z]))) (?=(?P<name>(?:[^\W\d][\w'-]* ?){{1,5}}+(?:\([^()]*\))?)$)",
    re.I,
)
IS_A_SENTENCE = re.compile(
    rf"(?:\S+ ){{6}}|.*\w\w\w[.!?] |(?:\S+ )+(?!and|or|with|guard)(?:{LINKS}|\d+) \S"
)
A_BAND = re.compile(
    rf"\b(?!an? )((?:{HOW_MANY}) (?:[a-z-]+ ){{0,2}}?[a-z-]{{2,}}(?:[^\Ws]s|men))\b", re.I
)
EMPHASIS = re.compile(r"[*_]([^*_\n]{2,60})[*_]+:? ?[(\[:]")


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
        if not ROOM_SIZE.search(text):  # In a room key, the first number is the room's.
            count = parse(before[1] or str(NUMBER_WORDS[before[2].lower()]))
    after = COUNT_AFTER.search(text)
    if after and not NAME_ENDS.search(text, 0, after.start()):
        given = parse(after[1] or after[2])
        if count not in (None, given):
            tokens.problems.append(
                Refusal(f"That gives two counts, {count} and {given}. Keep one.")
            )
            tokens.lose(text, "name")
        count, text = given, text[: after.start()] + text[after.end() :]
    name, rest = _cut_name(text)
    if re.search(r"\d", rest):
        is_terse = len(rest.split()) < 9 and not (ROOM_SIZE.search(rest) or "\n" in text)
        tokens.leftovers.insert(0, Leftover(rest if is_terse else "", rest))
    if tag := CLASS_TAG.search(name):
        name = name[: tag.start()] + name[tag.end() :]
    in_words = re.search(
        rf"(?i)\b\d\d?\w\w[- ]level (?:{CLASS_NAME})(?=s?\b)", tokens.heading[-80:]
    )
    class_tag = tag[1] or tag[2] if tag else in_words[0] if in_words else ""
    if SEVERAL_KINDS.search(name):
        tokens.problems.append(
            Refusal("That looks like more than one kind of foe. Add them one at a time.")
        )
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
        stressed = [found for found in EMPHASIS.findall(source) if words.endswith(found.strip(":"))]
        if not (IS_A_SENTENCE.match(words) or (room and NAME_ENDS.search(words)) or stressed):
            return ROOM.sub("", words) if ROOM_KEY.match(words) else words, False
        if stressed:
            count = re.search(
                rf"(?i)\b(?:{HOW_MANY}) $", words.removesuffix(stressed[0].strip(":"))
            )
            return (count[0] if count else "") + stressed[0], False
        if last := list(LAST_WORDS.finditer(words)):
            counted = [
                f for f in last if f["count"] and not re.search(rf"\b(?:{LINKS}) ", f["name"])
            ]
            last = counted[-1:] or last[-1:]
            if not (last[0]["count"] or last[0]["sure"] or last[0][0][-2] in ".:"):
                tokens.doubt("name")
            return f"{last[0]['count'] or ''} {last[0]['name']}", False
        tokens.doubt("name")
    title, prose = _cut_name(text)[0].strip(), text[len(_cut_name(text)[0]) :]
    is_wordy = len(prose.split()) > 3
    is_place = PLACE.search(title) and (room or (title.isupper() and is_wordy))
    if (
        is_place
        or (room and is_wordy)
        or (IS_A_SENTENCE.match(title) and title[:1].isupper() and len(title.split()) > 5)
    ):
        band = A_BAND.search(" ".join(text.split()))
        tokens.doubt("name")
        return band[1] if band else "" if is_place else text, True
    return text, False


def _checked(tokens: Tokens, name: str) -> str:
    name = " ".join(name.replace("*", "").split()).strip(" ,.#(")
    has_letters = re.search(r"[^\W\d_]", name)
    if len(name) > MAX_NAME:
        problem = f"That name is too long: the most is {MAX_NAME} characters."
    elif name and (re.match(r"[-+\d.,/½]+(?: (?!(?i:head|hd|hit))|$)", name) or not has_letters):
        problem = "Start with how many, as a whole number or dice, and then a name: 8 goblins."
    else:
        return name
    tokens.problems.append(Refusal(problem))
    tokens.lose(name, "name")
    return name[:MAX_NAME].strip() if has_letters else ""


def _cut_name(text: str) -> tuple[str, str]:
    found = NAME_ENDS.search(text)
    end = found.start() if found else len(text)
    run_on = "\n" not in text and (text.rstrip().endswith(".") or end > MAX_NAME)
    if run_on and (described := DESCRIPTION.match(text)) and described.end(1) < end:
        end = described.end(1)
    return text[:end], " ".join(text[end:].split()).strip(" :;|-.").removeprefix("with ")
