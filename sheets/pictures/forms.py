from django import forms

from campaigns.forms.base import Form
from sheets.icons import ICONS

NO_SUCH_ICON = "There is no such icon. Choose one of those shown."


class IconForm(Form):
    icon = forms.ChoiceField(
        choices=[(key, key) for key in ICONS],
        required=False,
        error_messages={"invalid_choice": NO_SUCH_ICON},
    )
