"""The GM's forms for a class and an ancestry."""

from typing import Any, ClassVar

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Fieldset, Layout
from django import forms
from django.db import models

from campaigns.forms.base import EditForm
from campaigns.forms.fields import Text, like
from campaigns.models import Campaign
from rules.classes.reading import Fields, read_kit
from rules.gear.shopping import read_purchases
from rules.kits import kit_choices
from rules.refusal import Refusal
from sheets import class_list, price_list
from sheets.forms import fields
from sheets.icons import ICONS, PEOPLE
from sheets.models import OwnAncestry, OwnClass
from sheets.models.own_class import LONGEST_TEXT, OwnOrigin

TRAITS = (
    "languages",
    "dark_sight missile_bonus ac_against_large",
    "immunities",
    "shoots_on_the_move",
    "traits",
)


class OriginForm(EditForm):
    model: ClassVar[type[OwnOrigin]]
    # By heading, the fields that share each row.
    sections: ClassVar[dict[str, tuple[str, ...]]]

    def __init__(self, data: Any, written: Fields, campaign: Campaign) -> None:
        super().__init__(data, dict(written))
        self.fields |= {name: self._field(name, written[name]) for name in written}

    def _field(self, name: str, value: Any) -> forms.Field:
        column = self.model.field(name)
        if isinstance(column, models.TextField):
            field: forms.Field = Text(
                rows=min(max(value.count("\n") + 2, 3), 12),
                label=like(self.model, name).label,
                help_text=column.help_text,
                required=not column.blank,
                max_length=LONGEST_TEXT,
            )
        elif name == "hit_die":
            field = fields.DieSides(2, 20, label="Hit die")
        else:
            field = like(self.model, name)
        if not isinstance(column, models.IntegerField):
            field.validators = list(column.validators)
        return field

    @property
    def written(self) -> Fields:
        return {name: self.cleaned_data[name] for name in self.model.blank}

    @property
    def helper(self) -> FormHelper:
        helper = super().helper
        helper.layout = Layout(
            *(
                Fieldset(heading, *(Div(*row.split(), css_class="fields") for row in rows))
                for heading, rows in self.sections.items()
            )
        )
        return helper


class AncestryForm(OriginForm):
    model = OwnAncestry
    sections = {"What it is": ("name reroll", "summary", "rolls"), "Traits": TRAITS}


class ClassForm(OriginForm):
    model = OwnClass
    sections = {
        "What it is": (
            "name icon",
            "summary",
            "prime_requisites minimums",
            "casting ancestry",
            "cleaves turns_undead",
            "backstabs keeps_back",
        ),
        "Levels": ("hit_die flat_hit_points", "experience", "attack_and_saves"),
        "Traits and rolls": (*TRAITS, "rolls"),
        "Gear": ("kit",),
    }

    def __init__(self, data: Any, written: Fields, campaign: Campaign) -> None:
        super().__init__(data, written, campaign)
        self.prices = price_list.of(campaign)
        known = class_list.ancestries(campaign)
        ancestries = {
            key: each.name
            for key, each in known.by_key.items()
            if each in known.offered or key == written["ancestry"]
        }
        self.fields["ancestry"] = forms.ChoiceField(
            label="Ancestry",
            choices={"": "Any"} | ancestries,
            required=False,
            help_text="Its traits come with the class.",
        )
        icons = {
            key: icon.label
            for key, icon in sorted(ICONS.items())
            if icon.group == PEOPLE or key == written["icon"]
        }
        self.fields["icon"] = forms.ChoiceField(choices={"": "None"} | icons, required=False)

    def clean_kit(self) -> str:
        """What it already named may have left the price list, and is then just passed over."""
        text: str = self.cleaned_data["kit"]
        known = set(kit_choices(read_kit(self.current["kit"])))
        for choice in kit_choices(read_kit(text)):
            try:
                if choice not in known:
                    read_purchases(choice, self.prices)
            except Refusal:
                raise forms.ValidationError(
                    f"“{choice[:40]}” isn't on the price list. Put it there, or write a price "
                    "after it, as in “flute 3 gp”."
                ) from None
        return text


FORMS: dict[type[OwnOrigin], type[OriginForm]] = {OwnClass: ClassForm, OwnAncestry: AncestryForm}
