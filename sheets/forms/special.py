"""The part of a monster's form that holds its special attacks and defences."""

from collections.abc import Mapping
from typing import Any

from rules.refusal import Refusal
from rules.special_attacks import MOST_SPECIAL_ATTACKS, read_special_attacks
from rules.usual_special_attacks import USUAL_SPECIAL_ATTACKS
from sheets.forms.defences import DefencesForm
from sheets.forms.special_attacks import PREFIX, SpecialAttackForm

KINDS = (*USUAL_SPECIAL_ATTACKS, "Other")
# Any that are over the limit are shown again too, up to a point, so that the GM can choose.
MOST_SHOWN = 3 * MOST_SPECIAL_ATTACKS


class SpecialForms:
    """`figures` are a monster's fields. `templates/sheets/special/forms.html` draws this."""

    kinds = KINDS

    def __init__(self, data: Any, figures: Mapping[str, Any], prefix: str | None = None) -> None:
        start = f"{prefix}-" if prefix else ""
        self.list_name = f"{start}power"
        self.attacks_are_unsure = "special_attacks" in figures.get("unsure", ())
        self.defences_are_unsure = "defences" in figures.get("unsure", ())
        self.defences = DefencesForm(data, figures.get("defences", {}), f"{start}defences")
        self.problem = ""
        if data is None:
            self.attacks = [
                SpecialAttackForm(written, f"{self.list_name}-{number}")
                for number, written in enumerate(figures.get("special_attacks", ()))
            ]
        else:
            listed = data.getlist(self.list_name) if self.list_name in data else []
            sent = [at for at in dict.fromkeys(listed) if self._is_ours(at)]
            self.attacks = [SpecialAttackForm.sent(data, at) for at in sent[:MOST_SHOWN]]

    def _is_ours(self, prefix: str) -> bool:
        return bool(PREFIX.fullmatch(prefix)) and prefix.startswith(f"{self.list_name}-")

    def read(self, attacks: str | None) -> dict[str, Any] | None:
        """The two fields as they are stored, if all is valid. `attacks` are the monster's."""
        valid = [form.check(attacks) for form in self.attacks]
        if not all([*valid, self.defences.is_valid()]):
            self.problem = "Correct what is marked here, or remove it."
            return None
        written = [form.special.written for form in self.attacks if form.special]
        try:
            read_special_attacks(written)
        except Refusal as refusal:
            self.problem = str(refusal)
            return None
        return {"special_attacks": written, "defences": self.defences.defences.written}
