"""Model validators, so that the admin accepts just what the rules can read."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator

from rules.classes.rolls import as_dice
from rules.dice import parse
from rules.effects import read_effects
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice
from rules.refusal import Refusal


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def _readable(read: Callable[[Any], object], value: Any) -> None:
    try:
        read(value)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


def dice(text: str) -> None:
    _readable(parse, text)


def chance(text: str) -> None:
    _readable(parse, as_dice(text))


def hit_dice(text: str) -> None:
    _readable(HitDice.parse, text)


def effects(written: Any) -> None:
    if not isinstance(written, dict):
        raise ValidationError('Effects are an object of parts, such as {"amount": "2d6"}.')
    _readable(read_effects, written)


def attacks(text: str) -> None:
    _readable(read_attacks, text)
