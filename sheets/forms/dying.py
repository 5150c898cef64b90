"""Answers at the Black Gates, and to the offer to sunder a shield."""

from django import forms

from campaigns.forms.fields import Number, Text


class GatesTextForm(forms.Form):
    text = Text(
        required=True, max_length=2000, error_messages={"required": "Write a line or two first."}
    )


class AnswerForm(forms.Form):
    accept = forms.BooleanField(required=False)
    seen = Text()


class SunderForm(forms.Form):
    wound = Number(1, 10**15)
    sunder = forms.BooleanField(required=False)
