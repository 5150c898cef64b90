"""Unidentified things: how one looks, and what it becomes once it is known (G5)."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.gear import labels, reading, sorts
from rules.gear.names import recognise
from rules.gear.things import LONGEST_NAME, Gear, Kind, Purpose
from rules.gear.wares import SHIPPED, PriceList
from rules.gear.written import with_charges
from rules.refusal import Refusal


@dataclass(frozen=True)
class Truth:
    # As gear is written, so it can say more: "wand of fear (7 charges)".
    name: str = ""
    bonus: int | None = None
    value: int | None = None


def is_a_fake(thing: Gear) -> bool:
    return thing.value == 0 and labels.passes_for(thing.name) != thing.name


def disguise(thing: Gear) -> tuple[Gear, Truth]:
    """A "flaming sword +2" looks like a sword, and a "ring of protection" like a ring."""
    if thing.kind == Kind.COINS:
        return thing, Truth()
    if is_a_fake(thing):
        seeming = labels.passes_for(thing.name)
        looks = replace(thing, name=seeming[0].upper() + seeming[1:], value=None)
        return looks, Truth(thing.name, value=0)
    ware = SHIPPED.by_key.get(thing.listed_as)
    if ware and ware.gear.purpose != Purpose.TREASURE:
        plain = ware.gear.name
    else:
        plain = re.split(r" of | ?[(,]", thing.name)[0] or thing.name
        if thing.purpose != Purpose.TREASURE:
            plain = plain.split()[-1]
    looks = replace(recognise(plain).gear, quantity=thing.quantity)
    if thing.kind not in (Kind.GEAR, Kind.CHARM):
        looks = sorts.change(looks, thing.kind)
    elif thing.purpose == Purpose.TREASURE:
        looks = sorts.change(looks, thing.purpose)
    looks = replace(looks, name=labels.with_label(looks.name, labels.split_label(thing.name)[1]))
    return looks, Truth(_in_words(thing, looks), thing.bonus or None, thing.value)


def _in_words(thing: Gear, looks: Gear) -> str:
    """All that its looks leave out, but for its bonus and its value."""
    words = [thing.name]
    if thing.foe:
        words.append(f"{thing.foe_bonus:+} vs {thing.foe}")
    if thing.damage != looks.damage:
        words.append(f"({thing.damage})")
    if thing.effects and thing.effects.amount:
        words.append(f"({thing.effects.amount})")
    if thing.ac != looks.ac:
        words.append(f"(AC {thing.ac})")
    if thing.charges is not None:
        words.append(f"({thing.charges} charge{'' if thing.charges == 1 else 's'})")
    if thing.note:
        words.append(f"({thing.note})")
    return "" if words == [looks.name] else " ".join(words)


def _read_true_name(name: str, prices: PriceList) -> Gear:
    """What doesn't read as one thing is only a name."""
    with suppress(Refusal):
        things = reading.read_gear_list(name, prices)
        if len(things) == 1 and things[0].kind != Kind.COINS:
            return things[0]
    return Gear(name[:LONGEST_NAME], note=name if len(name) > LONGEST_NAME else "")


def reveal(looks: Gear, truth: Truth, prices: PriceList = SHIPPED) -> Gear:
    """A true name that says nothing of its sort, such as "Orcbane", leaves its figures alone."""
    thing = looks
    if truth.name:
        named = _read_true_name(truth.name, prices)
        is_telling = sorts.sort_of(named) not in (Kind.GEAR, Purpose.TREASURE)
        thing = replace(
            named if is_telling else looks,
            name=named.name,
            quantity=looks.quantity,
            note=looks.note or named.note,
            bonus=named.bonus or looks.bonus,
            foe=named.foe or looks.foe,
            foe_bonus=named.foe_bonus or looks.foe_bonus,
            charges=looks.charges if named.charges is None else named.charges,
            value=looks.value if named.value is None else named.value,
        )
    return replace(
        thing,
        bonus=thing.bonus if truth.bonus is None else truth.bonus,
        value=thing.value if truth.value is None else truth.value,
    )


def less_a_charge(looks: Gear, truth: Truth) -> Truth:
    """Only its true name has the count."""
    charges = reveal(looks, truth).charges
    return replace(truth, name=with_charges(truth.name, charges - 1)) if charges else truth
