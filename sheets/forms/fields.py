"""Fields for figures that have a notation of their own."""

import re
from functools import partial
from typing import Any

from django import forms

from campaigns.forms.fields import Number, Read
from campaigns.models import Member
from rules import adventurer, armour, health
from rules.damage_by_weapon import with_weapon_dice
from rules.dice import Expression, parse
from rules.house_rules import HouseRules
from rules.monster_attacks import read_attacks, write_attacks
from rules.monster_weapons import arm
from rules.monsters import HitDice
from rules.refusal import Refusal


def _amount(text: str) -> Expression:
    try:
        amount = parse(text)
    except Refusal as refusal:
        if any(character.isdigit() for character in text) and not text.startswith("-"):
            raise
        message = f"“{text[:20]}” isn't an amount. Type a number, or dice such as 1d6+1."
        raise Refusal(message) from refusal
    if amount.maximum is not None and not 1 <= amount.maximum <= health.MOST:
        raise Refusal(f"An amount runs from 1 to {health.MOST:,}.")
    return amount


def amount(**kwargs: Any) -> Read:
    return Read(_amount, required=False, **kwargs)


def armour_class(house: HouseRules, **kwargs: Any) -> Read:
    return Read(partial(armour.read, house=house), label="AC", required=False, **kwargs)


def show_ac(ac: int | None, house: HouseRules) -> str:
    return "" if ac is None else armour.show(ac, house)


def hit_dice(**kwargs: Any) -> Read:
    return Read(lambda text: str(HitDice.parse(text)), label="Hit Dice", **kwargs)


class Attacks(Read):
    def __init__(self) -> None:
        help_text = "Such as “2 claws d4, bite d8 or spear d6”."
        super().__init__(self._tidy, required=False, max_length=1000, help_text=help_text)

    def _tidy(self, text: str) -> str:
        return write_attacks(with_weapon_dice(read_attacks(text)))

    def clean(self, value: Any) -> str:
        return super().clean(value) or ""


class TypedAttacks(Attacks):
    """Bare names get dice, which those of a pasted stat block must not."""

    def __init__(self, had: str = "") -> None:
        super().__init__()
        self.had = had
        self.help_text = "Such as “spear”, “2 claws d4, bite d8” or “net (entangles)”."

    def _tidy(self, text: str) -> str:
        return write_attacks(arm(with_weapon_dice(read_attacks(text)), read_attacks(self.had)))


class DieSides(Number):
    """A die, as "10" or "d10"."""

    def to_python(self, value: Any) -> int | None:
        sides = re.sub(r"^\s*1?[dD]", "", value) if isinstance(value, str) else value
        return super().to_python(sides)


def hit_points() -> Read:
    return Read(adventurer.read_hit_points, label="HP", required=False)


def player(me: Member, label: str, nobody: str) -> "forms.ModelChoiceField[Member]":
    players = Member.objects.filter(campaign=me.campaign_id, role=Member.Role.PLAYER)
    return forms.ModelChoiceField(
        players.order_by("name"), label=label, empty_label=nobody, required=False
    )
