"""Picking a class or an ancestry from those that the campaign offers."""

from collections.abc import Iterable

from django import forms

from campaigns.forms.fields import like
from campaigns.models import Campaign
from rules.classes.definitions import Origin
from sheets import class_list
from sheets.models import Adventurer


def one_of(offered: Iterable[Origin], label: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices={each.key: each.name for each in offered},
        error_messages={"invalid_choice": f"That {label.lower()} isn't offered in this campaign."},
    )


def ancestry_box() -> forms.Field:
    """Any words will do. An editor suggests the campaign's ancestries."""
    field: forms.Field = like(Adventurer, "ancestry")
    field.widget.attrs |= {"list": "suggestions", "autocomplete": "off"}
    return field


def ancestry_names(campaign: Campaign) -> tuple[str, ...]:
    return tuple(each.name for each in class_list.ancestries(campaign).offered)
