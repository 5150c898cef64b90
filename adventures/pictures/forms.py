from django import forms

from adventures.reading.limits import LONGEST_TITLE
from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import WholeNumber


class NameForm(EditForm):
    name = forms.CharField(max_length=LONGEST_TITLE, help_text="Players never see it.")


class ReadAloudForm(Form):
    index = WholeNumber(min_value=0)
    seen = forms.CharField(required=False)
