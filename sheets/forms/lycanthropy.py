"""Infecting someone, editing a beast, and what forces a change."""

from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Text, like
from campaigns.models import Member
from rules.lycanthropy import BEASTS
from sheets.actions import lycanthropy
from sheets.forms import fields
from sheets.models import Beast, Curse


class InfectForm(Form):
    beast = forms.ChoiceField()
    infected_at = like(Curse, "infected_at", required=False)
    rows = ("beast infected_at",)

    def __init__(self, data: Any, me: Member, level: int) -> None:
        super().__init__(data)
        own = Beast.objects.filter(campaign=me.campaign_id).order_by("name")
        self.beasts = BEASTS | {str(beast.pk): lycanthropy.as_beast(beast) for beast in own}
        self.fields["beast"].choices = [  # type: ignore[attr-defined]
            (key, f"{beast.name}, {beast.hit_dice} HD") for key, beast in self.beasts.items()
        ]
        self.hint(infected_at=level)


class ShapeForm(EditForm):
    """A beast of the GM's own, or one creature's copy of a beast."""

    name = like(Beast, "name")
    hit_dice = like(Beast, "hit_dice")
    column = like(Beast, "column")
    attack_bonus = like(Beast, "attack_bonus")
    attacks = fields.Attacks()
    move = like(Beast, "move")
    infected_at = like(Curse, "infected_at")
    barred = like(Curse, "barred")
    rows = ("name", "hit_dice column", "ac attack_bonus move", "attacks", "infected_at", "barred")

    def __init__(self, data: Any, me: Member, shape: object) -> None:
        house = me.campaign.house
        current = {n: getattr(shape, n) for n in " ".join(self.rows).split() if hasattr(shape, n)}
        super().__init__(data, current | {"ac": fields.show_ac(current["ac"], house)})
        self.fields["ac"] = fields.armour_class(house)
        self.fields["ac"].required = self.fields["attacks"].required = True


class TriggersForm(EditForm):
    triggers = Text(6, max_length=2000, help_text="One a line.")
