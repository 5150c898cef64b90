"""Where one thing ends and the next begins, in a list of gear as people write it."""

import re
import unicodedata
from collections.abc import Iterator

from rules.gear import magic_names, money
from rules.gear.names import LENGTH, MEASURES, recognise
from rules.gear.things import AMMUNITION, Kind, Purpose
from rules.gear.wares import PriceList, spelling
from rules.gear.written import NUMBER, take_apart
from rules.refusal import Refusal

MOST_THINGS = 200
LONGEST_THING = 300

# What comes along with a paste: colour codes, control characters, soft hyphens and zero widths.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\xad\u200b\u200e\u200f\u2060\ufeff]")
_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"
# Not the comma of "1,200 gp", nor that of "1,5 gp", which is refused.
_COMMA = re.compile(rf"(?:(?<!\d),|,(?!\d{{3}}|\d\d? ?{money.COIN})){_OUTSIDE_BRACKETS}", re.I)
_BULLET = re.compile(r"^(?:[-–•*]\s+|[•*]|\d{1,2}[.)]\s+)?(?:\[[ xX]?\]\s*)?")
_HEADING = re.compile(
    r"^(?:weapons?|armou?r|gear|equipment|items|inventory|money|coins|wealth|treasure|carried"
    r"|worn|misc|other)\s*:\s*(?=\D|\d+\s*\S|$)",
    re.I,
)
_ADJECTIVE = (
    r"iron|steel|wooden|silver|silvered|gold|brass|silk|hemp|black|white|red|green|blue|standard"
    r"|dried|fresh|preserved|large|small|big|short|long|hand|battle|war|light|heavy|composite"
    r"|(?:two|2)[- ]handed|hooded|bullseye|hand-sized|empty|full|worn|broken|old|rusty|magic"
    r"|magical|cursed|flaming|normal|common|plain|lit|wool|woollen|linen|canvas|glass|copper"
)
_ONLY_ADJECTIVES = re.compile(rf"(?:(?:{_ADJECTIVE}|and) ?)+", re.I)
# After a comma, these say more about the thing before it.
_MORE_ABOUT_IT = re.compile(
    r"[-+−] ?\d\b(?: ?(?:vs\b|v\b|versus|against|to hit).*)?|\d*d\d+\S*(?: damage| dmg)?"
    r"|(?:worth|valued?(?: at)?|AC) ?:? ?\d.*|[x×]? ?\d+"
    rf"|\d+ (?:charge|use|dose|day|week|quart|{MEASURES})s?(?: left)?"
    rf"|(?:{MEASURES})(?: of \d+)?|{LENGTH.pattern}(?: radius)?|{money.SUM} each",
    re.I,
)
_SEVERAL_FOES = re.compile(
    r"\b(?:vs\.?|versus|against) (?:[a-z]+s,? )+(?:and|or|&) [a-z]+s\b", re.I
)
_A_POWER = re.compile(r"\b(?:on command|per day|when|detects?|drains?|glows?|locates?)\b", re.I)
# As a price list writes it. In "boots, leather", the leather may well be armour.
_MADE_OF_LEATHER = re.compile(r"(?:Boots|Gloves|Belt|Pouch|Bag|Cap|Backpack|Cloak), leather")
# The plus of "sword + 1" is its bonus.
_AND = re.compile(
    r"(?: (?:and|&|plus|\+(?! \d\b(?! [a-z]{3}))) |(?<=[a-z]{2}) ?[/&+] ?(?=[a-z]{3}))"
    + _OUTSIDE_BRACKETS,
    re.I,
)
_WITH = re.compile(
    rf"(?: (?:with|w/|containing|holding|of)|:) {_OUTSIDE_BRACKETS}| ?\((?=[^()]*\)$)", re.I
)
_STARTS_A_THING = re.compile(rf"(?:{NUMBER}|an?|some|the)\b|\d", re.I)
# What comes in one of these is listed, and the wrapping isn't.
_WRAPPING = re.compile(
    rf"(?:({NUMBER}|an?) )?(?:small )?(?:quiver|case|pouch|purse|bag|bundle|box)(?:e?s)?", re.I
)
_CONTAINER = re.compile(
    r"\b(?:back ?pack|pack|sack|satchel|chest|saddle ?bags?|bag|pouch)s?$", re.I
)
_CARRIED_WITH = (*AMMUNITION, Purpose.OIL, Purpose.TORCH, Purpose.RATIONS)


def split(text: str, prices: PriceList) -> list[str]:
    """Each thing as it was written, except that the contents of "2 quivers" are listed twice."""
    things: list[str] = []
    for line in re.split(r"[;\r\n·|]", _tidy(text)):
        line = _HEADING.sub("", _BULLET.sub("", line.strip()))
        for part in _by_commas(line, prices):
            if len(part) > LONGEST_THING:
                raise Refusal(f"“{part[:20]}…” is too long for one thing. Part things by commas.")
            things += _by_words(part, prices)
            if len(things) > MOST_THINGS:
                raise Refusal(f"A list holds {MOST_THINGS} things at most.")
    return things


def _tidy(text: str) -> str:
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return re.sub(r"[^\S\r\n]+", " ", visible)


def _by_commas(line: str, prices: PriceList) -> list[str]:
    parts: list[str] = []
    line = _SEVERAL_FOES.sub(lambda foes: _as_one_foe(foes[0], prices), line)
    for part in _COMMA.split(line):
        part = re.sub(r"^(?:and|&) |(?<=[a-z)]{3})\.$", "", part.strip("•*_ "), flags=re.I)
        if not part:
            continue
        if parts and _belongs_to(parts[-1], part, prices):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _as_one_foe(foes: str, prices: PriceList) -> str:
    """In "vs trolls, torches and rations", the list of foes has ended."""
    named = re.split(r",? (?:and|or|&) |, ", foes)
    return foes if any(_is_known(each, prices) for each in named[1:]) else " or ".join(named)


def _belongs_to(before: str, part: str, prices: PriceList) -> bool:
    if max(len(before), len(part)) > LONGEST_THING or money.read_coins(before):
        return False
    if _MORE_ABOUT_IT.fullmatch(part) or (_A_POWER.search(part) and not _is_known(part, prices)):
        return True
    if _STARTS_A_THING.match(part):
        return bool(_ONLY_ADJECTIVES.fullmatch(part))  # "Two-handed" is no count.
    if spelling(before) in ("armour", "mail") or _MADE_OF_LEATHER.fullmatch(f"{before}, {part}"):
        return True
    lists_spells = re.match(r"(?:scroll|spell ?book)[^,]*:", before, re.I)
    if lists_spells and not _is_known(part, prices):
        return True  # Its next spell.
    for names_its_magic in (magic_names.is_its_next_spell, magic_names.says_what_it_does):
        if names_its_magic(before, part, prices.spells) and not _is_listed(part, prices):
            return True
    words = re.sub(r" ?\(.*\)$", "", take_apart(part).name)
    if _ONLY_ADJECTIVES.fullmatch(words):
        return True
    # "Water, holy" is one thing, and "oil, lantern" is two.
    return spelling(f"{words} {before}") in prices.by_name and not _is_known(part, prices)


def _by_words(part: str, prices: PriceList) -> Iterator[str]:
    is_one_scroll = magic_names.holds_one_spell(part, prices.spells)
    if money.read_coins(part) or _is_listed(part, prices) or is_one_scroll:
        yield part
        return
    if contents := _contents(part, prices):
        yield from contents
        return
    start = 0
    joints = list(_AND.finditer(part))
    for joint, following in zip(joints, [*joints[1:], None], strict=False):
        end = following.start() if following else len(part)
        left, right = part[start : joint.start()], part[joint.end() : end]
        if not _is_listed(part[start:end], prices) and _are_two(left, right, prices):
            yield from _contents(left, prices) or [left]
            start = joint.end()
    last = part[start:]
    yield from (_contents(last, prices) if start else []) or [last]


def _are_two(left: str, right: str, prices: PriceList) -> bool:
    """ "Sword and shield" are two. "Pen and ink" and a "sword of fire and ice" are one each."""
    if money.read_coins(right) and re.search(rf"\D {money.SUM}$", left, re.I):
        return False  # A price in two coins.
    if _STARTS_A_THING.match(right):
        return True
    if magic_names.is_its_next_spell(left, right, prices.spells) and not _is_listed(right, prices):
        return False
    if _ONLY_ADJECTIVES.fullmatch(re.sub(r"^(?:an?|\d+) ", "", left, flags=re.I)):
        return False
    is_described = re.search(r" (?:of|with|vs\.?|against) ", left, re.I)
    return _is_known(right, prices) or (_is_known(left, prices) and not is_described)


def _contents(part: str, prices: PriceList) -> list[str]:
    """A "quiver with 20 arrows" is arrows. A "bow (20 arrows)" or a "pack: rope" is both."""
    joint = _WITH.search(part)
    if not joint:
        return []
    holder, inside = part[: joint.start()], part[joint.end() :]
    if "(" in joint[0]:
        inside = inside.removesuffix(")")
    if not (holder and inside) or _AND.search(holder):
        return []
    if holder.lower() == "quiver" and inside.isdecimal():
        return [f"{inside} arrows"]
    wrapping, container = _WRAPPING.fullmatch(holder), _CONTAINER.search(holder)
    is_money = bool(money.read_coins(inside))
    if is_money and not (wrapping or (container and "(" not in joint[0])):
        return []  # It is the thing's price.
    held = split(inside, prices) if not is_money else [inside]
    supplies = is_money or all(_is_supplies(each, prices) for each in held)
    if wrapping and supplies and _STARTS_A_THING.match(inside):
        return held * min(take_apart(holder).count or 1, MOST_THINGS + 1)
    if joint[0].lower() == " of " and not (container and is_money):
        return []
    if container and (supplies or any(_is_known(each, prices) for each in held)):
        return [holder, *held]
    return [holder, *held] if supplies and _uses_supplies(holder, prices) else []


def _is_listed(written: str, prices: PriceList) -> bool:
    return spelling(take_apart(written).name) in prices.by_name


def _is_known(written: str, prices: PriceList) -> bool:
    if money.read_coins(written):
        return True
    parts = take_apart(written)
    found = recognise(parts.name or "?", prices, parts.bonus)
    return bool(found.ware or parts.dice or found.gear.kind != Kind.GEAR or found.gear.purpose)


def _is_supplies(written: str, prices: PriceList) -> bool:
    return recognise(take_apart(written).name or "?", prices).gear.purpose in _CARRIED_WITH


def _uses_supplies(written: str, prices: PriceList) -> bool:
    thing = recognise(take_apart(written).name or "?", prices).gear
    return bool(thing.shoots) or thing.purpose == Purpose.LANTERN or "quiver" in written.lower()
