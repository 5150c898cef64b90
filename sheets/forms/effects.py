"""A form for the parts of `Effects`. `templates/sheets/effects.html` draws it."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.fields import Number, NumberChoice
from rules import armour, attacks
from rules.checks import SAVES
from rules.defences import Threat
from rules.effects import Aim, Does, Effects, read_effects
from rules.effects.vocabulary import MOST_CHANGE, MOST_DRAINED, PARTS, OnASave, Only
from rules.refusal import Refusal

AIMS = {
    Aim.FOES: "Foes",
    Aim.FRIENDS: "Friends",
    Aim.CASTER: "The caster",
    Aim.AREA: "An area: the GM says who",
}
ONLY = {Only.ANYONE: "Anyone", Only.LIVING: "The living", Only.PERSONS: "Persons"}


def hidden_by(label: str) -> NumberChoice:
    choices = [(percent, f"{percent}%" if percent else "None") for percent in attacks.COVER]
    return NumberChoice(0, label=label, choices=choices)


def _text(label: str, placeholder: str = "", **attrs: str) -> forms.CharField:
    attrs |= {"autocomplete": "off", "placeholder": placeholder}
    return forms.CharField(
        label=label, required=False, max_length=200, widget=forms.TextInput(attrs)
    )


def _choice(label: str, choices: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    choices = [(str(value), text) for value, text in choices]
    return forms.ChoiceField(label=label, required=False, choices=choices)


def _bonus(label: str) -> Number:
    return Number(-MOST_CHANGE, MOST_CHANGE, label=label, required=False)


class EffectsForm(Form):
    """Once it is valid, `effects` is what was typed."""

    amount = _text("Dice", "none")
    does = _choice("It", ((each, each.title()) for each in Does))
    save = _choice("Save", [("", "None"), *((name, name.title()) for name in SAVES)])
    on_a_save = _choice("On a save", [(OnASave.HALF, "Half"), (OnASave.NEGATES, "No damage")])
    condition = _text("Condition", list="suggestions")
    lasts = _text("Lasts", "until removed")

    attack = _text("To hit")
    damage = _text("Damage dealt")
    ac = _text("Better AC")
    saves = _text("Saves")
    morale = _text("Morale")
    extra_hp = _text("Extra HP")
    each_round = _text("Damage a round")
    extra_damage = _text("Dice on each hit")
    least_ac = Number(0, armour.HIGHEST, label="Least AC (ascending)", required=False)
    least_missile_ac = Number(0, armour.HIGHEST, label="Against missiles", required=False)
    light = forms.BooleanField(label="It gives light", required=False)
    saps = Number(0, MOST_DRAINED, label="STR lost", required=False)
    fatal = forms.BooleanField(label="It kills when it runs out", required=False)

    aimed_at = _choice("Aimed at", AIMS.items())
    only = _choice("Only", (ONLY | {Only.UNDEAD: "The undead"}).items())
    most = _text("How many", "any")
    hit_dice = _text("HD in all", "any")
    most_hit_dice = _text("HD of each", "any")
    lone_hit_dice = _text("HD, if alone")
    hits = _text("Separate hits")
    save_bonus = _bonus("Save bonus")
    lone_save_bonus = _bonus("Bonus, if alone")
    ends = _text("Ends conditions")
    dispels = forms.BooleanField(label="It ends spells", required=False)
    drains = Number(0, MOST_DRAINED, label="Levels drained", required=False)
    threat = _choice("Resisted as", [("", "Nothing"), *((t, t.capitalize()) for t in Threat)])

    # The template's rows: those that always show, and then the folded ones by their headings.
    MAIN = ("amount does save on_a_save", "condition lasts")
    FOLDED = {
        "What the condition does": (
            "attack damage ac saves morale",
            "extra_hp each_round extra_damage",
            "least_ac least_missile_ac light",
            "saps fatal",
        ),
        "Whom it can touch": ("aimed_at only most", "hit_dice most_hit_dice lone_hit_dice"),
        "More": ("hits save_bonus lone_save_bonus", "threat drains", "ends dispels"),
    }

    # That of a condition which is given none.
    usual_name = ""
    effects: Effects

    def start_from(self, effects: Effects, name: str = "") -> None:
        self.initial.update(effects.written)
        self.usual_name = name

    def clean(self) -> dict[str, Any] | None:
        typed = {part: self.cleaned_data.get(part) for part in PARTS}
        try:
            self.effects = read_effects(typed, self.usual_name)
        except Refusal as refusal:
            self.add_error(refusal.field, str(refusal))
        return super().clean()

    def main_rows(self) -> list[list[forms.BoundField]]:
        return self._rows(self.MAIN)

    def folded_rows(self) -> list[dict[str, Any]]:
        """A fold is open if it has an error, and its heading says what it holds."""
        folds = []
        for title, names in self.FOLDED.items():
            rows = self._rows(names)
            fields = [field for row in rows for field in row]
            filled = [_in_brief(field) for field in fields if field.value() not in _EMPTY]
            is_open = any(field.errors for field in fields)
            folds.append({"title": title, "rows": rows, "filled": filled, "open": is_open})
        return folds

    def _rows(self, rows: Iterable[str]) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row.split() if name in self.fields] for row in rows]


_EMPTY = (None, "", False, "0", Aim.FOES)


def _in_brief(field: forms.BoundField) -> str:
    if isinstance(field.field, forms.BooleanField):
        return str(field.label)
    labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
    return f"{field.label}: {labels.get(str(field.value()), field.value())}"


class CoveredEffectsForm(EffectsForm):
    """For effects that land now, on targets who may have cover (C5)."""

    cover = hidden_by("Cover")
    concealment = hidden_by("Concealment")
    FOLDED = EffectsForm.FOLDED | {"More": (*EffectsForm.FOLDED["More"], "cover concealment")}

    @property
    def cover_bonus(self) -> int:
        return -attacks.obstruction(self.cleaned_data["cover"], self.cleaned_data["concealment"])
