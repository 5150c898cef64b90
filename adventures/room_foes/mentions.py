"""Telling the creatures who are in a room from those that its prose only speaks of."""

import re

from adventures.reading.creature_names import COUNT

_PICTURE = r"""(?:mural|fresco|tapestr|paint|carving|mosaic|relief|frieze|drawing|sketch|banner
    |engraving|picture|portrait|panel|window|crest|shield|flag|scene|map)\w*"""
_BEATEN = r"(?:slain|slew|slay\w*|kill\w*|defeat\w*|destroy\w*|dr[io]ven?\ (?:off|out|away))"
# Whatever is counted after these, up to the end of the clause, isn't there.
GOVERNS_THE_REST = re.compile(
    rf"""\b(?:{_PICTURE}\b[^,]{{0,40}}\ (?:show(?:s|ing)?|bear(?:s|ing)?|marks|is\ of)
    | {_PICTURE}\ of
    | depict\w*|portray\w*|(?:carved|painted|embroidered|engraved|decorated)\ with
    | (?:warn|tell|told|speak|spoke|talk|dream|sing|boast|know|hear|heard|tale|stor|word|news)\w*
        \ (?:\w+\ ){{0,2}}(?:of|about)
    | (?:boast|warn|report|read|record)s?\ that
    | mentions?|describes?|says?|claims?|believes?|remembers?|recalls?|rumou?r\w*|legends?
    | ago|formerly|used\ to|(?:was|were)\ (?:once|home))\b""",
    re.I | re.X,
)
# These tell only of the creatures that come next.
JUST_BEFORE = re.compile(
    rf"""\b(?:{_BEATEN}|fears?|hates?|(?:afraid|terrified|scared|fear|rid|signs?|traces?)\ of
    | (?:enough|room|beds|bunks|bedding|reward|bounty|looking|searching)\ (?:for|on)
    | (?:fled|fleeing|escaped|stolen|hiding)\ from
    | (?:was|were|been)\ \w+\ by|(?:made|left|built|dug|killed|slain)\ by)
    \ (?:(?:all|any)\ (?:of\ )?)?(?:the\ |those\ |these\ )?$""",
    re.I | re.X,
)
# "If the 4 goblins were warned" speaks of some that are told of elsewhere.
IN_A_CONDITION = re.compile(r"\b(?:if|unless|whether|should)\b[^,]* (?:the|those|these) $", re.I)
JUST_AFTER = re.compile(
    rf"""(?:[\w'’-]+\ ){{1,3}}?(?:(?:lies?|lay|lying|are|is)\ (?:long\ |all\ )?(?:dead|slain|gone)
    | died|perished|once\ \w+ed|used\ to|lived|dwelt
    | (?:was|were|ha(?:ve|s|d)\ been)\ (?:{_BEATEN}|buried|here|seen)
    | ha(?:ve|s|d)\ (?:\w+\ ){{0,2}}(?:left|gone|fled|died|moved\ on)
    | (?:is|are)\ (?:carved|painted|depicted|engraved|etched|embroidered|drawn|woven))\b""",
    re.I | re.X,
)
MOST_LOOKED_BACK = 200


def without_mentions(clause: str) -> str:
    """Those who aren't there lose their count, without which prose gives no foes."""

    def kept(count: re.Match[str]) -> str:
        before = clause[max(0, count.start() - MOST_LOOKED_BACK) : count.start()]
        is_a_mention = (
            GOVERNS_THE_REST.search(before)
            or JUST_BEFORE.search(before)
            or IN_A_CONDITION.search(before)
            or _is_gone(clause[count.end() :][:MOST_LOOKED_BACK])
        )
        return "some " if is_a_mention else count[0]

    return COUNT.sub(kept, clause)


def _is_gone(after: str) -> bool:
    """In "2 orcs guard those who died", it is others who are."""
    gone = JUST_AFTER.match(after)
    return bool(gone and not re.search(r"\b(?:who|that|which|where|whose)\b", gone[0]))
