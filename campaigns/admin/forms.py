"""The admin's form for play state."""

import json
from typing import Any

from django import forms
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models import Q

from campaigns.forms.base import SeenField, accept_current, changed_since
from campaigns.forms.fields import WholeNumber
from campaigns.models import GameRow, Tracked

LONGEST_TEXT = 50_000
# For `formfield_overrides`, so that the admin reads a number as every other page does.
NUMBER_BOXES: Any = {
    kind: {"form_class": WholeNumber, "widget": forms.TextInput({"size": 12})}
    for kind in (models.IntegerField, models.BigIntegerField)
}


class SameCampaignSelect(AutocompleteSelect):
    """Suggests rows of one campaign, since every campaign has a Goblin 1."""

    campaign_id: int | None = None

    def get_url(self) -> str:
        return super().get_url() + (f"?campaign={self.campaign_id}" if self.campaign_id else "")


class TrackedForm(forms.ModelForm[Any]):
    """Carries what it showed, so that a form left open can't overwrite play."""

    seen = SeenField(label="")
    # Why the runner turned this same data down.
    refusal = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.current = {name: self.initial.get(name) for name in self.fields if name != "seen"}
        self.initial["seen"] = json.dumps(self.current)
        self.edited: list[str] = []
        for name, field in self.fields.items():
            if isinstance(field, forms.ModelChoiceField):
                self._offer(name, field)
            elif isinstance(field.widget, forms.Textarea):
                field.validators.append(MaxLengthValidator(LONGEST_TEXT))

    def _offer(self, name: str, field: Any) -> None:
        """An archived row can't be chosen, but one that is already pointed at can stay."""
        if issubclass(model := field.queryset.model, Tracked):
            held = self.current[name] if self.instance.pk else None
            field.queryset = model.everything.filter(Q(archived=False) | Q(pk=held))
        if isinstance(widget := getattr(field.widget, "widget", None), SameCampaignSelect):
            widget.campaign_id = getattr(self.instance, "campaign_id", None)

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.refusal:
            raise ValidationError(self.refusal)
        data = self.cleaned_data
        if self.instance.pk and "seen" in data:
            self.edited, clashing = changed_since(self, data["seen"], self.current)
            if clashing:
                raise ValidationError(accept_current(self, clashing, self.current))
        campaign = data.get("campaign")
        home = campaign.pk if campaign else getattr(self.instance, "campaign_id", None)
        for name, value in list(data.items()):
            if home and isinstance(value, GameRow) and value.campaign_id != home:
                self.add_error(name, f"{value} belongs to another campaign.")
        return data
