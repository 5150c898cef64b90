from functools import partial
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div
from django import forms
from django.urls import reverse

from campaigns.forms.base import Form
from campaigns.forms.fields import Read, like
from campaigns.models import Member
from rules.abilities import ABILITIES
from rules.treasure.rolling import read_things
from sheets import class_list, price_list
from sheets.forms import fields, origins
from sheets.models import Adventurer, Creature


def gear_list(**kwargs: Any) -> Read:
    example = "sword, chain mail, shield, 6 torches, 30 gp"
    widget = forms.Textarea({"rows": 2, "placeholder": example, "data-gear": True})
    return Read(read_things, widget=widget, max_length=5000, **kwargs)


class NewcomerForm(Form):
    """The GM says who runs the newcomer. A player runs their own."""

    name = like(Creature, "name")

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data)
        self.me = me
        if me.is_gm:
            self.fields["player"] = fields.player(me, "Run by", "The GM")
        if isinstance(gear := self.fields.get("gear"), Read):
            gear.read = partial(read_things, prices=price_list.of(me.campaign))

    @property
    def helper(self) -> FormHelper:
        """A list of gear comes last, and under it what is understood of it."""
        helper = super().helper
        if "gear" in self.fields:
            url = reverse("preview-gear", args=[self.me.campaign_id])
            helper.layout.append(Div(css_class="understood", data_url=url, data_more="&plain=1"))
        return helper

    @property
    def player(self) -> Member | None:
        return self.cleaned_data["player"] if self.me.is_gm else self.me


class TypeInForm(NewcomerForm):
    level = like(Adventurer, "level", required=False, initial=1)
    hp = fields.hit_points()
    xp = like(Adventurer, "xp", required=False)
    gear = gear_list(required=False, help_text="Weapons and armour fill in their own figures.")

    rows = (
        "name player",
        "ancestry character_class level",
        " ".join(ABILITIES),
        "hp ac xp",
        "gear",
    )
    SHEET = ("ancestry", "character_class", "level", "xp", *ABILITIES)

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data, me)
        offered = class_list.offered_classes(me.campaign)
        self.fields["character_class"] = origins.one_of(offered, "Class")
        if me.campaign.ancestry == "apart":
            self.fields["ancestry"] = origins.ancestry_box()
        self.fields |= {name: like(Adventurer, name, required=False) for name in ABILITIES}
        self.fields["ac"] = fields.armour_class(me.campaign.house)
        self.hint(**dict.fromkeys(ABILITIES, 10), hp="roll it", ac="by gear", xp="by level")

    @property
    def sheet(self) -> dict[str, Any]:
        return {n: self.cleaned_data[n] for n in self.SHEET if self.cleaned_data.get(n) is not None}
