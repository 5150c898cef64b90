from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.exports.importing import NEW_SEAT
from campaigns.exports.uploads import Upload
from campaigns.forms.base import Form
from campaigns.models import Campaign


def told_apart(campaigns: QuerySet[Campaign]) -> list[tuple[str, str]]:
    """As choices. An import has its original's name, so namesakes show their numbers."""
    rows = campaigns.order_by("name", "pk").values_list("pk", "name")
    uses = Counter(name for _, name in rows)
    return [(str(pk), f"{name} (no. {pk})" if uses[name] > 1 else name) for pk, name in rows]


class UploadForm(Form):
    file = forms.FileField(
        label="The exported file",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a file first."},
    )


class SeatForm(Form):
    seat = forms.TypedChoiceField(
        label="Your seat",
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"required": "Pick a seat first."},
    )
    upload = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, upload: Upload) -> None:
        super().__init__(data, initial={"upload": upload.token})
        self._token = upload.token
        seat: Any = self.fields["seat"]
        uses = Counter(upload.seats.values())
        seat.choices = [
            *((pk, f"{n} (no. {pk})" if uses[n] > 1 else n) for pk, n in upload.seats.items()),
            (NEW_SEAT, "None of these: give me a GM's seat of my own"),
        ]

    def clean(self) -> None:
        if self.cleaned_data.get("upload") != self._token:
            self.data = {"upload": self._token}
            self.add_error("seat", "You have uploaded another file since. These are its GMs.")


class MoveForm(Form):
    to = forms.ModelChoiceField(Campaign.objects.none(), label="Move to", empty_label=None)

    def __init__(self, data: Any, campaigns: QuerySet[Campaign]) -> None:
        super().__init__(data)
        self.campaigns = campaigns.filter(solo=False)
        to: Any = self.fields["to"]
        to.queryset, to.choices = self.campaigns, told_apart(self.campaigns)
