"""The dice that say how many there are of a thing, or what it is worth, as against its damage."""

import re
from collections.abc import Sequence

from rules.dice import Expression, parse
from rules.dice.pools import MAX_DICE
from rules.gear import money
from rules.gear.names import recognise
from rules.gear.things import Kind
from rules.gear.wares import singular
from rules.numbers import WHOLE

_TIMES = r" ?[x×*] ?\d+(?:,\d{3})*"
_HANDFUL = r"\d{0,4}d(?:\d{1,4}|%)(?: ?[-+] ?\d{1,3}(?![\d,]*d))?"
DICE = rf"(?:\({_HANDFUL}\){_TIMES}|{_HANDFUL}(?:{_TIMES})?)"

_BEFORE_A_COIN = re.compile(rf"(?<![\w.])({DICE}) ?(?={money.COIN})", re.I)
_PLACES = (
    rf"(?<![\w.]){DICE}(?= {money.COIN}| (?:charge|dose|use)s\b)",
    rf"(?:(?<=[a-z] [x×])|(?<=[a-z] [x×] )){DICE}$",
    rf"(?<=gems \(){DICE}(?=\))",
    rf"^(?P<leading>{DICE})(?= \S)",
)
_AMOUNT = re.compile("|".join(_PLACES), re.I)
_PLURAL = re.compile(r"[^\W\ds]s\b|sses\b|^[x×] ", re.I)
_A_PAIR = re.compile(
    r"boots|gloves|gauntlets|bracers|drums|tools|clothes|tongs|lapis|rations", re.I
)


def spaced(text: str) -> str:
    """Without its space, the "6d6sp" of a list would be the damage of the thing before it."""
    return _BEFORE_A_COIN.sub(r"\1 ", text)


def _is_an_amount(found: re.Match[str]) -> bool:
    """A "d4 whip" does that damage. "1d4 whips" and "1d4 holy water" are so many."""
    if not found["leading"]:
        return True
    name = found.string[found.end() :].strip()
    if _PLURAL.search(re.split(r" of |\(", name)[0]):
        return True
    known = recognise(name)
    return known.ware is not None and known.gear.kind == Kind.GEAR


def dice_of(thing: str) -> list[Expression]:
    return [parse(found[0]) for found in _AMOUNT.finditer(thing) if _is_an_amount(found)]


def with_totals(thing: str, totals: Sequence[int]) -> str:
    left = iter(totals)
    return _AMOUNT.sub(lambda found: str(next(left)) if _is_an_amount(found) else found[0], thing)


def at_its_most(thing: str) -> str:
    return with_totals(thing, [max(1, each.maximum or 1) for each in dice_of(thing)])


def in_the_singular(thing: str) -> str:
    """What is left of several, or what dice came to: "1 garnets (75 gp each)" is a garnet."""
    one = re.fullmatch(r"1 (?P<name>[^(+]+?)(?P<rest>(?: of | with | ?[(+]).*|)", thing)
    if one is None:
        return thing
    *described, noun = one["name"].split()
    if re.search(r"[^su'’]s$|sses$", noun) and not _A_PAIR.fullmatch(noun):
        noun = noun[: len(noun) - 2] if noun.endswith(("sses", "zes")) else singular(noun)
    return " ".join(["1", *described, noun]) + one["rest"].replace(" each)", ")")


def repeated(what: str, times: int) -> list[str]:
    """Six times "1d6 sp" is "6d6 sp". It takes several lines if it is more dice than one roll."""
    if times == 1:
        return [what]
    if what.lower().startswith("treasure type"):
        return [f"{what} × {times}"]
    if fixed := re.fullmatch(rf"({WHOLE})( ?[^\W\dd].*| d.*)", what):
        return [f"{money.read_count(fixed[1], least=0) * times:,}{fixed[2]}"]
    dice = re.fullmatch(r"(\d*)d(\d+|%)(?: ?([-+]) ?(\d+))?(.*)", what, re.I)
    if dice is None or (dice[3] and re.match(r" ?[x×*]", dice[5])):
        return [what] * times
    count = max(1, int(dice[1] or 1))
    at_once = max(1, MAX_DICE // count)
    lines = []
    for done in range(0, times, at_once):
        these = min(at_once, times - done)
        bonus = f"{dice[3]}{int(dice[4]) * these}" if dice[3] else ""
        lines.append(f"{count * these}d{dice[2]}{bonus}{dice[5]}")
    return lines
