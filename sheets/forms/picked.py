"""The base of every form that acts on whichever creatures are picked."""

from django.http import QueryDict

from campaigns.forms.base import Form
from campaigns.forms.fields import Ids

NOBODY = {"required": "Pick who it is for first."}


class PickedForm(Form):
    who = Ids(error_messages=NOBODY)

    def suggest(self, query: QueryDict) -> None:
        self.initial["who"] = query.getlist("who")
