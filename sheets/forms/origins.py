"""Picking a class or an ancestry from those that the campaign offers."""

from collections.abc import Iterable

from django import forms

from rules.classes.definitions import Origin


def one_of(offered: Iterable[Origin], label: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices={each.key: each.name for each in offered},
        error_messages={"invalid_choice": f"That {label.lower()} isn't offered in this campaign."},
    )
