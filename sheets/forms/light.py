"""Who is to carry a light."""

from django import forms

from campaigns.forms.fields import Ids


class BearerForm(forms.Form):
    who = Ids(required=False)
