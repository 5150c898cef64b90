"""A monster's notes as short sentences, so that no pattern ever runs over much text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from textwrap import wrap

from rules.monster_attacks import DASHES, Attack
from rules.stat_block import StatBlock

LONGEST = 400
MOST_TERSE_WORDS = 12
MOST_IN_A_PASSAGE = 8

_ABBREVIATION = re.compile(r"\b([Vv][Ss]|e\.g|i\.e|ft|pts?|dmg|atk|etc(?=\. [a-z]))\.")
_END = re.compile(r"(?<=[.!?]) |; (?=[a-z][a-z -]{2,24}: )")
_ANOTHER_ABILITY = re.compile(
    r"(?P<mark>[;,]) (?=(?:\w+ )?(?:poison|venom|paraly|petrif|drain|breath|gaze|regen|hug|stench))"
)
_HEADING = re.compile(r"([a-z][a-z' -]{2,30}):")
# After these, a comma only leads to more of the same.
_DESCRIBED = re.compile(
    r"\([^)]*$|\b(?:breath\w*|gaze|poison|effect)(?: weapon)?:|\b(?:by|from) \w+$"
)
_EXAMPLE = re.compile(r"\(?(?:for example|eg\b)")
_OF_A_FEW = re.compile(r"a few (?!rounds|turns|hours|days|seconds|minutes)|variants?:")
# What it resists, cures, fears or lacks is no attack of its own.
_NOT_ITS_ATTACK = re.compile(
    r"\b(?:\w+ immunity|immun|unaffected|unharmed|impervious|resistan|resists\b"
    r"|vulnerab|susceptib|cur(?:es?|ing)\b|neutrali|antidote|protect|afraid|fears\b|hates?\b"
    r"|half damage from|takes half|treasure:|(?:vial|flask|dose|jar|bottle)s? of"
    r"|(?:not|never|cannot|can't|only)(?: be)? (?:affected|harmed|hurt|hit|damaged|subject)"
    r"|(?:cannot|can't) be\b|(?:bonus|[-+]\d) (?:to|on) (?:\w+ ){0,2}sav|saves (?:at|as|with)\b"
    r"|[-+]\d (?:saves? )?(?:vs|against)\b)"
    r"(?:(?!\bbut\b|\band (?:its|their|has|have)\b|, (?:its|their|has|have)\b)[^;.])*"
    r"|\b(?:no|not|non|never|without|lacks?|lacking|cannot|can't)[- ](?!sav)(?:\w+[- ]?){1,3}"
    # A line of the monster's own saving throws.
    r"|\b(?:death|poison|paraly\w+|petri\w+|breath)(?: \w+)?:? \d\d?\b(?![-d/+']| ?(?:[a-z]|-in))"
    r"(?=\W*(?:wands?|breath|spells?|paraly|petri|dragon|magic|rods?))"
)


@dataclass(frozen=True)
class Sentence:
    text: str  # In lower case.
    paragraph: int
    # Such as "poison", for every sentence of a paragraph that opens with "Poison:".
    heading: str
    # The text, less whatever speaks of a thing that isn't one of its attacks.
    offence: str

    def states(self, pattern: re.Pattern[str]) -> bool:
        """Whether this is its heading, or is in a note too short to be about anything else."""
        opening = _HEADING.match(self.offence)
        if opening and pattern.search(opening[1]):
            return True
        clauses = self.offence.split(";")
        return any(len(c.split()) <= MOST_TERSE_WORDS and pattern.search(c) for c in clauses)


def split_sentences(notes: str, name: str = "") -> list[Sentence]:
    """`name` is the monster's, which an example may be about."""
    sentences = []
    paragraphs = count()
    for line in filter(str.strip, notes.splitlines()):
        heading, paragraph = "", next(paragraphs)
        for whole in _END.split(plain(line)):
            if opening := _HEADING.match(whole):
                heading = opening[1]
            is_anothers = _EXAMPLE.match(whole) and not (name and plain(name) in whole)
            if is_anothers or _OF_A_FEW.match(whole):
                continue
            for piece in wrap(whole, LONGEST) if len(whole) > LONGEST else [whole]:
                for place, text in enumerate(_abilities_in(piece)):
                    if place:
                        heading, paragraph = "", next(paragraphs)
                    sentences.append(Sentence(text, paragraph, heading, offence(text)))
    return sentences


def _abilities_in(text: str) -> Iterator[str]:
    """Terse notes run several together, as in "paralysis 1d6 rounds, poison (+2 save)"."""
    start = 0
    for cut in _ANOTHER_ABILITY.finditer(text):
        before = text[start : cut.start()]
        is_a_list = offence(before) != before or _DESCRIBED.search(before)
        if len(before.split()) <= MOST_TERSE_WORDS and not (cut["mark"] == "," and is_a_list):
            yield before
            start = cut.end()
    yield text[start:]


def plain(text: str) -> str:
    words = " ".join(text.translate(DASHES).replace("’", "'").replace("*", "").split())
    return _ABBREVIATION.sub(lambda found: found[1].replace(".", ""), words).casefold()


def offence(text: str) -> str:
    return _NOT_ITS_ATTACK.sub(" ", text)


def attacks_of(block: StatBlock) -> list[Attack]:
    return list(dict.fromkeys(attack for routine in block.attacks for attack in routine))


def wording_of(attack: Attack) -> str:
    return offence(plain(f"{attack.name} {attack.note}"[:LONGEST]))


def passage(sentences: Sequence[Sentence], about: Sequence[int], following: int) -> str:
    """The sentences at these places, each with so many more from its paragraph."""
    places: set[int] = set()
    for at in about[:MOST_IN_A_PASSAGE]:
        first = sentences[at]
        # In a table, what a label is about comes on the next line.
        is_label = len(first.text.split()) <= 2 and not re.search(r"[.;]", first.text)
        for place in range(at, min(at + following + 1, len(sentences))):
            is_same_subject = sentences[place].heading == first.heading
            if (sentences[place].paragraph == first.paragraph and is_same_subject) or (
                is_label and place == at + 1 and not sentences[place].heading
            ):
                places.add(place)
    return " ; ".join(sentences[place].offence for place in sorted(places))
