"""Knowing a thing by its name. A "dagger of venom" is a dagger; an "iron chain" is not mail."""

import re
from dataclasses import dataclass, replace

from rules.gear.doubts import Guess
from rules.gear.magic_names import is_a_remedy
from rules.gear.things import WEAPONS, WORN, Gear, Kind, Purpose
from rules.gear.wares import SHIPPED, PriceList, Ware, spelling, words_of

LENGTH = re.compile(r"\b(\d{1,4}|ten|fifty)[ -]?(?:['’′]|(?:ft|feet|foot)\b\.?)(?: long\b)?", re.I)
# What a thing comes in, as in "flask of oil".
MEASURES = (
    "flask|vial|bottle|jar|pint|coil|length|bundle|bunch|suit|set|piece|quiver|case|box|pouch"
)
_MEASURE_OF = re.compile(rf"^(?:(?:{MEASURES})e?s? )?of |^(?:{MEASURES})e?s?, ", re.I)
# What follows one of these describes the thing, and doesn't name it.
_DESCRIPTION = re.compile(r" (?:of|with|w/|in|on|for|from|named|called|[-–—]) | ['\"“‘]|: ", re.I)
_ASIDE = re.compile(r"\s*[(\[,]\s*")
_WORN_MAGIC = r"(?:ring|cloak|cape|robe|amulet|medallion|talisman|necklace|bracer|helm|helmet)s?"
_PROTECTION = re.compile(rf"\b{_WORN_MAGIC} of (?:protection|prot\b|defen[cs]e)(?! from)", re.I)
_MAY_PROTECT = re.compile(rf"\b{_WORN_MAGIC}$", re.I)
_MAGIC_OIL = re.compile(r"(?:(?:flask|vial|bottle)s? of )?oils? of ", re.I)
_USED_UP = re.compile(r"\b(?:flask|vial|oil|water|herb|chalk|fodder)s?(?:$| of | \()", re.I)
_SPELLED = {"ten": 10, "fifty": 50}


@dataclass(frozen=True)
class Recognised:
    gear: Gear
    ware: Ware | None = None
    # Whether the name says nothing more than the price list's, so that its price holds.
    exact: bool = False
    doubt: str = ""


def recognise(name: str, prices: PriceList = SHIPPED, bonus: int = 0) -> Recognised:
    title = name[0].upper() + name[1:]
    if ware := (bonus and prices.enchanted(name, bonus)) or prices.by_name.get(spelling(name)):
        return Recognised(replace(ware.gear, name=title, quantity=1), ware, exact=True)
    if _PROTECTION.search(name):
        return Recognised(_charm(title, saves="prot" in name.lower()))
    ware, exact = _find(name, prices)
    is_a_potion = _MAGIC_OIL.match(name) or (ware and ware.key == "potion")
    heals = is_a_remedy(name) and (ware is None or ware.gear.purpose == Purpose.SUPPLIES)
    if is_a_potion or heals:
        return Recognised(replace(SHIPPED.by_key["potion"].gear, name=title))
    if bonus and _MAY_PROTECT.search(name):
        return Recognised(_charm(title, saves=True), doubt="Taken to add to AC and saves.")
    if ware is None:
        return _unknown(title, prices)
    gear = replace(ware.gear, name=title, quantity=1)
    if ware.key == "jewellery" and " of " in name.lower():
        return Recognised(Gear(title, weight=gear.weight))  # It may be magic, and not for selling.
    return Recognised(gear, ware, exact, "" if exact else _names_another(name, ware, prices))


def _find(name: str, prices: PriceList) -> tuple[Ware | None, bool]:
    length = LENGTH.search(name)
    plain = _MEASURE_OF.sub("", LENGTH.sub("", name).strip(" ,-"))
    head, *asides = _ASIDE.split(re.sub(r"[)\]]", "", plain))
    head, *described = _DESCRIPTION.split(head, maxsplit=1)
    asides = [aside for aside in asides if aside.strip()]
    # "Sword, short" and "Armour (chain)" are read the other way round first.
    turned = [_by_its_ending(f"{aside} {head}", prices) for aside in asides]
    ware, exact = next((found for found in turned if found[1]), _by_its_ending(head, prices))
    if ware is None:
        return (_by_its_ending(name.split(" of ")[0], prices)[0], False)
    # An aside can make a sword dearer, but a "mirror (hand-sized)" is the one on sale.
    unread = len(asides) - any(is_exact for _, is_exact in turned)
    exact = exact and not described and not (unread and ware.gear.kind != Kind.GEAR)
    if length:
        if ware.gear.kind in WORN:  # Ten feet of chain.
            return None, False
        exact = exact and ware.feet == (_SPELLED.get(length[1].lower()) or int(length[1]))
    elif asides and ware.gear.kind == Kind.ARMOUR and re.search(r"gold|silver|iron", asides[0]):
        return _by_its_ending(f"{asides[0]} {head}", prices)
    return ware, exact


def _by_its_ending(name: str, prices: PriceList) -> tuple[Ware | None, bool]:
    """The ware that the longest run of closing words names, and whether that is all of them."""
    words = words_of(name)
    for start in range(len(words)):
        ending = "".join(words[start:])
        if ware := prices.by_name.get(ending):
            return ware, start == 0
        ware = prices.by_bare_name.get(ending)
        if ware and set(words[:start]) <= {spelling(word) for word in ware.after}:
            return ware, start == 0
    return None, False


def _charm(name: str, *, saves: bool) -> Gear:
    is_jewellery = not re.search(r"cloak|cape|robe|helm", name, re.I)
    return Gear(name, "charm", adds_to_saves=saves, weight=10 if is_jewellery else None, slots=1)


def _unknown(name: str, prices: PriceList) -> Recognised:
    if re.search(r"(?:armou?r|\bmail|brigandine|breastplate|cuirass)$", name, re.I):
        leather = replace(SHIPPED.by_key["leather"].gear, name=name, listed_as="")
        guess = Guess("Taken as good as leather. Write its AC to say otherwise.")
        return Recognised(leather, doubt=guess)
    if words_of(name)[:1] in (["lantern"], ["torch"]) or _arms_named_in(name, prices):
        return Recognised(Gear(name), doubt=Guess("Taken as plain gear."))
    return Recognised(Gear(name, purpose="supplies" if _USED_UP.search(name) else ""))


def _names_another(name: str, ware: Ware, prices: PriceList) -> str:
    """For a list that has lost a comma, such as "sword shield"."""
    own = {word for each in (ware.gear.name, *ware.names) for word in words_of(each)}
    if set(_arms_named_in(_DESCRIPTION.split(name)[0], prices)) - own:
        return Guess("Taken as one thing. Put a comma between two.")
    return ""


def _arms_named_in(name: str, prices: PriceList) -> list[str]:
    named = ((word, prices.by_name.get(word)) for word in words_of(name))
    return [word for word, ware in named if ware and ware.gear.kind in (*WEAPONS, *WORN)]
