"""Gear as people write it: "6 torches", "sword +1/+3 vs undead", "30 gp 5 sp"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rules import coins
from rules.dice import parse
from rules.gear import labels, lists, magic_names, money, sorts
from rules.gear.doubts import Guess
from rules.gear.names import Recognised, recognise
from rules.gear.things import AMMUNITION, LONGEST_NAME, WEAPONS, Gear, Kind, Purpose
from rules.gear.wares import SHIPPED, PriceList, Ware
from rules.gear.written import Written, take_apart
from rules.refusal import Refusal

_DICE_FOR_A_COUNT = re.compile(rf"\d*d\d+\S*(?: ?[x×] ?\d+)? ?(?:{money.COIN}|.*s$)", re.I)
_FIGURE = re.compile(rf"\d\w* ?{money.COIN}|\d*d\d+|\+ ?\d+|\(\d+\)|^coins?$", re.I)
# "500 gp in gems" is gems.
_MONEY_KEPT_SOMEWHERE = re.compile(
    rf"(?P<sum>{money.SUM}) (?:\((?P<aside>\D+)\)|(?P<where>(?:in|at|on) (?!gem|jewel)\D+))", re.I
)
_WHOLE_LOTS = re.compile(r"(?:quiver|case|bundle)s? of (.+)", re.I)
_SHOT_OR_THROWN = re.compile(r"gun\b|pistol|musket|throw|boomerang|shuriken|bolas|\bnet\b", re.I)


@dataclass(frozen=True)
class Reading:
    """One thing, and how it was understood."""

    text: str
    gear: Gear
    # Why it may not be what was meant.
    doubt: str = ""
    written: Written | None = None
    ware: Ware | None = None
    # Whether it is just what the price list has, so that the list's price holds.
    as_listed: bool = False

    @property
    def is_a_guess(self) -> bool:
        return isinstance(self.doubt, Guess)

    @property
    def is_uncounted(self) -> bool:
        """Such as "torches", which are sold several together."""
        if self.written is None or self.written.count or self.written.days:
            return False
        is_plural = re.search(r"[^s]s\b", self.gear.name) is not None
        return is_plural and self.ware is not None and self.ware.gear.quantity > 1


def read_gear_list(text: str, prices: PriceList = SHIPPED) -> list[Gear]:
    return [reading.gear for reading in read(text, prices)]


def read(text: str, prices: PriceList = SHIPPED) -> list[Reading]:
    readings = [each for thing in lists.split(text, prices) for each in _read_part(thing, prices)]
    if sum(each.gear.kind != Kind.COINS for each in readings) > lists.MOST_THINGS:
        raise Refusal(f"A list holds {lists.MOST_THINGS} things at most.")
    for n, (before, after) in enumerate(pairwise(readings), start=1):
        # As in "20 arrows, 5 silver".
        if before.gear.purpose in AMMUNITION and re.fullmatch(r"\d+ silver", after.text, re.I):
            readings[n] = replace(
                after, doubt=Guess("Taken as coins, and not as silver ammunition.")
            )
        is_after_a_scroll = magic_names.is_its_next_spell(before.text, after.text, prices.spells)
        if is_after_a_scroll and after.ware:
            readings[n] = replace(
                after, doubt=Guess("Taken as gear, and not as a spell on the scroll.")
            )
    return readings


def _read_part(text: str, prices: PriceList) -> list[Reading]:
    """A scroll of several spells is one scroll for each, since each is spent by itself."""
    scrolls = magic_names.one_scroll_each(text, prices.spells)
    if not scrolls:
        return list(_read_one(text, prices))
    count = take_apart(re.split("(?i)(?<=scroll)", text)[0]).count or 1
    has_a_figure_for_all = take_apart(text).price or re.search(r"[)\]][^(\[)\]]*\d[^,]*$", text)
    if has_a_figure_for_all or count not in (1, len(scrolls)):
        raise Refusal(
            f"“{text[:40]}” names several spells, and its price or its count could be for any."
            " Write each scroll by itself, as in “scroll of sleep 100 gp”."
        )
    return [each for scroll in scrolls for each in _read_one(scroll, prices)]


def _read_one(text: str, prices: PriceList) -> Iterator[Reading]:
    money.check_amounts(text)
    kept = _MONEY_KEPT_SOMEWHERE.fullmatch(text)
    if (purse := money.read_coins(kept["sum"] if kept else text)) is not None:
        note = (kept["aside"] or kept["where"])[:LONGEST_NAME] if kept else ""
        heaps = (Gear(coin, "coins", count, note=note) for coin, count in purse.items() if count)
        yield from (Reading(text, heap) for heap in heaps)
        return
    if _DICE_FOR_A_COUNT.match(text):
        raise Refusal(f"“{text[:40]}” starts with dice. Roll them, and write how many there are.")
    unlabelled, label = labels.split_label(text)
    written = take_apart(unlabelled)
    _check_name(text, labels.with_label(written.name, label))
    found = recognise(written.name, prices, written.bonus)
    if (lots := _WHOLE_LOTS.fullmatch(written.name)) and found.ware:
        written.count = (written.count or 1) * found.ware.gear.quantity
        found = recognise(lots[1], prices)
    quantity = money.read_count(str((written.count or 1) * (written.days or 1)))
    gear = replace(found.gear, quantity=quantity, bonus=written.bonus)
    if written.charges is not None:
        gear = replace(gear, charges=written.charges)
    gear = _with_value(_with_armour(_with_dice(gear, written), written), written)
    if written.foe:
        gear = replace(gear, foe=written.foe, foe_bonus=written.foe_bonus)
    is_plain = (gear.bonus, gear.foe, gear.charges) == _magic_of(found.gear)
    magic = magic_names.read_magic(gear, prices.spells, written.dice)
    # A "shield scroll" has lost no comma.
    doubt = _doubt(gear, written, replace(found, doubt="") if magic.gear.spell else found)
    gear = replace(magic.gear, name=labels.with_label(magic.gear.name, label))
    read = Reading(text, gear, doubt or magic.doubt, written, found.ware, found.exact and is_plain)
    yield replace(read, doubt=Guess("Taken as one. Write how many.")) if read.is_uncounted else read


def _magic_of(gear: Gear) -> tuple[int, str, int | None]:
    return gear.bonus, gear.foe, gear.charges


def _check_name(text: str, name: str) -> None:
    if not re.search(r"[^\W\d_]|[^\x00-\x7f]", name) or re.fullmatch(money.SHORT_COIN, name, re.I):
        raise Refusal(f"“{text[:40]}” needs both a name and a number, as in “6 torches”.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"“{name[:20]}…” is too long a name: {LONGEST_NAME} letters at most.")


def _with_dice(gear: Gear, written: Written) -> Gear:
    """Dice make a weapon of anything that isn't known to be for something else (G1)."""
    if not written.dice:
        return gear
    # In "sword +1 (1d8+1)" the bonus is written twice.
    dice = str(parse(written.dice.removesuffix(f"{gear.bonus:+}")))
    if gear.kind in WEAPONS:
        return replace(gear, damage=dice)
    if gear.kind != Kind.GEAR or gear.purpose not in (Purpose.NONE, Purpose.SUPPLIES):
        return replace(gear, note=written.dice)
    sort = "missile" if _SHOT_OR_THROWN.search(gear.name) else "melee"
    return replace(sorts.change(gear, sort), damage=dice)


def _with_armour(gear: Gear, written: Written) -> Gear:
    if gear.kind == Kind.SHIELD:
        # Any shield is "+1 AC", and its AC is that of whoever holds it.
        return replace(gear, bonus=gear.bonus or max(0, written.ac_bonus - 1))
    if written.ac is not None:
        suit = gear if gear.kind == Kind.ARMOUR else sorts.change(gear, "armour")
        is_included = suit.ac is not None and suit.ac + gear.bonus == written.ac
        return suit if is_included else replace(suit, ac=written.ac)
    if written.ac_bonus and gear.kind == Kind.GEAR:
        return replace(sorts.change(gear, "charm"), bonus=written.ac_bonus, adds_to_saves=False)
    if written.ac_bonus and gear.kind != Kind.CHARM:
        return replace(gear, note=f"+{written.ac_bonus} AC")
    if gear.kind == Kind.CHARM:
        return replace(gear, bonus=gear.bonus or written.ac_bonus or 1)
    return gear


def _with_value(gear: Gear, written: Written) -> Gear:
    """A thing that has a value and no other use is treasure."""
    if written.price is None:
        return gear
    if gear.kind == Kind.GEAR and not (gear.purpose or gear.listed_as):
        gear = sorts.change(gear, "treasure")
        if gear.name.endswith(" coins"):  # False or foreign ones weigh what any coin does.
            gear = replace(gear, weight=1, slots=None)
    value = money.check_value(coins.worth(written.price))
    if written.each or (_may_be_each(gear, written) and gear.purpose == Purpose.TREASURE):
        return replace(gear, value=value // (written.days or 1))
    return replace(gear, value=value // gear.quantity)


def _may_be_each(gear: Gear, written: Written) -> bool:
    return gear.quantity > 1 and not (written.each or written.in_all)


def _doubt(gear: Gear, written: Written, found: Recognised) -> str:
    if stray := _FIGURE.search(gear.name):
        return f"“{stray[0]}” is taken as part of its name."
    if gear.kind == found.gear.kind and found.doubt and written.ac is None:
        return found.doubt
    if written.price and gear.purpose == Purpose.TREASURE and _may_be_each(gear, written):
        return Guess(f"Taken as {coins.show(written.price)} each. Write “in all” if it isn't.")
    if gear.kind in WEAPONS and re.search(r"[-+]", gear.damage):
        return "STR and magic are added to those dice, so leave them out."
    if (gear.bonus or gear.foe) and gear.kind == Kind.GEAR and not gear.purpose:
        return Guess("Taken as plain gear, so its bonus adds to nothing.")
    if gear.kind == Kind.CHARM and not (written.bonus or written.ac_bonus):
        return Guess("Taken as +1.")
    if gear.listed_as == "hammer" and "small" not in gear.name.lower():
        return Guess("Taken as a tool, and not a war hammer.")
    return ""
