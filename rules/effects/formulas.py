"""Dice that grow with the caster, such as `[level]d6` or `[sum]+[dice]` (M3, M4).

Square brackets hold arithmetic on `level`, `dice` and `sum`, in which division rounds down.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import Expression, parse
from rules.refusal import Refusal

HIGHEST_LEVEL = 40
LONGEST = 60

_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_NAME = re.compile(r"level|dice|sum")
_NO_DICE = re.compile(r"(?<![\d)])0d\d+")
_PER_LEVEL = re.compile(r"(?P<each>.+?) ?(?:/|\b(?:per|a|each) )(?: ?caster)? ?(?:level|lvl)")


@dataclass(frozen=True)
class Power:
    """What a formula can name. A spell cast without magic dice counts as two that came to 7."""

    level: int = 1
    dice: int = 2
    # None until magic dice have been rolled.
    sum: int | None = 7


WEAKEST, STRONGEST = Power(1, 1, 1), Power(HIGHEST_LEVEL, 4, 24)
# Each value that a name can have, with the others at their least.
_BETWEEN = (
    *(Power(level, 1, 1) for level in range(2, HIGHEST_LEVEL + 1)),
    *(Power(1, dice, total) for dice in range(1, 5) for total in range(dice, 6 * dice + 1)),
)


def work_out(formula: str, power: Power) -> Expression:
    """The plain dice that it comes to."""
    return parse(_NO_DICE.sub("0", _BRACKETS.sub(lambda m: _written(m, power), formula)))


def with_known_figures(formula: str, power: Power) -> str:
    """Before magic dice are rolled: all is filled in but their sum."""

    def known(brackets: re.Match[str]) -> str:
        if "sum" not in brackets[1]:
            return str(_value(brackets[1], power))
        return re.sub("level|dice", lambda name: str(_value(name[0], power)), brackets[0])

    return _BRACKETS.sub(known, formula)


def arithmetic(formula: str, power: Power) -> str:
    """Such as "16+4" for `[sum]+[dice]`. Empty if it has dice to show, or is just one number."""
    text = _BRACKETS.sub(lambda brackets: str(_value(brackets[1], power)), formula)
    return "" if "d" in text or text.isdecimal() else text.replace("*", "×")


def fixed(formula: str, power: Power) -> int | None:
    """Its value, unless that takes a roll."""
    if power.sum is None and "sum" in formula:
        return None
    dice = work_out(formula, power)
    return None if dice.handfuls else dice.minimum


@lru_cache(maxsize=1024)
def read_formula(text: str, low: int, high: int, *, may_roll: bool = True) -> str:
    """Tidy what was typed, once it is known to work for every caster."""
    formula = _with_brackets(" ".join(text.lower().split()))
    if len(formula) > LONGEST:
        raise Refusal(f"That is too long: the most is {LONGEST} characters.")
    outside = _BRACKETS.sub("", formula)
    if "[" in outside or "]" in outside:
        raise Refusal("A square bracket is missing or out of place.")
    if name := _NAME.search(outside):
        raise Refusal(f"Put “{name[0]}” in square brackets, as in [level]d6 or [sum]+[dice].")
    if not re.search(r"[\d\[]", formula):
        raise Refusal(f"“{text[:20]}” isn't an amount. Type a number, or dice such as 1d6+1.")
    extremes = [work_out(formula, power) for power in (WEAKEST, STRONGEST)]
    if any(dice.is_chance for dice in extremes):
        raise Refusal(f"“{text[:20]}” is a chance, and not an amount.")
    if not may_roll and any(dice.handfuls for dice in extremes):
        raise Refusal("This takes a number, and not dice.")
    tops = [dice.mean if dice.maximum is None else dice.maximum for dice in extremes]
    grows = "[" in formula
    for power in _BETWEEN if grows else ():
        work_out(formula, power)
    if not low <= max(tops) or (min(tops) if grows and not may_roll else max(tops)) > high:
        raise Refusal(f"This runs from {low:,} to {high:,}.")
    return formula if grows else str(extremes[0])


def _with_brackets(text: str) -> str:
    """ "1d6 per level" is `[level]d6`."""
    per_level = _PER_LEVEL.fullmatch(text)
    if per_level is None or "[" in text:
        return text
    each = re.fullmatch(r"(\d{1,3})?(d\d{1,3})?", per_level["each"])
    if each is None:
        raise Refusal(
            f"“{text[:30]}” can be read two ways. Write 1d6+[level], or [level]d6+[level]."
        )
    times = "[level]" if int(each[1] or 1) == 1 else f"[level*{each[1]}]"
    return times + (each[2] or "")


def _written(brackets: re.Match[str], power: Power) -> str:
    value, text = _value(brackets[1], power), brackets.string
    before, after = text[: brackets.start()], text[brackets.end() :]
    if before[-1:].isdecimal() or after[:1].isdecimal() or after.startswith("["):
        raise Refusal("Put +, - or × between a number and a square bracket.")
    if after.startswith("d") or before.endswith("d"):
        return str(max(0, value))
    # Bare, "5-1" would be read as a range.
    return f"({value})"


def _value(arithmetic: str, power: Power) -> int:
    values = {"level": min(power.level, HIGHEST_LEVEL), "dice": power.dice, "sum": power.sum}
    if re.search(r"[a-wyz]", _NAME.sub("", arithmetic)) or not arithmetic.strip():
        raise Refusal(f"“[{arithmetic[:20]}]” won't do. Brackets hold level, dice or sum.")
    return parse(_NAME.sub(lambda name: f"({values[name[0]]})", arithmetic)).minimum
