from collections.abc import Collection, Container
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.html import format_html

from campaigns.forms.base import Form
from campaigns.forms.fields import Read, Text, like
from encounters.bestiary import monster_rows
from encounters.bestiary.display import spell_names
from encounters.bestiary.importing.files import MAX_BYTES
from encounters.bestiary.statblocks.spells import read_spells, write_spells
from encounters.models import Monster
from rules.experience import monster_xp
from rules.house_rules import PHASED, HouseRules
from rules.spells import SPELLS, SpellList
from sheets.forms import fields
from sheets.forms.special import SpecialForms
from sheets.models.creature import SAVE_FIELDS

ASSUMED = "Not in the text: assumed."
NOT_LISTED = "Not on the spell list, so you rule on what it does:"
HIDES = "Under this name it hides the classic monster. Rename it to have both."


class PasteForm(Form):
    text = Text(4, label="Stat blocks", max_length=MAX_BYTES, strip=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["text"].widget.attrs["spellcheck"] = "false"
        self.hint(text="Paste one or a whole chapter:\nOgre (AC 5; HD 4+1; #AT 1; D 1-10; ML 10)")


class StatBlockForm(Form):
    """A stat block's figures, with those that are guessed, or not in its text, marked."""

    name = like(Monster, "name")
    hit_dice = fields.hit_dice()
    hp = like(Monster, "hp")
    attack_bonus = like(Monster, "attack_bonus")
    morale = like(Monster, "morale")
    move = like(Monster, "move")
    attacks = fields.Attacks()
    spells = Read(read_spells, label="Spells that it casts", required=False, max_length=10_000)
    caster_level = like(Monster, "caster_level")
    xp = like(Monster, "xp")
    appearing = like(Monster, "appearing", label="Appearing")
    treasure = like(Monster, "treasure")
    special = Text(4, label="Special abilities and notes")
    rows: tuple[str, ...] = (
        "name",
        "hit_dice hp ac attack_bonus morale",
        "attacks",
        " ".join(SAVE_FIELDS),
        "spells",
        "move caster_level",
        "xp appearing treasure",
        "special",
    )

    def __init__(
        self,
        data: Any,
        figures: dict[str, Any],
        *,
        derived: Collection[str] = (),
        house: HouseRules = PHASED,
        spell_list: SpellList = SPELLS,
        prefix: str | None = None,
    ) -> None:
        initial = figures | {"ac": fields.show_ac(figures["ac"], house)}
        initial["spells"] = write_spells(figures["spells"])
        super().__init__(data, initial=initial, prefix=prefix)
        self.fields["ac"] = fields.armour_class(house)
        self.fields |= {name: like(Monster, name) for name in SAVE_FIELDS}
        who = monster_rows.preview_stats({"hit_dice": figures["hit_dice"]})
        saves = dict(zip(SAVE_FIELDS, who.saves.values(), strict=True))
        self.hint(attack_bonus=f"{who.attack_bonus:+}", hp="rolled", **saves)
        self.hint(spells="Sleep, Magic Missile ×2", caster_level=who.level)
        self.hint(xp=f"{monster_xp(who.hit_dice):,}")
        self.special_forms = SpecialForms(data, figures, prefix)
        self.unsure = figures["unsure"]
        self.spell_tags = spell_names(figures["spells"], spell_list)
        if unknown := [spell["name"] for spell in self.spell_tags if not spell["is_known"]]:
            self.fields["spells"].help_text = f"{NOT_LISTED} {', '.join(unknown)}."
        for name in {"name", "hit_dice", "ac", "morale", "attacks"}.intersection(derived):
            self.fields[name].help_text = ASSUMED
            self.fields[name].widget.attrs["class"] = "assumed"
        if "morale" in derived and figures["morale"] != who.morale:
            self.fields["morale"].help_text = "Worked out from the text."
        if "damage" in derived:
            self.fields["attacks"].help_text = "The text gives no damage: d6 is assumed."
            self.fields["attacks"].widget.attrs["class"] = "assumed"

    def shown_rows(self) -> list[list[forms.BoundField]]:
        guessed = {*self.unsure, *(SAVE_FIELDS if "saves" in self.unsure else ())}
        rows = [[self[name] for name in row.split()] for row in self.rows]
        for field in (field for row in rows for field in row if field.name in guessed):
            field.label = format_html("{} {}", field.label, render_to_string("sheets/guess.html"))
        return rows

    def clean_spells(self) -> list[str]:
        return list(self.cleaned_data["spells"] or ())

    def clean(self) -> None:
        special = self.special_forms.read(self.cleaned_data.get("attacks"))
        if special is None:
            self.add_error(None, self.special_forms.problem)
        else:
            # The GM has looked it over, so nothing is a guess any longer.
            self.cleaned_data |= special | {"unsure": []}


class MonsterForm(StatBlockForm):
    source = Text(4, label="Original text")
    fingerprint = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    rows = (*StatBlockForm.rows, "source")

    def __init__(
        self,
        data: Any,
        figures: dict[str, Any],
        *,
        taken: Container[str] = (),
        derived: Collection[str] = (),
    ) -> None:
        super().__init__(data, figures, derived=derived)
        self.taken = taken
        if figures["name"].casefold() in monster_rows.CLASSICS:
            self.fields["name"].help_text = HIDES

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() in self.taken:
            raise forms.ValidationError(f"You already have a “{name}”. Give this one another name.")
        return name
