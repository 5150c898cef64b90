"""The figures written round a thing's name: how many, its bonus, dice, AC, charges and price."""

import re
from dataclasses import dataclass
from math import prod

from rules import armour
from rules.coins import Coins
from rules.gear import money
from rules.gear.names import MEASURES
from rules.house_rules import PHASED
from rules.numbers import WHOLE

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {word: n for n, word in enumerate(_NUMBERS, 1)} | {
    "twelve": 12,
    "twenty": 20,
    "thirty": 30,
    "dozen": 12,
    "a dozen": 12,
    "half a dozen": 6,
}
NUMBER = rf"(?:{WHOLE}|{'|'.join(_SPELLED)})"
# A number before one of these is a size, and not a count.
_SIZE = r"[ -]?(?:['’′\"]|(?:ft|feet|foot|m|metres?|meters?|yards?|inch|lbs?|kg|handed|hander|h)\b)"

_PRICE_AFTER = (
    r"(?:[ (\[,]+(?P<worth>worth|valued?(?: at)?):? ?| (?:for|at|costs?) |[ ,]?[-–:@=] ?|[ (\[,]+)"
    rf"(?P<sum>{money.SUM})(?: (?P<worth_after>value))?"
    r"(?: ?(?P<each>each|ea\b\.?|apiece)| (?P<total>total|in all|in total|together))?[)\]]?$"
)
_PRICE_BEFORE = (
    rf"(?:^|(?<= ))(?P<sum>(?:{WHOLE} ?(?:{money.SHORT_COIN}) )+)"
    r"(?P<of>(?:worth )?of |in )?(?=[^\W\d])"
)
_FOOD = re.compile(r"\b(?:rations?|food|provisions|supplies|water|fodder|feed)\b", re.I)
_DAYS = rf"\b(?:for )?({NUMBER}|a) ?-?(day|week|wk)s?['’]?s?(?: worth)?(?: of\b)?"
_CHARGES = (
    r"(?:with )?\b(\d{1,3})(?:/\d{1,3})? ?(?:charges?|chg?s?|uses?|doses?)\b(?: left)?"
    r"|\bcharges: ?(\d{1,3})"
)
# A bare number in brackets after one of these is its charges, and not how many there are.
_HAS_CHARGES = re.compile(r"\bwand\b|\b(?:wands|rods?|staffs?|staves) of\b", re.I)
_BARE_CHARGES = r"[(\[](\d{1,3})[)\]]"
_AC_BONUS = r"\bAC ?\+(\d)\b|\+(\d) (?:to )?AC\b"
_AC = r"(?:\bAC:? ?|(?=\b\d ?\[1\d\]))(-?\d{1,2}(?: ?\[\d{1,2}\])?)"
_FOE = r"/? ?([-+]\d) ?(?:vs\b\.?|v\b\.?|versus|against) ?([^\W\d][^,()\[\]/+]{0,39})(?!\w)"
_DICE = (
    r"(?:\b(?:dmg|damage):? ?)?(?<![\w'])"
    r"(\d{0,2}d\d{1,3}(?:[-+]\d{1,2})?|(?<=\()[1-4]-\d{1,2}(?=\)))"
    r"(?!\w)(?: ?(?:dmg|damage)\b)?"
)
_BONUS = r"(?:(?<![\w])([-−])|(?<!\d)(\+) ?)(\d)(?![\w'’])"
_COUNT_BEFORE = rf"^(?:[x×] ?)?({NUMBER})(?!{_SIZE})(?: ?×| ?x\b|(?= )|(?<=\d)(?=[a-z]{{4}})) ?"
_COUNT_AFTER = (
    rf"(?:(?<![^\W\d])x|[×*]) ?({WHOLE})\b(?!{_SIZE})"
    rf"|[(\[] ?({WHOLE})(?: left| ?x)? ?[)\]](?! ?(?:and|&))"
    rf"|(?:[:,]| [-–]) ?({WHOLE})$"
    rf"|(?<=[(,]) ?(?:(?:({WHOLE}) )?(?:{MEASURES})e?s?(?: of|,) ({WHOLE})"
    rf"|({WHOLE}) (?:{MEASURES})e?s?)(?=[),]|$)"
    rf"|(?<=[a-z]s) ({WHOLE})$"
)


@dataclass
class Written:
    """`name` is what is left once the figures are taken out."""

    name: str
    count: int | None = None
    days: int | None = None
    bonus: int = 0
    foe: str = ""
    foe_bonus: int = 0
    dice: str = ""
    ac: int | None = None
    ac_bonus: int = 0
    charges: int | None = None
    price: Coins | None = None
    # "Worth 50 gp" says what a thing is, and not what it costs.
    is_worth: bool = False
    each: bool = False
    in_all: bool = False

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.name, re.I)
        if found:
            self.name = f"{self.name[: found.start()]} {self.name[found.end() :]}".strip()
        return found


def take_apart(text: str) -> Written:
    written = Written(text)
    for step in (_price, _supplies, _arms, _count):
        step(written)
        written.name = _close_up(written.name)
    return written


def with_charges(text: str, charges: int) -> str:
    """The same words, with another count of charges, if they have one."""
    found = re.search(_CHARGES, text, re.I) or re.search(_BARE_CHARGES, text)
    if found is None:
        return text
    start, end = found.span(found.lastindex or 0)
    return f"{text[:start]}{charges}{text[end:]}"


def _price(written: Written) -> None:
    if after := written.take(_PRICE_AFTER):
        written.price = money.read_coins(after["sum"])
        written.is_worth = bool(after["worth"] or after["worth_after"])
        written.each, written.in_all = bool(after["each"]), bool(after["total"])
        if written.name.count("(") > written.name.count(")"):
            written.name += ")"
    elif before := written.take(_PRICE_BEFORE):
        written.price = money.read_coins(before["sum"])
        written.is_worth, written.each = True, not before["of"]


def _supplies(written: Written) -> None:
    if _FOOD.search(written.name) and (lasts := written.take(_DAYS)):
        written.days = _number(lasts[1]) * (1 if lasts[2].lower() == "day" else 7)
    if charged := written.take(_CHARGES):
        written.charges = int(charged[1] or charged[2])
    elif _HAS_CHARGES.search(written.name) and (charged := written.take(_BARE_CHARGES)):
        written.charges = int(charged[1])


def _arms(written: Written) -> None:
    if better := written.take(_AC_BONUS):
        written.ac_bonus = int(better[1] or better[2])
    elif ac := written.take(_AC):
        written.ac = armour.read(ac[1], PHASED)
    if against := written.take(_FOE):
        written.foe_bonus, written.foe = int(against[1]), against[2].strip()
    if dice := written.take(_DICE):
        written.dice = dice[1].lower()
    if bonus := written.take(rf"{_BONUS}(?! ?(?:vs\b|v\b|versus|against))"):
        written.bonus = int(bonus[3]) if bonus[2] else -int(bonus[3])


def _count(written: Written) -> None:
    counts = []
    if before := written.take(_COUNT_BEFORE):
        counts.append(_number(before[1]))
    elif written.take(r"^(?:a )?(?:pair|brace) of (?=.*(?:dagger|knive|sword|axe|spear|javelin))"):
        counts.append(2)
    else:
        written.take(r"^(?:an?|some) (?=\S)")
    # As in "Arrows (quiver of 20) x2".
    while after := written.take(_COUNT_AFTER):
        counts += map(_number, filter(None, after.groups()))
    if counts:
        written.count = prod(counts)


def _number(text: str) -> int:
    return (_SPELLED | {"a": 1}).get(text.lower()) or money.read_count(text)


def _close_up(name: str) -> str:
    """Remove the brackets and commas that held only figures."""
    name = re.sub(r"(?<=[(\[])[ ,;/]+|[ ,;/]+(?=[)\]])|(?<=,) *,| +(?=,)", "", name)
    return " ".join(re.sub(r"\(\)|\[\]", "", name).split()).strip(" ,:/-–")
