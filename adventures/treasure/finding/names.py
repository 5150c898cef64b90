"""The name of the thing that a sentence gives a value for."""

import re

from adventures.treasure.finding.wording import (
    ARTICLE,
    HOLDER,
    NAME_GOES_ON,
    REACH,
    STARTS_A_NAME,
    VERB,
    WHERE,
    Mention,
    counted_in_figures,
)
from rules.gear.names import recognise
from rules.gear.written import NUMBER
from rules.treasure.magic import MATERIAL

MOST_WORDS = 9

_BOUNDARY = re.compile(rf"[,;:(]|\b(?:and|plus|or|{VERB})\b", re.I)
_ADJECTIVE = re.compile(
    rf"{MATERIAL}|small|large|tiny|huge|fine|heavy|old|rare|black|white|red|green|blue|\w+ed", re.I
)
_PRONOUN = re.compile(r"(?:(?:it|they|each|one|these|this|both|all|together|lot|whole) ?)*", re.I)
_ONLY_LEADS_ON = re.compile(
    r",? \(?(?:itself|each of|each \w+ed [\w ]+|apparently|seemingly"
    r"|(?:appears?|seems?|looks?)(?: to be)?)$",
    re.I,
)
_WHAT_IT_IS_LIKE = re.compile(
    rf" (?:is|are) (?!{ARTICLE} )(?:made of |\w+ed with |set with )?[\w-]+(?: [\w-]+)?$", re.I
)

_BROUGHT_UP = re.compile(
    rf"\b((?:of|with|like|weighs|weighing|{WHERE}) )?(?:an?|({NUMBER})|^ ?the)"
    rf" ((?:{NAME_GOES_ON}(?!of {ARTICLE} )[a-z'’-]+ ?){{1,5}})",
    re.I,
)


def name_at_the_end_of(text: str) -> Mention | None:
    """In "the chest holds a bolt of blue silk", it is the bolt of blue silk."""
    # In "the egg is alabaster and worth…", the name comes before the verb.
    text = _WHAT_IT_IS_LIKE.sub("", _ONLY_LEADS_ON.sub("", text.rstrip(" ,")))
    start = _start_of_the_name(text, _start_of_the_last_phrase(text))
    name = re.split(rf"(?<=\w) {WHERE}\b", text[start:].strip())[0]
    name = re.sub(r"(?i)^(?:an?|one|the|some|several|another|his|her|its|their|of) ", "", name)
    name = re.sub(r",| each$", "", name).strip(" -–—)")
    is_no_name = _PRONOUN.fullmatch(name) or re.match(r"(?i)(?:if|when|once) ", name)
    if is_no_name or not re.search(r"[^\W\d]{3}", name):
        return None
    if len(words := name.split()) > MOST_WORDS:
        return Mention(start, len(text), " ".join(words[-3:]), "Its name is cut short.")
    return Mention(start, len(text), counted_in_figures(name))


def _start_of_the_last_phrase(text: str) -> int:
    """A "gold and ivory comb" is one phrase, and so is a "small, flawed ruby"."""
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        word_before = text[: boundary.start()].rstrip().rpartition(" ")[2]
        joins_adjectives = boundary[0] in ("and", ",") and _ADJECTIVE.fullmatch(word_before)
        joins_goods = boundary[0] == "and" and _is_bare_goods(text[start : boundary.start()])
        if not (joins_adjectives or joins_goods) or STARTS_A_NAME.match(
            text[boundary.end() :].lstrip()
        ):
            start = boundary.end()
    return start


def _is_bare_goods(words: str) -> bool:
    """The first half of "plates and cutlery worth 90 gp". Rope would be a thing by itself."""
    words = words.strip()
    is_bare = re.fullmatch(r"(?:[a-z-]+ )?[a-z-]*[^\Wsu]s|silk|linen|china|cutlery", words, re.I)
    if not is_bare or STARTS_A_NAME.match(words):
        return False
    # Plates, in the plural, are for eating off.
    return not recognise(words).ware or words.lower().endswith("plates")


def _start_of_the_name(text: str, start: int) -> int:
    """The last article, unless it only describes what came before, as in "a statue of a frog"."""
    for article in STARTS_A_NAME.finditer(text, start):
        earlier = text[start : article.start()].lstrip()
        describes_it = re.search(rf"\b(?:of|with|like|{WHERE}) $", earlier, re.I)
        is_inside_it = re.search(rf"\b{HOLDER}s? (?:\w+ )?(?:of|with) $", earlier, re.I)
        if is_inside_it or not (describes_it and STARTS_A_NAME.match(earlier)):
            start = article.start()
    return start


def name_spoken_of(ahead: str, before: str) -> Mention:
    """Where only "it" is worth 200 gp, that is the last thing brought up for its own sake."""
    text = f"{before} {ahead}"[-2 * REACH :]
    things = [(count, name) for aside, count, name in _BROUGHT_UP.findall(text) if not aside]
    count, name = things[-1] if things else ("", "valuables")
    if not count:  # After one thing, a word in -s is its verb.
        name = re.split(r" [a-z]+[^su'’]s\b", name)[0]
    elif len(words := re.split(r"(?<=[^su'’]s) (?!of )", name)) > 1:
        name = words[0]
    name = counted_in_figures(f"{count} {name}".strip())
    return Mention(len(ahead), len(ahead), name, "What has this value isn't clear.")
