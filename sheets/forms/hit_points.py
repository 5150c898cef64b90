"""Damage and healing."""

from django import forms

from sheets.forms import fields
from sheets.forms.picked import PickedForm


class HitPointsForm(PickedForm):
    amount = fields.amount()
    heal = forms.BooleanField(required=False)
