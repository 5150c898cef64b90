"""Counters, named rolls and turning undead."""

from typing import Any

from django import forms

from campaigns.forms.base import EditForm
from campaigns.forms.fields import like
from sheets.forms import fields
from sheets.models import Knack


class SkillForm(EditForm):
    name = like(Knack, "name")
    roll = like(Knack, "roll", validators=Knack.field("roll").validators)
    count = like(Knack, "count", label="Count now")
    most = like(Knack, "most", label="Out of")
    refills = like(Knack, "refills")
    rows = ("name roll", "count most", "refills")

    def __init__(self, data: Any, skill: Knack) -> None:
        super().__init__(data, {name: getattr(skill, name) for name in " ".join(self.rows).split()})

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if not data["roll"] and data["count"] is None and data["most"] is None:
            raise forms.ValidationError("Give it a roll, a count, or both.")
        if data["refills"] and not data["most"]:
            self.add_error("most", "Say how many it refills to.")
        elif data["most"] and (data["count"] or 0) > data["most"]:
            self.add_error("count", f"That is more than {data['most']}.")


class TurnForm(forms.Form):
    hit_dice = fields.hit_dice()
