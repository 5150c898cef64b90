"""The GM's forms for a spell, for another use of one, and for a mishap or a doom."""

from typing import Any

from django import forms

from campaigns.forms.base import EditForm
from campaigns.forms.fields import Text, like
from rules.effects import Aim, Effects, read_effects
from rules.effects.durations import read_duration
from rules.effects.vocabulary import NOTHING, PARTS
from rules.refusal import Refusal
from rules.spells import Misfortune, SpellDefinition, Use
from rules.spells.definitions import check_level
from rules.spells.wording import applied, is_a_time
from sheets.forms.effects import EffectsForm
from spellbooks.models import OwnSpell
from spellbooks.models.own_spells import FIGURES, LONGEST_NAME, written

_EMPTY_BOXES = dict.fromkeys(PARTS) | {
    part: getattr(NOTHING, part).value for part in ("does", "on_a_save", "aimed_at")
}


class NamedEffectsForm(EffectsForm):
    """What isn't typed follows the spell: a condition takes its name, and lasts its duration."""

    name = like(OwnSpell, "name", required=False)
    duration = like(OwnSpell, "duration")

    def clean(self) -> dict[str, Any] | None:
        self.usual_name = self.cleaned_data.get("name") or self.usual_name or "This spell"
        cleaned = super().clean()
        if not self.errors.keys() & set(PARTS):
            duration = self.cleaned_data.get("duration", "")
            self.effects = _timed(self.effects, self.usual_name, duration)
        return cleaned

    def understood(self) -> str:
        """In a line, which is about the first thing that is wrong, if anything is."""
        for name, errors in self.errors.items():
            if name in PARTS:
                return f"{self[name].label}: {errors[0]}"
        return applied(self.effects) or "Nothing is applied: the log just shows its line"


def _timed(effects: Effects, name: str, duration: str) -> Effects:
    if effects.lasts or not is_a_time(duration):
        return effects
    if not effects.does_anything:
        aim = Aim.CASTER if effects.aimed_at == Aim.FOES else effects.aimed_at
        return read_effects(effects.written | {"aimed_at": aim.value, "lasts": duration}, name)
    return read_effects(effects.written | {"lasts": duration}) if effects.condition else effects


def _boxes(effects: Effects, name: str = "", duration: str = "") -> dict[str, Any]:
    """What the form shows. A box that only follows the spell is left empty, to go on following."""
    parts = effects.written
    if is_a_time(duration) and read_duration(effects.lasts) == read_duration(duration):
        del parts["lasts"]
    unnamed = {part: value for part, value in parts.items() if part != "condition"}
    if name and _timed(read_effects(unnamed, name), name, duration) == effects:
        parts = unnamed
    return _EMPTY_BOXES | parts


class OwnEffectsForm(EditForm, NamedEffectsForm):
    """`templates/spellbooks/spell_list/form.html` draws `rows`, and then the effects."""

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            # What this user left alone is as it is now, even if someone else has changed it.
            self.cleaned_data |= self.current | self.edits()
        return super().clean()

    def understood(self) -> str:
        return NamedEffectsForm(self.data if self.is_bound else self.initial).understood()

    def first_rows(self) -> list[list[forms.BoundField]]:
        rows = ([self[name] for name in row.split() if name in self.fields] for row in self.rows)
        return [row for row in rows if row]


class SpellForm(OwnEffectsForm):
    name = like(OwnSpell, "name")
    school = like(OwnSpell, "school", choices=OwnSpell.field("school").choices)
    level = like(OwnSpell, "level")
    range = like(OwnSpell, "range")
    summary = Text(rows=3, label="In a line or two", max_length=500)
    hidden = forms.BooleanField(label="Hide it: players aren't shown or offered it", required=False)
    rows = ("name", "school level", "range duration", "summary", "hidden")

    def __init__(self, data: Any, spell: SpellDefinition, *, is_new: bool = False) -> None:
        current = {name: getattr(spell, name) for name in FIGURES}
        current |= _boxes(spell.uses[0].effects, spell.name, spell.duration)
        if is_new:
            current |= {"name": "", "hidden": False}
        else:
            del current["school"]
        super().__init__(data, current)
        self.spell, self.is_new = spell, is_new
        self.hint(range="60 ft", duration="1d6 turns", condition="its name", lasts="its duration")

    def clean_summary(self) -> str:
        return " ".join(self.cleaned_data["summary"].split())

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        typed = self.cleaned_data
        if typed.get("name") == "":
            self.add_error("name", self.fields["name"].error_messages["required"])
        if "level" in typed:
            try:
                check_level(typed.get("school", self.spell.school), typed["level"])
            except Refusal as refusal:
                self.add_error("level", str(refusal))
        return cleaned

    @property
    def written(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in FIGURES if name in self.fields}
        fields: dict[str, Any] = written(self.spell) | typed | {"effects": self.effects.written}
        for stored, use in zip(fields["other_uses"], self.spell.uses[1:], strict=True):
            stored["name"] = self._name_of(use)[:LONGEST_NAME]
        return fields

    def _name_of(self, use: Use) -> str:
        """Another use follows the spell's name, and a copy shares no name with its original."""
        name, (head, comma, tail) = self.cleaned_data["name"], use.name.partition(", ")
        if use.name.startswith(f"{self.spell.name}, "):
            return use.name.replace(self.spell.name, name, 1)
        if not self.is_new:
            return use.name
        if use.is_reversed:
            return f"{name}, reversed{comma}{tail}"
        return f"{name}, {tail or head}"


class UseForm(OwnEffectsForm):
    name = like(OwnSpell, "name", label="Cast as")
    reversed = forms.BooleanField(label="It is the spell reversed", required=False)
    rows = ("name", "reversed")

    def __init__(self, data: Any, spell: SpellDefinition, use: Use) -> None:
        current = {"name": use.name, "reversed": use.is_reversed}
        super().__init__(data, current | _boxes(use.effects, use.name))
        self.hint(name=f"{spell.name}, on a foe", condition="its name")

    @property
    def written(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in ("name", "reversed")}
        return typed | {"effects": self.effects.written}


class MisfortuneForm(OwnEffectsForm):
    text = Text(rows=3, label="What happens to the caster", max_length=500, required=True)
    rows = ("text",)
    FOLDED = {"What the condition does": EffectsForm.FOLDED["What the condition does"]}

    def __init__(self, data: Any, misfortune: Misfortune, kind: str) -> None:
        super().__init__(data, {"text": misfortune.text} | _boxes(misfortune.effects))
        shown = " ".join((*self.MAIN, *self.FOLDED["What the condition does"], "text seen"))
        self.fields = {name: self.fields[name] for name in shown.split()}
        self.usual_name = kind.title()
        self.hint(condition=self.usual_name)

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())
