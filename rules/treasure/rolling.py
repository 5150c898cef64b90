"""A list of gear that has something to roll: "6d6 sp", "1d4 gems", "treasure type C" (E7)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.coins import IN_COPPER
from rules.dice import Dice, Rolled, roll_many
from rules.gear import Gear, lists, money, reading
from rules.gear.reading import Reading
from rules.gear.things import Kind
from rules.gear.wares import SHIPPED, PriceList, spelling
from rules.numbers import WHOLE, digits_of
from rules.refusal import Refusal
from rules.treasure import amounts, magic, types
from rules.treasure.types import TYPES, HeldBy, TreasureType

# So that a list can't ask for dice without end.
MOST_HOARDS = 50
MOST_PURSES = 2000

_TYPE = re.compile(
    r"(?:(?P<before>\d{1,4}) ?[x×] ?)?(?:(?:treasure|hoard)(?: types?)?|type|TT):? ?"
    r"\b(?P<letters>[a-z](?:(?: ?[+&/] ?| and )[a-z])*)(?: treasure| hoard)?"
    r"(?: ?\(?[x×] ?(?P<after>\d{1,4})\)?)?",
    re.I,
)
_NEXT_LETTER = re.compile(
    r"(\b(?:types?|TT):? [a-z])(?:,? and |, ?| ?[&+] ?)([a-z])(?= *(?:$|[,;.+&\n]|and\b))", re.I
)
_LABEL = re.compile(r"\b(treasure|type|TT):(?= ?[a-z]\b(?! (?!and\b)\w))", re.I)
_COUNTED = re.compile(rf"({WHOLE}) ?(?!d\d)([^\W\d].*)")
_GEMS = re.compile(r"(\d+) (?:× )?(?:gem|gemstone|jewel)s?", re.I)
_JEWELLERY = re.compile(r"(\d+) (?:× )?(?:(?:piece|item)s? (?:of )?)?jewell?e?ry", re.I)


@dataclass(frozen=True)
class ToRoll:
    """One thing of a list, as it was written. Dice will say what it comes to."""

    text: str


@dataclass
class RolledTreasure:
    things: list[Gear] = field(default_factory=list)
    # Its working: what was written, and how its dice fell.
    rolls: list[tuple[str, Rolled]] = field(default_factory=list)


def read(text: str, prices: PriceList = SHIPPED) -> list[Reading | ToRoll]:
    """As `rules.gear.reading.read`, which refuses dice, having none to roll."""
    parts = split(text, prices)
    if not any(_needs_dice(part) or magic.read_unnamed(part) for part in parts):
        return list(reading.read(text, prices))
    _check_how_many(sum(map(_types_in, parts), Counter()))
    return [each for part in parts for each in _read_part(part, prices)]


def _check_how_many(kinds: Counter[TreasureType]) -> None:
    purses = sum(times for kind, times in kinds.items() if kind.held_by == HeldBy.EACH)
    if purses > MOST_PURSES or kinds.total() - purses > MOST_HOARDS:
        raise Refusal(f"A list rolls {MOST_HOARDS} hoards and {MOST_PURSES:,} purses at most.")


def read_things(text: str, prices: PriceList = SHIPPED) -> list[Gear | ToRoll]:
    return things_of(read(text, prices))


def read_hoard(lines: Sequence[str], prices: PriceList = SHIPPED) -> list[Gear | ToRoll]:
    """On a sheet, "3 gems" is all that is known of them. A hoard's have their values rolled."""
    things: list[Gear | ToRoll] = []
    for part in (part for line in lines for part in split(line, prices)):
        has_no_value = _GEMS.fullmatch(part) or _JEWELLERY.fullmatch(part)
        things += (
            [ToRoll(part)] if has_no_value else read_things(amounts.in_the_singular(part), prices)
        )
    rolled = (_types_in(thing.text) for thing in things if isinstance(thing, ToRoll))
    _check_how_many(sum(rolled, Counter()))
    return things


def rest_of(whole: str, part: str) -> str:
    """The rest of "340 sp", less "300 sp", is "40 sp". Empty unless `part` is fewer of the same."""
    there, taken = (_COUNTED.fullmatch(text.strip()) for text in (whole, part))
    if not (there and taken) or "in all" in whole or _kind_of(there[2]) != _kind_of(taken[2]):
        return ""
    left = int(digits_of(there[1])) - int(digits_of(taken[1]))
    return amounts.in_the_singular(f"{left:,} {there[2]}") if left > 0 else ""


def _kind_of(thing: str) -> str:
    return spelling(thing.partition(" (")[0])


def things_of(lines: Sequence[Reading | ToRoll]) -> list[Gear | ToRoll]:
    return [each.gear if isinstance(each, Reading) else each for each in lines]


def read_money(text: str) -> list[Gear | ToRoll]:
    """A sum alone in its box, as `money.read_sum` reads it, though it may have dice."""
    text = " ".join(amounts.spaced(text).split())
    text = f"{text} gp" if re.fullmatch(amounts.DICE, text, re.I) else text
    highest = amounts.at_its_most(text)
    purse = money.read_sum(highest)
    if highest != text:
        return [ToRoll(text)]
    return [Gear(coin, Kind.COINS.value, count) for coin, count in purse.items()]


def split(text: str, prices: PriceList = SHIPPED) -> list[str]:
    """As `lists.split`, which would take "types A, B" for a type and a thing called B."""
    text, joined = _LABEL.sub(r"\1 ", amounts.spaced(text)), 1
    while joined:
        text, joined = _NEXT_LETTER.subn(r"\1, type \2", text)
    return lists.split(text, prices)


def _read_part(text: str, prices: PriceList) -> Sequence[Reading | ToRoll]:
    if not _needs_dice(text):
        return _read_plain(text, prices)
    if not _types_in(text):
        # What would be refused once it was rolled is refused now.
        _read_plain(amounts.at_its_most(text), prices)
    return [ToRoll(text)]


def _read_plain(text: str, prices: PriceList) -> list[Reading]:
    unnamed = magic.read_unnamed(text)
    return [Reading(text, unnamed)] if unnamed else reading.read(text, prices)


def _needs_dice(text: str) -> bool:
    return bool(_TYPE.fullmatch(text) or amounts.dice_of(text))


def _types_in(text: str) -> Counter[TreasureType]:
    """How often each is to be rolled."""
    found = _TYPE.fullmatch(text)
    if found is None:
        return Counter()
    letters = re.findall(r"\b[A-Z]\b", found["letters"].upper())
    for letter in letters:
        if letter not in TYPES:
            raise Refusal(f"There is no treasure type {letter}. They run from A to {max(TYPES)}.")
    times = money.read_count(found["before"] or found["after"] or "1")
    return Counter({TYPES[letter]: times * letters.count(letter) for letter in letters})


def roll(
    things: Sequence[Gear | ToRoll], dice: Dice, prices: PriceList = SHIPPED
) -> RolledTreasure:
    """In the order written, and with each kind of coin in one heap."""
    texts = [each.text for each in things if isinstance(each, ToRoll)]
    if not texts:
        return RolledTreasure([each for each in things if isinstance(each, Gear)])
    lines = [line for each in things for line in _without_types(each, dice)]
    wanted = [
        (line.text, amount)
        for line in lines
        if isinstance(line, ToRoll)
        for amount in amounts.dice_of(line.text)
    ]
    rolled = roll_many(dice, wanted)
    totals = iter(each.total for each in rolled)
    found: list[Gear] = []
    for line in lines:
        if isinstance(line, Gear):
            found.append(line)
            continue
        own = [max(0, next(totals)) for _ in amounts.dice_of(line.text)]
        found += _things_rolled(amounts.with_totals(line.text, own), dice, prices)
    working = [(text, each) for (text, _), each in zip(wanted, rolled, strict=True)]
    return RolledTreasure(_coins_together(found), working)


def _without_types(thing: Gear | ToRoll, dice: Dice) -> Iterator[Gear | ToRoll]:
    kinds = _types_in(thing.text) if isinstance(thing, ToRoll) else Counter()
    if not kinds:
        yield thing
    for kind, times in kinds.items():
        if kind.held_by == HeldBy.EACH:
            texts = [text for part in kind.parts for text in amounts.repeated(part.text, times)]
        else:
            parts = (part for _ in range(times) for part in types.parts_present(kind, dice))
            texts = [text for part in parts for text in part.text.split(", ")]
        yield from map(ToRoll, texts)


def _things_rolled(text: str, dice: Dice, prices: PriceList) -> list[Gear]:
    text = re.sub(rf"(?i)^({money.SUM}) each$", r"\1", text)
    if re.search(r"^0 |[x×] ?0$", text):
        return []
    if gems := _GEMS.fullmatch(text):
        return _valuables("gem", types.roll_gems(int(gems[1]), dice))
    if pieces := _JEWELLERY.fullmatch(text):
        return _valuables("jewellery", types.roll_jewellery(int(pieces[1]), dice))
    return [each.gear for each in _read_plain(amounts.in_the_singular(text), prices)]


def _valuables(key: str, by_value: Counter[int]) -> list[Gear]:
    one = SHIPPED.by_key[key].gear
    return [
        replace(one, quantity=count, value=gold * IN_COPPER["gp"])
        for gold, count in sorted(by_value.items(), reverse=True)
    ]


def _coins_together(things: Sequence[Gear]) -> list[Gear]:
    together: dict[object, Gear] = {}
    for place, thing in enumerate(things):
        key = (thing.name, thing.note) if thing.kind == Kind.COINS else place
        before = together[key].quantity if key in together else 0
        together[key] = replace(thing, quantity=before + thing.quantity)
    return list(together.values())
