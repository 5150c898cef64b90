"""What a line's marks say of it, and the line without them."""

import re

HEADING = re.compile(r" {0,3}(#{2,6}(?!#)|#(?=\s)(?! (?:of|ATT?)\b))\s*(?=\S)")
BULLET = re.compile(r"\s{0,12}(?:[-*+–]\s+|[•●▪◦‣▶►■·]\s*)(?=\S)")
LIST_ITEM = re.compile(rf"{BULLET.pattern}|\s{{0,12}}\d{{1,3}}[.)]\s+")
QUOTE = re.compile(r"(?:\s{0,3}>)+ ?")
RULE = re.compile(r"\s*+([-*_=~])(?: {0,9}\1){2,}+\s*")
FENCE = re.compile(r"\s{0,3}(?:```|~~~)")
WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]")
LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{0,300}\)")
DICE_ROLLER = re.compile(r"`dice(?:-mod|\+|-)?: ?([^`\n]{1,200})`")
# Only pairs are emphasis: the asterisks of "HD 7**" count special abilities.
EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|==|`)(?=[^\s*])([^\n]{1,300}?)\1")
ENDS_A_SENTENCE = re.compile(r"[.!?…][\"”’')\]*_]{0,4}$")
SMALL_WORDS = frozenset(
    re.findall(r"\w+", "from with into over under upon beneath below above between behind")
)


def plain(text: str) -> str:
    text = LINK.sub(r"\1", WIKI_LINK.sub(r"\1", DICE_ROLLER.sub(r"\1", text.strip())))
    if heading := HEADING.match(text):
        text = re.sub(r" (?:#+|\{#[\w-]+\})$", "", text[heading.end() :])
    for _ in range(2):  # Bold may hold italics.
        text = EMPHASIS.sub(r"\2", text)
    return " ".join(re.sub(r"\\(?=[^\w\s])", "", text).split())


def heading_level(text: str) -> int:
    """0 if it is no Markdown heading."""
    heading = HEADING.match(text)
    return len(heading[1]) if heading else 0


def is_bold(text: str) -> bool:
    return bool(re.fullmatch(r"(\*\*|__)[^*]{1,120}\1:?", text.strip()))


def is_finished(text: str) -> bool:
    return bool(ENDS_A_SENTENCE.search(text.rstrip()[-6:]))


def is_title(words: str) -> bool:
    """Whether plain words are few, and capitalised as a title's are."""
    if len(words) > 90 or words.endswith((".", ",", ";")):
        return False
    each = re.findall(r"(?<![\w'’-])[^\W\d_][\w'’-]*", re.sub(r"\([^()]*\)| x ", " ", words))
    if not 0 < len(each) <= 10 or each[0].islower() or each[-1].islower():
        return False
    return not any(word.islower() and len(word) > 3 and word not in SMALL_WORDS for word in each)
