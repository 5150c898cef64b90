"""One special attack on a monster's form. `templates/sheets/special/attack.html` draws it.

It travels as JSON in a hidden box, and gets its fields only when it is unfolded. So a form of
thirty kinds of foe stays small, and a part that has no field here is kept as it was.
"""

import json
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.fields import Number
from rules.defences import Threat
from rules.effects import Aim, Does
from rules.effects.vocabulary import PARTS
from rules.monster_attacks import read_attacks
from rules.refusal import Refusal
from rules.special_attacks import (
    LONGEST_ATTACK_NAMES,
    LONGEST_NAME,
    SpecialAttack,
    describe_special_attack,
    read_special_attack,
)
from sheets.forms.effects import EffectsForm

# The name of the form's list of them, and then this one's own tag.
PREFIX = re.compile(r"[a-z][a-z0-9-]{0,40}-[a-z0-9]{1,12}")

ROWS = (
    "name attacks",
    "declared",
    "does amount drains condition lasts",
    "each_round saps attack ac saves",
    "fatal clings by_current_hp",
    "save save_bonus on_a_save threat",
    "only hits_needed one_in",
    "uses aimed_at most",
    "strikes_too",
)
FIELDS = " ".join(ROWS).split()


def new_prefix(list_name: str) -> str:
    return f"{list_name}-{secrets.token_hex(4)}"


def _tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class SpecialAttackForm(Form):
    """Once it is valid, `special` is what was typed."""

    name = forms.CharField(
        label="Name", max_length=LONGEST_NAME, error_messages={"required": "Give it a name."}
    )
    attacks = forms.CharField(
        label="Which attacks", required=False, max_length=LONGEST_ATTACK_NAMES
    )
    declared = _tick("It needs no hit, like breath or a gaze")
    hits_needed = Number(1, 9, label="Hits needed", required=False)
    one_in = Number(1, 100, label="One hit in", required=False)
    clings = _tick("It hangs on")
    by_current_hp = _tick("Damage is its current HP")
    uses = Number(0, 99, label="Uses a day", required=False)
    strikes_too = _tick("It makes its other attacks in the same round")

    special: SpecialAttack | None = None

    def __init__(self, written: Mapping[str, Any], prefix: str, data: Any = None) -> None:
        self.written = written
        self.effects = dict(written.get("effects", {}))
        self.is_unfolded = data is not None and f"{prefix}-name" in data
        initial = {name: value for name, value in written.items() if name != "effects"}
        super().__init__(
            data if self.is_unfolded else None, initial=initial | self.effects, prefix=prefix
        )
        self.list_name = prefix.rpartition("-")[0]
        self.carried = json.dumps(written)
        self.fields |= {n: field for n, field in EffectsForm().fields.items() if n in FIELDS}
        self._word_for_a_monster()
        if not self.is_unfolded:
            with suppress(Refusal):
                self.special = read_special_attack(written)

    @classmethod
    def sent(cls, data: Any, prefix: str) -> "SpecialAttackForm":
        try:
            written = read_special_attack(json.loads(data.get(f"{prefix}-written", ""))).written
        except (ValueError, RecursionError, AttributeError):
            written = {}  # As a new one of no kind has.
        return cls(written, prefix, data)

    def _word_for_a_monster(self) -> None:
        choices: dict[str, list[tuple[str, str]]] = {
            "does": [(Does.HURTS, "Doesn't kill outright"), (Does.KILLS, "Kills")],
            "aimed_at": [(Aim.FOES, "Chosen foes"), (Aim.AREA, "An area")],
        }
        for name, offered in choices.items():
            field: Any = self.fields[name]
            held = [each for each in field.choices if each[0] == self.effects.get(name)]
            field.choices = list((dict(held) | {str(v): label for v, label in offered}).items())
        for field in self.fields.values():
            if isinstance(field.widget, forms.Select):
                field.widget.attrs["class"] = "w-100"
        self.fields["amount"].label = "Damage"
        self.fields["condition"].widget.attrs.pop("list")
        self.hint(attacks="none" if self.written.get("declared") else "any", uses="any")
        self.hint(hits_needed=1, one_in=1, save_bonus=0)
        if self._only_kills:
            self.fields["lasts"].label = "Kills after"
            self.hint(lasts="at once")

    @property
    def _only_kills(self) -> bool:
        return self.effects.get("does") == Does.KILLS and "condition" not in self.effects

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        effects = self.effects | {name: typed[name] for name in typed if name in PARTS}
        own = {n: value for n, value in typed.items() if n not in PARTS and value is not None}
        if effects["does"] == Does.KILLS and effects["lasts"] and not effects["condition"]:
            dying = "Poisoned" if effects["threat"] == Threat.POISON else "Dying"
            effects |= {"does": "", "condition": dying, "fatal": True}
        if own["declared"] and own["by_current_hp"] and effects["amount"]:
            self.add_error("amount", "Leave this empty, or untick “Damage is its current HP”.")
            return
        try:
            self.special = read_special_attack(own | {"effects": effects})
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))

    def check(self, attacks: str | None) -> bool:
        """Whether it is valid on a monster with these attacks, which are None if unreadable."""
        if not self.is_unfolded:
            return self.special is not None
        special = self.special if self.is_valid() else None
        if special and special.attacks and not special.declared and attacks is not None:
            names = (attack.name for routine in read_attacks(attacks) for attack in routine)
            if not any(map(special.goes_with, names)):
                missing = f"It has no attack called “{special.attacks}”."
                self.add_error("attacks", f"{missing} Leave this empty for any hit.")
        return not self.errors

    @property
    def title(self) -> str:
        return self["name"].value() or "A new special attack"

    @property
    def understood(self) -> str:
        """What it does, or why that can't be said yet."""
        if errors := list(self.errors.values()):
            return str(errors[0][0])
        if self.special:
            return describe_special_attack(self.special)
        return ""

    def main_rows(self) -> list[list[forms.BoundField]]:
        return self._rows(self._main())

    def other_rows(self) -> list[list[forms.BoundField]]:
        return self._rows(set(FIELDS) - self._main())

    def _main(self) -> set[str]:
        """The parts that it uses, with those that its kind most often needs."""
        main = {"name", "attacks", "save", *self.errors, *self.written, *self.effects}
        main -= {"declared", "threat", "only", "aimed_at", "most"} - set(self.errors)
        if "save" in self.effects:
            main.add("save_bonus")
        if self._only_kills or "condition" in self.effects:
            main.add("lasts")
        if self.written.get("declared"):
            main |= {"uses", "aimed_at", "strikes_too"}
        if self.written.get("by_current_hp"):
            main |= {"amount", "threat"}
        if not self.written:
            main |= {"declared", "amount", "condition", "lasts"}
        return main

    def _rows(self, names: set[str]) -> list[list[forms.BoundField]]:
        rows = ([self[name] for name in row.split() if name in names] for row in ROWS)
        return [row for row in rows if row]
