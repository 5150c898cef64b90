"""Notes, with the text that they were edited from."""

from django import forms

from campaigns.forms.fields import Text


class NotesForm(forms.Form):
    text = Text(strip=False)
    seen = Text(strip=False, max_length=None)
