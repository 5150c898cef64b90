from django import forms

from campaigns.forms.base import Form
from campaigns.forms.fields import Number, NumberChoice, like
from rules import attacks, time
from rules.checks import SAVES
from rules.dice import Dice
from sheets.actions.afflictions import Affliction
from sheets.forms import fields
from sheets.models import Effect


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
