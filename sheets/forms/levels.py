"""Earning XP, and gaining or losing a level."""

from django import forms

from campaigns.forms.fields import Number, like
from sheets.models import Adventurer


class EarnForm(forms.Form):
    xp = Number(1, 9_999_999)


class LevelForm(forms.Form):
    level = like(Adventurer, "level")
