"""Adding, renaming and ending conditions, and saves against harm."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import EditForm
from campaigns.forms.fields import Ids, Read, like
from rules import time
from rules.checks import SAVES
from rules.dice import Dice, parse
from sheets.forms import fields
from sheets.forms.effects import CoveredEffectsForm
from sheets.forms.picked import PickedForm
from sheets.models import Effect
from sheets.stats import Stats


class ConditionForm(PickedForm):
    name = like(Effect, "name", label="Condition", widget=forms.TextInput({"list": "suggestions"}))
    count = fields.amount(label="Lasts")
    unit = forms.ChoiceField(choices=[(unit, f"{unit}s") for unit in time.UNITS], required=False)
    each_round = Read(lambda text: str(parse(text)), label="HP each round", required=False)
    heals = forms.TypedChoiceField(
        label="Are", choices=[("", "Lost"), ("yes", "Regained")], coerce=bool, required=False
    )
    rows = ("name", "count unit")
    CHANGES = ("ac", "attack", "damage", "saves", "ability", "ability_change")

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields |= {name: like(Effect, name) for name in self.CHANGES}
        self.hint(count="until removed", each_round="d4")

    @property
    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        over_time = {"each_round": data["each_round"] or "", "heals": bool(data["heals"])}
        return {name: data[name] for name in self.CHANGES} | over_time

    def clean(self) -> None:
        if self.cleaned_data.get("ability_change") and not self.cleaned_data.get("ability"):
            self.add_error("ability", "Say which ability changes.")

    def rounds(self, dice: Dice) -> int | None:
        count, unit = self.cleaned_data["count"], self.cleaned_data["unit"] or "round"
        if not count:
            return None
        return max(1, count.roll(dice, f"How many {unit}s").total) * time.UNITS[unit]


class SaveOrForm(PickedForm, CoveredEffectsForm):
    def show_chances(self, victims: Sequence[Stats]) -> None:
        def odds(against: str) -> str:
            chances = sorted({f"{float(who.chance_to_save(against)):4.0%}" for who in victims})
            return " to ".join(dict.fromkeys([chances[0].strip(), chances[-1].strip()]))

        saves = [(against, f"{against.title()}: {odds(against)}") for against in SAVES]
        self.fields["save"].choices = [("", "None"), *saves]  # type: ignore[attr-defined]


class RenameForm(EditForm):
    name = like(Effect, "name", label="Condition")


class EndConditionForm(forms.Form):
    effect = Ids()
