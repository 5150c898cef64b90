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
from rules.monsters import HitDice
from rules.refusal import Refusal
from rules.special_attacks import read_special_attacks
from rules.stat_block import StatBlock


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


def effects_with_a_save(written: Any) -> None:
    """As a special attack leaves them, with its damage rolled."""
    effects(written)
    read = read_effects(written)
    if not read.save or not (read.amount or "0").isdecimal():
        raise ValidationError("These effects need a save, and a plain number for any amount.")


def counts_by_name(counts: Any) -> None:
    if not isinstance(counts, dict) or any(type(n) is not int or n < 0 for n in counts.values()):
        raise ValidationError('Give a count for each name, as in {"Breath": 1}.')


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
