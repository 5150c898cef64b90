from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.html import escape

from campaigns.forms.base import Form
from campaigns.forms.fields import Number, NumberChoice, Read, like
from rules import attacks, time
from rules.checks import SAVES
from rules.dice import Dice
from rules.gear import COINS, MOST
from rules.refusal import Refusal
from sheets.actions.afflictions import Affliction
from sheets.forms import fields
from sheets.models import Creature, Effect


def hidden_by(label: str) -> NumberChoice:
    choices = [(percent, f"{percent}%" if percent else "None") for percent in attacks.COVER]
    return NumberChoice(0, label=label, choices=choices)


class AfflictionForm(Form):
    amount = fields.amount(label="Damage")
    effect = forms.ChoiceField(
        label="It",
        choices=[("hurts", "Hurts"), ("heals", "Heals"), ("kills", "Kills")],
        required=False,
    )
    against = forms.ChoiceField(
        label="Save", choices=[("", "None"), *((s, s.title()) for s in SAVES)], required=False
    )
    on_a_save = forms.ChoiceField(choices=[("half", "Half"), ("none", "No damage")], required=False)
    bonus = Number(-20, 20, label="Save bonus", required=False)
    cover = hidden_by("Cover")
    concealment = hidden_by("Concealment")
    condition = like(
        Effect,
        "name",
        label="Condition",
        required=False,
        widget=forms.TextInput({"list": "suggestions"}),
    )
    count = fields.amount(label="Lasts")
    unit = forms.ChoiceField(choices=[(unit, f"{unit}s") for unit in time.UNITS], required=False)
    attack = like(Effect, "attack")
    damage = like(Effect, "damage", label="Damage dealt")
    ac = like(Effect, "ac")
    saves = like(Effect, "saves")
    CHANGES = ("attack", "damage", "ac", "saves")
    rows: tuple[str, ...] = (
        "amount effect",
        "against on_a_save",
        "condition count unit",
        " ".join(CHANGES),
        "bonus cover concealment",
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if any(map(data.get, self.CHANGES)) and not data.get("condition"):
            self.add_error("condition", "Name the condition that changes these figures.")

    def affliction(self, dice: Dice) -> Affliction:
        data, unit = self.cleaned_data, self.cleaned_data["unit"] or "round"
        timed = data["condition"] and data["count"]
        lasts = max(1, data["count"].roll(dice, f"How many {unit}s").total) if timed else 0
        return Affliction(
            amount=data["amount"],
            heals=data["effect"] == "heals",
            kills=data["effect"] == "kills",
            condition=data["condition"],
            rounds=lasts * time.UNITS[unit] or None,
            changes={name: data[name] for name in self.CHANGES},
            against=data["against"],
            bonus=(data["bonus"] or 0) - attacks.obstruction(data["cover"], data["concealment"]),
            for_half=data["on_a_save"] != "none",
        )


def _share(text: str) -> Fraction:
    text = text.replace("½", ".5").replace(",", ".")
    try:
        share = Fraction(text) if len(text) < 8 and "e" not in text.lower() else Fraction(-1)
    except (ValueError, ZeroDivisionError):
        share = Fraction(-1)
    if not 0 <= share <= 100:
        raise Refusal("A share is a number such as 1, 0.5 or 0.")
    return share


class SharingForm(Form):
    xp = Number(0, 9_999_999, label="XP for monsters and deeds", required=False)
    stashed = forms.BooleanField(label="These coins are in the stash now", required=False)

    def __init__(
        self, data: Any, party: Sequence[Creature], present: set[int], owed: Mapping[str, int]
    ) -> None:
        self.party = {f"share_{creature.pk}": creature for creature in party}
        initial = {name: c.share if c.pk in present else 0 for name, c in self.party.items()}
        super().__init__(data, initial=initial | {"xp": sum(owed.values()) or None})
        self.fields |= {coin: Number(0, MOST, label=coin, required=False) for coin in COINS}
        self.fields |= {
            name: Read(_share, label=str(c), required=False) for name, c in self.party.items()
        }
        fights = "".join(f"{name}, {xp:,} XP. " for name, xp in owed.items())
        self.fields["xp"].help_text = escape(f"{fights}Coins add 1 XP for each gp.")
        self.fields[
            "stashed"
        ].help_text = (
            "Shares, such as 1, 1/2 or 0, are kept for next time. Hirelings earn half their XP."
        )
        self.rows = ("xp", " ".join(COINS), "stashed", " ".join(self.party))

    @property
    def shares(self) -> dict[Creature, Fraction]:
        return {c: share for name, c in self.party.items() if (share := self.cleaned_data[name])}

    @property
    def coins(self) -> dict[str, int]:
        return {coin: count for coin in COINS if (count := self.cleaned_data[coin])}

    def clean(self) -> None:
        if not self.errors and not self.shares:
            raise forms.ValidationError("Give someone a share.")
        if not self.errors and not self.coins and not self.cleaned_data["xp"]:
            self.add_error("xp", "There is nothing to share: give some XP or some coins.")
