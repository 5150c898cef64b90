"""A monster's defences as ticks. `templates/sheets/special/defences.html` draws them."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.fields import Number
from rules.defences import MOST_REGENERATED, Defences, Threat, describe_defences, read_defences
from rules.refusal import Refusal

# These do no damage, so there is none to halve or to heal.
CONDITIONS = (Threat.SLEEP, Threat.CHARM, Threat.PARALYSIS, Threat.GHOULS, Threat.PETRIFICATION)


def _ticks(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, choices=[(threat.value, threat.value) for threat in Threat]
    )


class DefencesForm(Form):
    """Once it is valid, `defences` is what was ticked."""

    immune_to = _ticks("Immune to")
    half_from = _ticks("Half damage from")
    regenerates = Number(0, MOST_REGENERATED, label="Regenerates, HP a round", required=False)
    regenerates_after = Number(0, MOST_REGENERATED, label="After, in rounds", required=False)
    scarred_by = _ticks("Never regenerates damage from")
    rises = forms.BooleanField(label="It regenerates even from 0 HP", required=False)

    def __init__(self, data: Any, written: Mapping[str, Any], prefix: str) -> None:
        super().__init__(data, initial=dict(written), prefix=prefix)
        self.defences: Defences = read_defences(written)

    def clean(self) -> None:
        typed = {part: value for part, value in self.cleaned_data.items() if value}
        regrowth = typed.keys() & {"regenerates_after", "scarred_by", "rises"}
        # Emptying the rate is how one that regenerated is made to stop.
        has_a_rate = "regenerates" in {*typed, *self.initial, *self.errors}
        if regrowth and not has_a_rate:
            self.add_error("regenerates", "Say how many HP it regenerates a round.")
        try:
            self.defences = read_defences(typed)
        except Refusal as refusal:
            self.add_error(refusal.field, str(refusal))

    @property
    def understood(self) -> str:
        if errors := list(self.errors.values()):
            return str(errors[0][0])
        return "; ".join(describe_defences(self.defences)) or "none"

    def ticks(self) -> dict[str, dict[str, Any]]:
        """For each list: its field, and each threat with whether it is ticked."""
        lists = {}
        for name in ("immune_to", "half_from", "scarred_by"):
            ticked = self[name].value() or ()
            offered = (
                t for t in Threat if name == "immune_to" or t not in CONDITIONS or t in ticked
            )
            lists[name] = {"field": self[name], "threats": [(t, t in ticked) for t in offered]}
        return lists
