"""Model validators, so that the admin accepts just what the rules can read."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator

from rules.classes.rolls import as_dice
from rules.defences import read_defences
from rules.dice import parse
from rules.effects import read_effects
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice, StatBlock
from rules.refusal import Refusal
from rules.special_attacks import read_special_attacks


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


def special_attacks(written: Any) -> None:
    _readable(read_special_attacks, written)


def defences(written: Any) -> None:
    _readable(read_defences, written)


def unsure(names: Any) -> None:
    known = [field.name for field in fields(StatBlock)]
    if not isinstance(names, list) or any(name not in known for name in names):
        raise ValidationError('List the names of figures, as in ["ac", "attacks"].')
