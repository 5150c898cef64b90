"""Whose figures they are, and how many, from the words that lead up to them."""

import re
from dataclasses import dataclass

from adventures.reading.markup import LIST_ITEM, plain
from encounters.bestiary.statblocks.names import singular
from encounters.bestiary.statblocks.sentences import LINKS, NUMBER_WORDS

NUMBERS = (
    {"half a dozen": 6, "a couple of": 2, "a trio of": 3, "a single": 1, "a lone": 1}
    | dict(sorted(NUMBER_WORDS.items(), key=lambda pair: -len(pair[0])))
    | {"thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "eighteen": 18}
    | {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
)
AMOUNT = r"\d{0,2}[dD]\d{1,3}(?: ?[-+] ?\d{1,2}(?!\w))?|\d{1,3}(?:[-–]\d{1,3})?"
COUNT = re.compile(rf"(?<![\w#'’.,/+-])(?:({AMOUNT})(?: ?[x×])?|({'|'.join(NUMBERS)})) ", re.I)
COUNT_AFTER = re.compile(rf" ?(?:[(\[][x×]? ?({AMOUNT})[x×]?[)\]]|(?<!\w)[x×] ?({AMOUNT}))$")
STRESSED = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})([^*_]{2,70})\1( ?\([^()]{1,12}\))?$")
SENTENCE_ENDS = re.compile(r"(?<!\b[A-Z][a-z])(?<!Mrs)[.!?:;][\"”*_]{0,3}\s+|\s[-–—]\s")
LINK = re.compile(
    rf"(?<![\w-])(?:{LINKS}|(?<!of )the|their|its|his|her|in|on|at|as|has|have|behind|inside)"
    r"(?![\w'’-])|,(?= [a-z])"
)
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
    lead = lead[item.end() if item else 0 :].rstrip(" \t:;,([|–—-").lstrip()
    lead = re.sub(r"[:.](?=[*_]{1,3}$)|[ :,(\[–—-]{1,4}[*_]{1,3}$|^[*_|]{1,3}$", "", lead[-400:])
    *earlier, sentence = SENTENCE_ENDS.split(lead.rstrip("."))
    words, count = _without_count_after(plain(sentence).strip("*_ "))
    if stressed := STRESSED.search(sentence):
        before = plain(sentence[: stressed.start()])
        name, count = _without_count_after(plain(stressed[2]) + (stressed[3] or ""))
        counts = [each for each in COUNT.finditer(f"{before} ") if each.end() > len(before)]
        phrase = f"{counts[0][0]}{name}" if counts else name
    else:
        phrase = words if _is_only_a_name(words) else _last_named(words)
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


MEASURE = re.compile(r"(?:feet|foot|ft|yards?|miles?|turns?|rounds?|hours?|days?|[cesgp]p)\b", re.I)


def amount_of(counted: re.Match[str]) -> str:
    """ "An ogre" gives no number."""
    word = (counted[2] or "").lower()
    if word in ("a", "an"):
        return ""
    return str(NUMBERS[word]) if word in NUMBERS else (counted[1] or "").replace("–", "-")


def _without_count_after(words: str) -> tuple[str, str]:
    after = COUNT_AFTER.search(words)
    return (words[: after.start()], after[1] or after[2]) if after else (words, "")


def _is_only_a_name(words: str) -> bool:
    bare = re.sub(r" ?\([^()]*\)", "", words)
    if counted := COUNT.match(bare):
        bare = bare[counted.end() :]
        if _noun_phrase(bare, amount_of(counted) not in ("", "1")) != bare and bare.islower():
            return False
    # "Grukk the Fat" and "Voll, captain of the guard" are names.
    bare = re.sub(r"(?<=\w),? the (?=[A-Z])|(?<=\w), (?=\w+(?: of)?\b)", " ", bare)
    return len(bare.split()) <= 6 and not LINK.search(bare) and not COUNT.search(bare, 1)


def _last_named(words: str) -> str:
    """The "four ghouls" of "Behind the altar crouch four ghouls", or of "Four ghouls feed here"."""
    counts = [each for each in COUNT.finditer(words) if not MEASURE.match(words, each.end())]
    tail = re.sub(
        r"^The (?=[a-z])", "", LINK.split(re.sub(r"(?<=\w) the (?=[A-Z])", " ", words))[-1]
    )
    proper = re.search(r"(?<= )(?:[A-Z][\w'’-]+(?: the| of| of the)? ?){1,4}$", words)
    if counts:
        last = counts[-1]
        name = _noun_phrase(words[last.end() :], amount_of(last) not in ("", "1"))
        if words.endswith(name) or not (
            proper or re.search(r"\b(?:and|by|with) \S", words[last.end() :])
        ):
            many = [each for each in counts if amount_of(each)]
            if many and not amount_of(last) and not words.endswith(name):
                last = many[-1]
                name = _noun_phrase(words[last.end() :], is_plural=True)
            return last[0] + name
    if proper:
        return proper[0]
    return " ".join(tail.split()[-3:])


def _noun_phrase(words: str, is_plural: bool) -> str:
    phrase = re.split(r"[.,;:(]", LINK.split(words[:80])[0])[0].split()[:5]
    for index, word in enumerate(phrase):
        is_the_noun = is_plural and singular(word) != word and "'" not in word
        if is_the_noun and phrase[index + 1 : index + 2] != ["of"]:
            return " ".join(phrase[: index + 1])
    return " ".join(phrase)
