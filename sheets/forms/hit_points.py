"""Damage and healing."""

from django import forms

from campaigns.forms.fields import Number
from sheets.forms import fields
from sheets.forms.picked import PickedForm


class HitPointsForm(PickedForm):
    amount = fields.amount()
    heal = forms.BooleanField(required=False)


class HealingForm(forms.Form):
    amount = fields.amount()
    on = Number(1, 10**15, required=False)
    hurts = forms.BooleanField(required=False)
