"""Formulas as players read them: as figures where those are known, and otherwise in words."""

import re

from rules.effects.formulas import Power, with_known_figures, work_out
from rules.refusal import Refusal

NAMES = {"level": "the caster's level", "dice": "the number of dice", "sum": "the dice's total"}
EACH = {"level": "per level", "dice": "per magic die"}

_BRACKETS = r"\[[\d+*/() -]*(?:(?:level|dice|sum)[\d+*/() -]*)+\]"
# A whole term of a sum, such as "[level]d6" or "[dice*2]".
_SO_MANY_EACH = re.compile(r"(?<![^+-])\[(level|dice)(?:\*(\d+))?\](d\d+)?(?![^+-])")
_TIMES = re.compile(r"\[(level|dice|sum)\] × (\d{1,4})\b")
_IN_A_SENTENCE = re.compile(
    rf"(?P<formula>(?:(?:\d+d)?\d+[+-])?{_BRACKETS}(?:d\d+)?"
    rf"(?:[+-](?:{_BRACKETS}|\d+)(?:d\d+)?)*)(?P<plural> [a-z]{{2,}}[^\Wsu]s\b)?"
)


def show(formula: str, power: Power | None) -> str:
    """As plain dice, if all that it names is known."""
    if power is None:
        return _in_words(formula)
    if power.sum is None and "sum" in formula:
        return _in_words(with_known_figures(formula, power))
    return str(work_out(formula, power))


def fill_in(sentence: str, power: Power | None) -> str:
    """A spell's line, with each formula in it shown."""

    def shown(found: re.Match[str]) -> str:
        try:
            figure = show(found["formula"], power)
        except Refusal:  # The line is free text, so nothing has checked it.
            return found[0]
        noun = found["plural"] or ""
        return figure + (noun.removesuffix("s") if figure == "1" else noun)

    return _IN_A_SENTENCE.sub(shown, _TIMES.sub(r"[\1*\2]", sentence))


def _in_words(formula: str) -> str:
    """Such as "(6 + 1 per level)". The brackets keep it apart from the unit that follows."""
    if "[" not in formula:
        return formula
    if re.fullmatch(rf"-{_BRACKETS}", formula):
        return f"-{_in_words(formula[1:])}"
    words = _SO_MANY_EACH.sub(
        lambda m: f"{m[2] or 1}{m[3] or ''} <{m[1]}>", formula.replace(" ", "")
    )
    # A name needs no brackets of its own, unless it counts dice. Nor does a whole formula.
    words = re.sub(r"(?<!d)\[(\w+)\](?!d)|^\[([^\]]*)\]$", lambda m: m[1] or m[2], words)
    words = words.translate(str.maketrans("[]*", "()×"))
    words = re.sub(r"(?<=[^(])[-+×/]", r" \g<0> ", words)
    words = re.sub(r"<(\w+)>|level|dice|sum", lambda m: EACH[m[1]] if m[1] else NAMES[m[0]], words)
    return f"({words})"
