"""Proposing what a monster is immune to or takes half from, and how it regenerates."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from encounters.bestiary.abilities.figures import ELEMENTS, NUMBER, number
from encounters.bestiary.abilities.sentences import Sentence
from rules.defences import WEAPONS, Defences, Threat, read_defences
from rules.stat_block import StatBlock
from rules.undead import is_undead

HARMS = {*WEAPONS, *ELEMENTS, Threat.OTHER_SPELLS}
MUNDANE = {Threat.PLAIN_WEAPONS, Threat.SILVER}
OF_THE_UNDEAD = {Threat.POISON, Threat.SLEEP, Threat.CHARM, Threat.PARALYSIS}
TROLL = {"regenerates": 3, "regenerates_after": 3, "rises": True, "scarred_by": ["fire", "acid"]}

_THREATS = ELEMENTS | {
    Threat.SLEEP: r"\bsleep|\bslept|\bmind[- ](?:affect|control|influenc)",
    Threat.CHARM: r"\bcharm|\bmind[- ](?:affect|control|influenc)",
    Threat.PARALYSIS: r"\bhold\b|\bheld\b|(?<!ghoul )(?<!ghoul's )(?<!ghouls' )\bparal[yi]",
    Threat.GHOULS: r"\bghoul(?:'s|s')? paral",
    Threat.PETRIFICATION: r"\bpetrif|\bto stone",
}
_PLAIN = r"(?:non-? ?magic(?:al)?|normal|mundane|ordinary|natural|non-? ?silver(?:ed)?|unenchanted)"
_HARMED = r"(?:harmed|hit|hurt|damaged|affected|struck|wounded|injured)"
_HARM = r"(?:harms?|hits?|hurts?|damages?|affects?|wounds?)"
_MAGIC = r"(?:magic|enchanted|\+\d)"
# A list of things runs to the end of its clause, or until the subject changes.
_THINGS = (
    r"(?P<things>(?:(?!\b(?:but|though|however|while|when|because|due|takes?|suffers?|half|its"
    r"|vulnerab\w+|double|regenerat\w+|only|breath\w*|healed|heals|has|have|can)\b)[^;.]){1,160})"
)
_IMMUNE = re.compile(
    r"(?:\bimmun(?:e|ity|ities)(?: to|:)|\bimmune\b|\b(?:impervious|invulnerable) to"
    rf"|\b(?:un|(?:not|never|cannot|can't)(?: be)? ){_HARMED} by|\bno damage from"
    rf"|\b(?:cannot|can't) be(?= (?:put to|slept|charmed|held|paral|poisoned|petrified))) {_THINGS}"
)
_IMMUNE_AFTER = re.compile(
    r"(?:^|[;,] )(?P<things>[a-z ,-]{3,50}?) (?:immunity|(?:has|have) no effect|(?:do|does) no "
    r"(?:damage|harm)|(?:cannot|can't|do not|does not|don't) (?:harm|hurt|affect))"
)
_HALF = re.compile(
    rf"(?:(?<!for )(?<!for one-)(?:half|1/2|½)(?: (?:normal )?(?:damage|dmg))? from"
    rf"|\bresistan(?:t|ce) to|\bresists) {_THINGS}"
)
_HALF_AFTER = re.compile(
    r"(?:^|[;,:] )(?P<things>[a-z ,-]{3,50}?) (?:only )?(?:do|does|deals?|inflicts?|causes?) "
    r"(?:only )?(?:half|1/2|½)"
)
_ALL_HALVED = re.compile(r"\ball damage (?:is )?(?:reduced by half|halved)")
_ONLY = (
    re.compile(
        rf"(?:\bonly (?:be )?{_HARMED}|\b{_HARMED} only|\bonly vulnerable|\bvulnerable only)"
        r" (?:by|with|to) (?P<things>[^;.]{1,80})"
    ),
    re.compile(
        rf"\bonly (?P<things>[^;.]{{1,50}}?) "
        rf"(?:(?:can|will) {_HARM}\b|{_HARM}(?: it| them| h[ie]|\W*$|[;,]))"
    ),
    re.compile(
        rf"\b(?:requires?|needs?) (?P<things>[^;.]{{1,50}}?) to (?:be )?(?:{_HARM}|{_HARMED})"
    ),
    re.compile(
        rf"(?P<things>(?:silver(?:ed)?(?: weapons?)? or )?(?:{_MAGIC}|silver)[^;.,]{{0,25}}?"
        r"(?: weapons?| or better)|\bsilver or magic)"
        r"(?: (?:is|are))?(?: (?:needed|required))? to hit"
    ),
)
_SOMEONE_ELSE = re.compile(
    r"\b(?:elves|dwarves|victims?|targets?|characters?|creatures|those|anyone|who|unless|if"
    r"|wearer|drinker|grants?|confers?)\b(?: [\w,]+){0,4} ?$|(?:\bnot|n't|\bno) $"
)
# Basic Fantasy marks the AC of what needs silver or magic.
_AC_MARK = re.compile(
    r"\b(?:ac|armou?r class)\W{0,4}\d{1,2} ?(?:\(\d{1,2}\) ?)?(?P<mark>\([sm]\)|[†‡])", re.I
)
_REGENERATES = re.compile(
    r"(?<!not )(?<!n't )(?<!no )\bregen(?:erat\w+|s)?\b(?!.*\b(?:turn|hour|day|week)s?\b)"
)
_HP = r"(?:hp|hit ?points?|points?|pts?)"
_RATE = re.compile(
    rf"\b(?:regen\w*|regain\w*|heals?|recovers?|gains?)\b[^;.]{{0,40}}?({NUMBER}) ?{_HP}?"
    r"(?: of damage)? ?(?:/ ?|(?:per|a|each|every|at the (?:start|beginning|end) of "
    r"(?:each|every)) )(?:melee |combat )?r(?:ou)?n?d?\b"
)


def propose_defences(block: StatBlock, sentences: Sequence[Sentence]) -> Defences:
    immune: set[Threat] = set()
    half: set[Threat] = set()
    for sentence in sentences:
        immune |= _immunities(sentence.text)
        half |= _halved(sentence.text)
    if mark := _AC_MARK.search(f"{block.special}\n{block.source}"):
        immune |= {Threat.PLAIN_WEAPONS} if mark["mark"].lower() in ("(s)", "†") else MUNDANE
    if _is_undead(block.name, sentences):
        immune |= OF_THE_UNDEAD
    if Threat.SILVER in half and Threat.PLAIN_WEAPONS not in half:
        immune.discard(Threat.SILVER)
    written = {"immune_to": list(immune), "half_from": list((half & HARMS) - immune)}
    return read_defences(written | _regeneration(block.name, sentences))


def _is_undead(name: str, sentences: Sequence[Sentence]) -> bool:
    texts = [sentence.text for sentence in sentences]
    if any(re.search(r"\b(?:not|n't|non)[- ](?:truly |actually )?undead", text) for text in texts):
        return False
    of_others = re.compile(r"\bundead\b[^:;]{0,40}\bare (?:not |un)affected\W*$")
    return is_undead(name, "\n".join(text for text in texts if not of_others.search(text)))


def _lists(pattern: re.Pattern[str], text: str) -> Iterator[str]:
    """The things that the pattern finds, where the monster is the subject."""
    for found in pattern.finditer(text):
        if not _SOMEONE_ELSE.search(text[max(found.start() - 60, 0) : found.start()]):
            yield found["things"]


def _immunities(text: str) -> set[Threat]:
    immune: set[Threat] = set()
    for things in (*_lists(_IMMUNE, text), *_lists(_IMMUNE_AFTER, text)):
        named, _, exceptions = re.sub(r"\b(?:other than|save for)", "except", things).partition(
            "except"
        )
        if exceptions and re.search(r"\b(?:attacks|damage|everything|weapons)\b", named):
            immune |= _all_but(exceptions) & (_threats(named) or HARMS)
        else:
            immune |= _threats(named) - _threats(exceptions)
    for pattern in _ONLY:
        for things in _lists(pattern, text):
            immune |= _all_but(things)
    if Threat.PLAIN_WEAPONS in immune and re.search(r"\bsilver", text):
        immune.discard(Threat.SILVER)
    return immune


def _all_but(things: str) -> set[Threat]:
    """What can't harm a monster that only these can."""
    if re.search(r"\bsilver", things):
        return {Threat.PLAIN_WEAPONS}
    if re.search(rf"{_MAGIC}(?!\w* (?:fire|cold))|\biron\b", things):
        return set(MUNDANE)
    elements = {threat for threat, words in ELEMENTS.items() if re.search(words, things)}
    return HARMS - elements if elements else set()


def _halved(text: str) -> set[Threat]:
    lists = (*_lists(_HALF, text), *_lists(_HALF_AFTER, text))
    half = {threat for things in lists for threat in _threats(things, silver_alone=True)}
    return HARMS if _ALL_HALVED.search(text) else half


def _threats(things: str, *, silver_alone: bool = False) -> set[Threat]:
    if re.match(r"(?:this|these|the effects? of this|being|their own)\b", things):
        return set()
    # Whatever the app calls fire or cold is a spell or a breath, which these don't resist.
    lesser = rf"\b{_PLAIN} (?:fire|cold|lightning|steam|heat|acid)s?\b|\bflaming oil"
    things = re.sub(lesser, "", things)
    found = {threat for threat, words in _THREATS.items() if re.search(words, things)}
    if re.search(rf"\b{_PLAIN}(?: \w+)? (?:weapon|attack|damage)", things):
        found |= {Threat.PLAIN_WEAPONS} if "silver" in things else MUNDANE
    elif silver_alone and re.search(r"\bsilver", things):
        found.add(Threat.SILVER)
    elif re.search(
        r"(?:^|, |\band |\ball )(?:physical attacks|weapons?\b)(?! (?:that|with|of))", things
    ):
        found |= set(WEAPONS)
    elif re.search(r"^magic(?:al)? weapons", things):
        found.add(Threat.MAGIC_WEAPONS)
    if re.match(r"(?:all |most )?(?:spells|magic)\s*(?:$|,|and\b|\()", things):
        found |= {Threat.OTHER_SPELLS, Threat.SLEEP, Threat.CHARM}
    return found


def _regeneration(name: str, sentences: Sequence[Sentence]) -> dict[str, Any]:
    rated = ((at, rate) for at, s in enumerate(sentences) if (rate := _RATE.search(s.text)))
    at, rate = next(((at, r) for at, r in rated if _is_its_own(sentences[at], r)), (None, None))
    if at is None:
        at = next((at for at, s in enumerate(sentences) if s.states(_REGENERATES)), None)
    if at is None:
        return {}
    is_troll = bool(re.search(r"\btrolls?\b", name, re.I))
    parts: dict[str, Any] = dict(TROLL) if is_troll and not rate else {"regenerates": 1}
    if rate:
        parts["regenerates"] = number(rate[1])
    nearby = [sentence.text for sentence in sentences[at : at + 6]]
    text = " ".join(nearby)
    if delay := re.search(
        rf"({NUMBER}) (?:melee )?rounds after|\bafter ({NUMBER}) rounds", nearby[0]
    ):
        parts["regenerates_after"] = number(delay[1] or delay[2])
    stops = r"\b(?:not|cannot|can't|except|unless|stops?|prevents?|halts?)\b"
    stopping = [
        t for t in nearby if re.search(stops, t) and re.search(r"\bregen|\bheal|\bregain", t)
    ]
    scars = {
        t
        for t, words in ELEMENTS.items()
        if any(re.search(words, s.partition("immun")[0]) for s in stopping)
    }
    if scars:
        parts["scarred_by"] = list(scars)
    rises = (
        r"\breturns? from death|\beven (?:if|when|after|from) (?:killed|slain|dead|death|0|reduced)"
    )
    if is_troll or re.search(rises, text):
        parts["rises"] = True
        parts.setdefault("scarred_by", TROLL["scarred_by"] if is_troll else [])
    return parts


def _is_its_own(sentence: Sentence, rate: re.Match[str]) -> bool:
    return not _SOMEONE_ELSE.search(sentence.text[: rate.start()])
