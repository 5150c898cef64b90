"""Foes that players mustn't see yet, and names that would tell them what only the GM knows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adventures.live_text.sentences import sentences
from adventures.reading.creature_names import COUNT, LINK
from encounters.bestiary.statblocks import Foes, plural
from encounters.bestiary.statblocks.names import NOUN, singular
from rules.dice.in_text import STAT_LINE

_UNSEEN = r"(?:hidden|invisible|unseen|concealed|camouflaged|disguised|submerged)"
_IN_WAIT = r"""(?:lurk(?:s|ing)?|in\ (?:an\ )?ambush|ambush(?:es|ing)?|in\ wait|out\ of\ sight
    |in\ hiding|hid(?:es?|ing)(?=\ (?:in|behind|under\w*|among\w*|be\w+|here|inside|above|on|near\w*
        |within|at|a?round|up|there|until)\b|\ ?[.,;:)]|\ ?$))"""
_IN_DISGUISE = r"""(?:(?:pos(?:es?|ing)|disguised|masquerad\w+|pass(?:es|ing)?|polymorphed)\ as
    |in\ disguise|pretend\w*\ to\ be|impersonat\w+|in\ the\ (?:guise|form|shape)\ of
    |in\ \w+\ form|(?:really|actually|secretly|in\ truth|in\ fact)(?=\ (?:an?|the|\d+)\ ))"""
_BEFORE_A_NAME = rf"(?:{_UNSEEN}|lurking|hiding|ambushing|shapechanged|polymorphed)"

OPENS_A_NAME = re.compile(rf"(?<![\w-])(?:well[- ])?{_BEFORE_A_NAME},? (?=\w)", re.I)
ENDS_A_NAME = re.compile(
    rf"""(?:,\ |\ [(\[–—-]\ ?|\ )(?:(?:who|which|that)\ )?(?:(?:is|are|lying|waiting)\ )?
    (?:{_UNSEEN}|{_IN_WAIT}|{_IN_DISGUISE}|posing|masquerading|pretending|really|actually|secretly)
    (?![\w-]).*""",
    re.I | re.X,
)
# "Brother Ott, the traitor" is in plain sight, as Brother Ott.
SECRET_ASIDE = re.compile(
    r"(?:, | [(\[]| (?=the )).*\b(?:traitor|spy|impost[eo]r|murderer|killer|culprit|secret)\b.*",
    re.I,
)

LEADS_UP = re.compile(
    rf"""\b(?:{_IN_WAIT}|hid(?:es?|ing)|{_IN_DISGUISE})\ (?:by\ )?$
    | ^\W*(?:well[- ])?(?:(?:lying|waiting)\ )?(?:{_UNSEEN}|{_IN_WAIT})
        (?:,|\ (?:in|behind|under\w*|among\w*|be\w+|here|inside|above|on|within|as|at|is|are)\b)
        (?:(?!\b(?:by|with|of\ an?)\ $).)*(?<!by\ )(?<!with\ )$""",
    re.I | re.X,
)
FOLLOWS = re.compile(
    rf"""\b(?:{_IN_WAIT}|{_IN_DISGUISE})(?!\w)
    | (?:^|[,(:]|\b(?:is|are|and|but|here|well|(?:lie|wait|stand|crouch|remain|stay|sit|hang|keep
        |lurk|follow|hover|float|sleep|cling|perch|watch|watche)s?))
        \ ?\b{_UNSEEN}\b(?!\ (?:door|trap|passage|treasure|compartment|lever|pit|dagger|key))""",
    re.I | re.X,
)
DENIED = re.compile(r"\b(?:not|no|never|cannot|nor)\b|n['’]t\b", re.I)
PRONOUN = re.compile(r"\W*(?:they|it|he|she|both|all|each)\b", re.I)
BRACKETS = re.compile(r" ?\((?:[^()]|\([^()]*\)){0,400}\)")
MOST_LOOKED_AT = 200


def concealed(band: Sequence[Foes], text: str) -> list[Foes]:
    """Each under a name that players may read, and hidden if that or the plain `text` says so."""
    named = [_renamed(foes) for foes in band]
    nouns = [_noun(foes) for foes in named]
    told = list(_without_figures(text))
    return [
        replace(foes, hidden=True) if _is_said_to_hide(noun, set(nouns) - {noun}, told) else foes
        for foes, noun in zip(named, nouns, strict=True)
    ]


def _renamed(foes: Foes) -> Foes:
    printed = foes.block.name
    unhidden = ENDS_A_NAME.sub("", OPENS_A_NAME.sub("", printed))
    name = SECRET_ASIDE.sub("", unhidden).strip(" ,")
    hidden = foes.hidden or unhidden != printed
    # "The Hidden One" has no other name.
    if name == printed or name.casefold() in ("", "the", "one", "the one"):
        return replace(foes, hidden=hidden)
    name = name[0].upper() + name[1:]
    name = name if str(foes.count) == "1" else singular(name)
    return replace(foes, block=replace(foes.block, name=name), plural=plural(name), hidden=hidden)


def _noun(foes: Foes) -> str:
    """A pattern for the word that sentences call them by."""
    found = NOUN.search(foes.block.name)
    noun = (found[0] if found else foes.block.name).casefold()
    either = "|".join(re.escape(word).replace("ä", "[aä]") for word in (plural(noun), noun))
    return rf"(?<!\w)(?:{either})(?![\w'’-])"


def _without_figures(text: str) -> Iterator[str]:
    """Its sentences. One that opens with "They" is part of the one before."""
    held = ""
    for _, sentence in sentences(BRACKETS.sub(_unless_figures, text)):
        if figures := STAT_LINE.search(sentence):
            sentence = sentence[: figures.start()]
        if pronoun := PRONOUN.match(sentence):
            held = f"{held.rstrip(' .')},{sentence[pronoun.end() :]}"
        else:
            yield held
            held = sentence
    yield held


def _unless_figures(brackets: re.Match[str]) -> str:
    figures = STAT_LINE.search(brackets[0])
    if not figures:
        return brackets[0]
    remark = brackets[0][: figures.start()].strip(" (;,")
    return f", {remark}" if remark else ""


def _is_said_to_hide(noun: str, others: set[str], told: Sequence[str]) -> bool:
    for sentence in told:
        for found in re.finditer(noun, sentence, re.I):
            before = sentence[: found.start()][-MOST_LOOKED_AT:].rpartition(";")[2]
            after = sentence[found.end() :][:MOST_LOOKED_AT].partition(";")[0]
            if _is_led_up_to(before) or _is_followed(after, others):
                return True
    return False


def _is_led_up_to(before: str) -> bool:
    """By "a hidden cave" troll, or by "behind the arras lurks a" troll."""
    for word in OPENS_A_NAME.finditer(before):
        between = before[word.end() :]
        is_more_of_the_name = len(between.split()) <= 1 and not re.search(r"[,.]|s $", between)
        if is_more_of_the_name and not (LINK.search(between) or COUNT.search(between)):
            return True
    counts = list(COUNT.finditer(before))
    lead = before[: counts[-1].start()] if counts else before
    # The disguises are known by the article after them.
    is_unmasked = counts and re.search(
        r"\b(?:really|actually|secretly|in truth|in fact) $", lead, re.I
    )
    is_near = len(before[len(lead) :].split()) <= 4
    return is_near and bool(is_unmasked or LEADS_UP.search(lead)) and not DENIED.search(lead)


def _is_followed(after: str, others: set[str]) -> bool:
    """What comes after another kind is said of those, unless it is "2 orcs and an ogre lurk"."""
    for other in others:
        found = re.search(other, after, re.I)
        if found and not re.fullmatch(r",? (?:and|with) (?:\S+ ){0,3}", after[: found.start()]):
            after = after[: found.start()]
    said = FOLLOWS.search(after)
    return bool(said and not DENIED.search(after[: said.end()].rpartition(",")[2]))
