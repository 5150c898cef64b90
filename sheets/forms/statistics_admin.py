"""The admin's boxes for the JSON fields that creatures and bestiary entries share."""

from typing import Any

from django import forms

EXAMPLES = {
    "special_attacks": '[{"name": "Poison", "effects": {"does": "kills", "save": "death"}}]',
    "defences": '{"immune_to": ["fire"], "half_from": ["cold"], "regenerates": 3}',
    "unsure": '["ac", "attacks"]',
}


class StatisticsForm(forms.ModelForm[Any]):
    """An emptied box is null, and Django validates no empty value, even of the wrong kind."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in EXAMPLES.keys() & self.fields.keys():
            field = self.fields[name]
            field.help_text = f"{field.help_text} Such as {EXAMPLES[name]}.".strip()
            field.widget.attrs["rows"] = 3

    def clean_special_attacks(self) -> Any:
        return self.cleaned_data["special_attacks"] or []

    def clean_defences(self) -> Any:
        return self.cleaned_data["defences"] or {}

    def clean_unsure(self) -> Any:
        return self.cleaned_data["unsure"] or []
