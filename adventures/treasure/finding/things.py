"""Treasure that has no price on it: a type, a magic item, a gem, or gear that is listed with it."""

import re
from collections.abc import Iterator

from adventures.treasure.finding.wording import (
    COIN,
    COUNT,
    HOLDER,
    IS_HELD,
    NAME_GOES_ON,
    REACH,
    STARTS_A_NAME,
    STONE,
    STOWED,
    VERB,
    WHERE,
    Mention,
    counted_in_figures,
    in_figures,
    is_asked_for,
)
from rules.gear.labels import LABELLED, NOT_ITS_WORDS, with_label
from rules.gear.names import recognise
from rules.gear.things import Kind, Purpose
from rules.gear.written import take_apart
from rules.treasure.amounts import DICE
from rules.treasure.magic import WONDROUS

MOST_WORDS = 6

_TYPE = re.compile(
    r"\b(?i:treasure(?: types?)?|hoard type|TT):? \(?"
    r"(?P<letters>[A-V](?:(?:, ?| ?\+ ?| and )[A-V])*)\b"
    r"(?!['’]| (?!and\b|in\b|plus\b|each\b|is\b|x ?\d)[a-z])(?: ?[x×] ?(?P<times>\d{1,2})\b)?"
    r"|\b(?i:type) (?P<letter>[A-V]) (?i:treasure|hoard)"
)
_ARMS = (
    r"(?:(?:two-handed|short|long|broad|great|bastard|hand|battle|war|light|heavy|silver) ?)?"
    r"(?:sword|dagger|axe|mace|hammer|spear|crossbow|bow|sling|staff|flail|scimitar|halberd|club"
    r"|javelin|lance|arrow|bolt|quarrel|shield|(?:chain|plate|scale|ring) ?mail(?: armou?r)?"
    r"|(?:leather|plate|chain)(?: armou?r)?|armou?r)s?"
)
_BONUS = r"[-+−][1-5](?![\d%'’]|d\d| (?:to|bonus|penalty|damage)\b)"
_AGAINST = r"(?:(?:, ?|/)\+\d (?:vs\.?|versus|against) [\w-]+(?: (?:users|creatures))?)?"
_POWER_WORD = rf"{NAME_GOES_ON}(?!(?:{LABELLED}|disguised|wrapped|sealed|tucked)\b)[a-z][\w'’-]*"
_POWER = rf"{_POWER_WORD}(?: (?:from )?{_POWER_WORD}){{0,3}}"
_SAYS = (
    rf"{LABELLED}(?: as)?:? {NOT_ITS_WORDS}"
    r"[\"“'‘]?(?P<label>[\w -]{1,30}?)[.,!]?(?:[\"”'’]|(?=[,.;)]| and |$))"
)
_LABEL_AFTER = re.compile(rf",? \(?(?:(?:that|which|but) )?(?:is )?(?:\w+ly )?{_SAYS}\)?", re.I)
_LABEL_FIRST = re.compile(
    rf"\b(?:potion|vial|phial|flask|bottle) {_SAYS}[ ,(]*(?:(?:which|that|but|it|is|holds) )*"
    rf"(?:really|actually|in fact) (?:(?:is|holds|contains) )?(?:an? potion of )?(?P<is>{_POWER})",
    re.I,
)
_MAGIC = re.compile(
    rf"(?<![\w+-])(?:(?P<unnamed>{COUNT}|an?) (?:random )?magic(?:al)? items?"
    rf"|(?:{COUNT} )?(?:(?:cursed|magic(?:al)?|cleric(?:al)?) )?(?:"
    rf"(?:potion|elixir|philtre|scroll)s? of {_POWER}|healing potions?"
    rf"|scroll (?:with|containing) the spells? {_POWER}(?:(?:,|,? and) {_POWER}){{0,6}}"
    r"|(?:spell )?scrolls? \([a-z][^()]{2,80}\)"
    rf"|(?P<wondrous>{WONDROUS})s? of (?P<power>{_POWER})(?: {_BONUS})?"
    rf"(?: \((?:{DICE}|\d+) charges\)| with (?:{DICE}|\d+) charges)?"
    r"|bag of (?:holding|devouring)|spell ?book|crystal ball|flying carpet"
    r"|(?:elven|displacer) (?:cloak|boots)"
    rf"|{_ARMS}(?: \({_BONUS}\)|,? {_BONUS}{_AGAINST})|{_BONUS} {_ARMS}\b))",
    re.I,
)
# A "staff of the inn" and a "ring of mushrooms" aren't magic, so these need to name a power.
_IS_A_POWER = re.compile(
    r"(?:\w+ )?(?:\w{3,}(?:ing|tion|ity|ance|sis)|speed|power|strength|wish|wishes|fire|cold|fear"
    r"|snakes|wizardry|control|weakness|delusion|esp|panic|telepathy|elvenkind|defen[cs]e|missiles"
    r"|vision|displacement|life)\b(?! stones)",
    re.I,
)
_ONLY_SPOKEN_OF = re.compile(r"\b(?:as|like|if|per|no|not|without|than) (?:an? |the )?$", re.I)
_STONES = re.compile(
    rf"(?<![\w-])(?P<count>{COUNT}|an?) (?P<look>(?:{NAME_GOES_ON}(?!of )[a-z-]+ ){{0,2}}?)"
    rf"(?P<what>{STONE}s?|(?:pieces?|items?) of jewell?e?ry)"
    rf"(?= ?(?:$|[,.;:()]|(?:and|{WHERE}|{VERB})\b))",
    re.I,
)
_NO_THING = re.compile(rf"\b{HOLDER}s?$|^(?:{WHERE}|no|none|nothing|see)\b|\d ?{COIN}", re.I)
_STAYS_HERE = re.compile(
    r"\b(?:cot|bed|bunk|table|chair|stool|bench|desk|throne|altar|door|lid|lock|bottom|trap|needle"
    r"|locker|trunk|cupboard|cabinet|wardrobe|shelf|snake|viper|spider|scorpion|centipede|rat"
    r"|chance|damage|round|turn)(?:e?s)?$",
    re.I,
)
# In "a goblin sleeps", a word in -s after one thing is its verb.
_IS_A_CLAUSE = re.compile(r"(?i)an? (?:(?!of )[\w-]+ )+?\w+[^\Wsu]s\b|.*\b(?:will|can|must|may)\b")
_ONE_OF_A_LIST = re.compile(r"(?:flint and steel|pen and ink|mortar and pestle|(?! and |, |; ).)+")


def types_in(sentence: str) -> Iterator[Mention]:
    for found in _TYPE.finditer(sentence):
        times = f" × {found['times']}" if found["times"] else ""
        letters = re.findall("[A-V]", found["letters"] or found["letter"])
        yield Mention(*found.span(), f"treasure type {' + '.join(letters)}{times}")


def magic_in(sentence: str) -> Iterator[Mention]:
    for found in _LABEL_FIRST.finditer(sentence):
        yield Mention(*found.span(), with_label(f"potion of {found['is']}", found["label"]))
    for found in _MAGIC.finditer(_LABEL_FIRST.sub(lambda told: " " * len(told[0]), sentence)):
        ahead = sentence[max(0, found.start() - 20) : found.start()]
        if _ONLY_SPOKEN_OF.search(ahead) or is_asked_for(sentence, found.start()):
            continue
        may_be_plain = found["wondrous"] and found["wondrous"].lower() != "wand"
        if may_be_plain and not _IS_A_POWER.match(found["power"]):
            continue
        if found["unnamed"]:
            count = in_figures(found["unnamed"])
            text = "1 magic item" if count == "1" else f"{count} magic items"
        else:
            text = re.sub(r" \(([-+−]\d)\)$|, ([-+−]\d)$", r" \1\2", found[0])
            text = re.sub(r" (?:with|containing) the spells? ", " of ", text)
            text = counted_in_figures(re.sub(r" with (\S+ charges)$", r" (\1)", text))
        if label := _LABEL_AFTER.match(sentence, found.end()):
            yield Mention(found.start(), label.end(), with_label(text, label["label"]))
        else:
            yield Mention(*found.span(), text)


def stones_in(sentence: str, *, is_among_treasure: bool) -> Iterator[Mention]:
    """Those with no value, which anywhere but in a hoard may be scenery."""
    for found in _STONES.finditer(sentence):
        is_held = IS_HELD.search(sentence, max(0, found.start() - REACH), found.start())
        is_meant = is_among_treasure or is_held or found["count"][-1].isdecimal()
        if not is_meant or is_asked_for(sentence, found.start()):
            continue
        count, what = in_figures(found["count"]), found["what"].lower()
        if what.startswith(("gem", "jewel", "piece", "item")):
            yield Mention(*found.span(), f"{count} {what}")
        else:
            yield Mention(*found.span(), f"{count} {found['look']}{what}".removeprefix("1 "))


def gear_in(sentence: str, *, is_a_list: bool) -> Iterator[Mention]:
    """What is listed along with treasure, such as a sword, or four doses of a draught."""
    for piece in _ONE_OF_A_LIST.finditer(sentence):
        verbs = list(re.finditer(rf"\b{VERB} |: ", piece[0], re.I))
        start = piece.start() + (verbs[-1].end() if verbs else 0)
        name = re.sub(r"^[,; ]*(?:and )?|[. ]+$", "", sentence[start : piece.end()])
        name = re.split(rf" {WHERE}\b", name)[0]
        is_counted = STARTS_A_NAME.match(name) and not re.match(r"(?i)the|his|her|its", name)
        stays_here = _STAYS_HERE.search(name) or _IS_A_CLAUSE.match(name)
        name = re.sub(r"(?i)^(?:an?|some) ", "", name)
        is_a_name = re.search(r"[^\W\d]{3}", name) and len(name.split()) <= MOST_WORDS
        if not is_a_name or _NO_THING.search(name) or is_asked_for(sentence, start):
            continue
        known = recognise(take_apart(name).name or "?")
        is_useful = known.gear.kind != Kind.GEAR or known.gear.purpose != Purpose.NONE
        is_listed = (is_a_list and not verbs) or _is_stowed(sentence[:start])
        is_a_thing = known.ware or (is_counted and not stays_here)
        if (is_listed and is_a_thing) or (is_counted and is_useful):
            yield Mention(start, piece.end(), counted_in_figures(name))


def _is_stowed(ahead: str) -> bool:
    """Whether what comes next is among the contents of a chest, a pack or the like."""
    clause = re.split(r";|, (?:and|but|while) (?=the |it |s?he |they )", ahead[-2 * REACH :])[-1]
    verbs = list(re.finditer(rf"\b{VERB} |: ", clause, re.I))
    stowed = STOWED.search(clause)
    if not (verbs and stowed):
        return False
    # In "the room holds a chest and 4 orcs", the chest holds nothing.
    return stowed.start() <= verbs[-1].start() or " with " in clause[stowed.end() :]
