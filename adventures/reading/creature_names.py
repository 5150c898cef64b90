"""Whose figures they are, and how many, from the words that lead up to them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from adventures.reading.markup import LIST_ITEM, plain
from encounters.bestiary.statblocks.names import singular
from encounters.bestiary.statblocks.sentences import (
    LINKS,
    NOT_A_RANK,
    NUMBER_WORDS,
    SMALL_WORDS,
    is_a_long_name,
)

NUMBERS = (
    {"half a dozen": 6, "a couple of": 2, "a trio of": 3, "a single": 1, "a lone": 1}
    | {"two dozen": 24, "three dozen": 36, "a score of": 20}
    | dict(sorted(NUMBER_WORDS.items(), key=lambda pair: -len(pair[0])))
    | {"thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17}
    | {"eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
)
AMOUNT = r"\d{0,2}[dD]\d{1,3}(?: ?[-+] ?\d{1,2}(?!\w))?|\d{1,3}(?:[-–]\d{1,3})?"
COUNT = re.compile(rf"(?<![\w#'’.,/+-])(?:({AMOUNT})(?: ?[x×])?|({'|'.join(NUMBERS)})) ", re.I)
COUNT_AFTER = re.compile(rf" ?(?:[(\[][x×]? ?({AMOUNT})[x×]?[)\]]|(?<!\w)[x×] ?({AMOUNT}))$")
STRESSED = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})([^*_]{2,70})\1( ?\([^()]{1,12}\))?$")
SENTENCE_ENDS = re.compile(rf"{NOT_A_RANK}[.!?:;][\"”*_]{{0,3}}\s+|\s[-–—]\s")
_OTHER_LINKS = r"(?<!of )the|their|its|his|her|in|on|at(?! arms)|as|has|have|behind|inside"
LINK = re.compile(rf"(?<![\w-])(?:{LINKS}|{_OTHER_LINKS})(?![\w'’-])|,(?= [a-z])")
# A comma may stand within one: "two huge, hairy spiders".
PHRASE_ENDS = re.compile(
    rf"(?<![\w-])(?:{SMALL_WORDS}|{_OTHER_LINKS})(?![\w'’-])|[.;:(]|(?<=[sn]),|,(?! [a-z])"
)
MEASURE = re.compile(r"(?:feet|foot|ft|yards?|miles?|turns?|rounds?|hours?|days?|[cesgp]p)\b", re.I)
PROPER_NAME = re.compile(r"(?<= )(?:[A-Z][\w'’-]++(?: of the| the| of)? ?){1,4}$")
# "Old woman in grey"
DESCRIBED = re.compile(r"([^,]+?) (?:in|on|at|of|with|from|under) (?:the |an? )?[^,\d]+")
PROPER_SUBJECT = re.compile(r"(?:The (?=[A-Z]))?((?:[A-Z][\w'’-]++ ){1,4})[a-z]+s (?!the |its )")
IS_HELD = re.compile(r"\b(?:with|of|like|as|in|on|at|over|a?round|behind|under|\w+ing) $")
LONGEST_NAME = 60


@dataclass(frozen=True)
class Named:
    name: str = ""
    # A number or dice, or empty.
    count: str = ""
    # Whether the words said no more than this.
    is_all: bool = True


def named_before(lead: str) -> Named:
    """The creatures at the end of `lead`, which figures follow."""
    item = LIST_ITEM.match(lead)
    has_a_colon = lead.rstrip("*_ ").endswith(":")
    lead = lead[item.end() if item else 0 :].rstrip(" \t:;,([|–—-").lstrip()
    lead = re.sub(r"[:.](?=[*_]{1,3}$)|[ :,(\[–—-]{1,4}[*_]{1,3}$|^[*_|]{1,3}$", "", lead[-400:])
    *earlier, sentence = SENTENCE_ENDS.split(lead.rstrip("."))
    words, count = _without_count_after(plain(sentence).strip("*_ "))
    if stressed := STRESSED.search(sentence):
        before = plain(sentence[: stressed.start()])
        name, count = _without_count_after(plain(stressed[2]) + (stressed[3] or ""))
        phrase = _count_at_the_end(before) + name
    else:
        phrase = (
            words if _is_only_a_name(words, has_a_colon and not earlier) else _last_named(words)
        )
    if counted := COUNT.match(phrase):
        name, count = phrase[counted.end() :], count or amount_of(counted)
    else:
        name = re.sub(r"^(?:The|Some|Several) (?=[a-z])", "", phrase)
    if not re.search(r"[^\W\d_]", name):
        return Named(is_all=not earlier)
    return Named(name[:LONGEST_NAME].strip(" ,."), count, not earlier and phrase == words)


def band_in(prose: str) -> Named:
    """The last creatures that some sentences count, for figures that name nobody."""
    words = plain(prose[-400:])
    for counted in reversed(list(COUNT.finditer(words))):
        name = _noun_phrase(words[counted.end() :], is_plural=True)
        if amount_of(counted) and name != singular(name) and not MEASURE.match(name):
            return Named(name, amount_of(counted), is_all=False)
    return Named(is_all=False)


def count_in(prose: str, name: str) -> str:
    """How many of that name some sentences speak of: "Six orcs play dice"."""
    words = plain(prose[-1000:])
    for counted in COUNT.finditer(words):
        phrase = _noun_phrase(words[counted.end() :], is_plural=True)
        if _is_several(counted) and phrase.casefold().endswith(name.casefold()):
            return amount_of(counted)
    return ""


def amount_of(counted: re.Match[str]) -> str:
    """Empty for "an ogre", which gives no number."""
    word = (counted[2] or "").lower()
    if word in ("a", "an"):
        return ""
    return str(NUMBERS[word]) if word in NUMBERS else (counted[1] or "").replace("–", "-")


def _count_at_the_end(words: str) -> str:
    """The "eight " of "Inside, eight hungry", which a name follows."""
    for counted in reversed(list(COUNT.finditer(f"{words} "))):
        between = words[counted.end() :]
        is_describing = len(between.split()) <= 2 and not re.search(r"s\b(?<!ous)(?<!ss)", between)
        if is_describing and not LINK.search(between) and not MEASURE.match(between):
            return counted[0]
    return ""


def _without_count_after(words: str) -> tuple[str, str]:
    after = COUNT_AFTER.search(words)
    return (words[: after.start()], after[1] or after[2]) if after else (words, "")


def _is_only_a_name(words: str, is_a_label: bool) -> bool:
    """A label is all of a line up to its colon."""
    bare = re.sub(r" ?\([^()]*\)", "", words)
    if counted := COUNT.match(bare):
        bare = bare[counted.end() :]
        if _noun_phrase(bare, _is_several(counted)) != bare and bare.islower():
            return False
    if is_a_long_name(bare):
        return True
    if is_a_label and (described := DESCRIBED.fullmatch(re.sub(r"^The ", "", bare))):
        *others, noun = described[1].split()
        has_a_verb = any(map(_is_plural, others)) or (
            noun.endswith("s") and others and bare.startswith("The ")
        )
        return not has_a_verb and not re.search(rf"\b(?:{LINKS})\b", bare.replace(" with ", " "))
    # "Grukk the Fat" and "Voll, captain of the guard" are names.
    bare = re.sub(r"(?<=\w) the (?=[A-Z])|(?<=\w), (?:the )?", " ", bare)
    return len(bare.split()) <= 6 and not LINK.search(bare) and not COUNT.search(bare, 1)


def _last_named(words: str) -> str:
    """The "four ghouls" of "Behind the altar crouch four ghouls", or of "Four ghouls feed here"."""
    counts = [each for each in COUNT.finditer(words) if not MEASURE.match(words, each.end())]
    bands = [(each, _noun_phrase(words[each.end() :], _is_several(each))) for each in counts]
    if bands and bands[-1][1] and words.endswith(bands[-1][1]):
        # In "4 orcs with a net", it is the orcs that have figures.
        is_a_thing = not amount_of(counts[-1]) and IS_HELD.search(words, 0, counts[-1].start())
        if not is_a_thing or len(bands) == 1:
            return counts[-1][0] + bands[-1][1]
        bands.pop()
    if proper := PROPER_NAME.search(words):
        return proper[0]
    numbered = [band for band in bands if amount_of(band[0])]
    for counted, name in numbered[::-1] or bands:
        if name and not re.search(r"\b(?:and|by) (?:the|their|its) ", words[counted.end() :]):
            return counted[0] + name
    if subject := re.match(
        r"The ([a-z-]+(?: [a-z-]+)??) (?:\w+s|is|are) (?:here|in|on|at)\b", words
    ):
        return subject[1]
    if subject := PROPER_SUBJECT.match(words):
        return subject[1]
    return " ".join(LINK.split(words)[-1].split()[-3:])


def _is_several(counted: re.Match[str]) -> bool:
    return amount_of(counted) not in ("", "1")


def _noun_phrase(words: str, is_plural: bool) -> str:
    words = re.sub(r"^of (?:the|its|their|his|her) ", "", words)
    if is_plural:  # No verb comes before the noun, which is the last of its plurals.
        phrase = PHRASE_ENDS.split(words[:80])[0].split()[:5]
        for index, (word, following) in enumerate(pairwise([*phrase, ""])):
            if _is_plural(word) and following not in ("of", "at") and not _is_plural(following):
                return " ".join(phrase[: index + 1]).rpartition(", ")[2]
    phrase = re.split(r"[.,;:(]", LINK.split(words[:80])[0])[0].split()[:5]
    is_cut = len(words.split()) > len(phrase) > 1
    if not is_plural and is_cut and phrase[-1].endswith("s"):
        phrase.pop()  # A verb, as in "an ogre snores here".
    return " ".join(phrase)


def _is_plural(word: str) -> bool:
    return singular(word) != word and "'" not in word
