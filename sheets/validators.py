"""Model validators, so that the admin accepts just what the rules can read."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator

from rules.classes.rolls import as_dice
from rules.dice import parse
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice
from rules.refusal import Refusal


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def _readable(read: Callable[[str], object], text: str) -> None:
    try:
        read(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


def dice(text: str) -> None:
    _readable(parse, text)


def chance(text: str) -> None:
    _readable(parse, as_dice(text))


def hit_dice(text: str) -> None:
    _readable(HitDice.parse, text)


def attacks(text: str) -> None:
    _readable(read_attacks, text)
