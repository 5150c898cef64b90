"""Saves and ability checks."""

from django import forms

from rules.abilities import ABILITIES
from rules.checks import SAVES
from sheets.forms.picked import PickedForm


class SaveForm(PickedForm):
    against = forms.ChoiceField(choices=[(name, name) for name in SAVES])


class CheckForm(forms.Form):
    ability = forms.ChoiceField(choices=[(name, name) for name in ABILITIES])
