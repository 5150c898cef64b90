from typing import Any

from django import forms

from campaigns.forms.fields import Read, like
from campaigns.models import Member
from rules.refusal import Refusal
from sheets.forms import fields
from sheets.forms.creating import NewcomerForm, gear_list
from sheets.models import Creature

MOST_HIRED = 30
LONGEST_NAME = like(Creature, "name").max_length


def _names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not 1 <= len(names) <= MOST_HIRED or any(len(name) > LONGEST_NAME for name in names):
        raise Refusal(
            f"Give up to {MOST_HIRED} names, of {LONGEST_NAME} letters at most, parted by commas."
        )
    return names


class HireForm(NewcomerForm):
    name = Read(_names, max_length=2000, help_text="Or several: “Wat, Tom, Col”.")
    kind = forms.ChoiceField(choices=[("hireling", "Hireling"), ("pet", "Pet")])
    hit_dice = fields.hit_dice(initial="1", help_text="NH for a normal human.")
    hp = fields.hit_points()
    morale = like(Creature, "morale")
    attacks = fields.TypedAttacks()
    gear = gear_list(required=False, help_text="Each of them gets this.")

    rows = ("name kind", "player", "hit_dice hp", "ac morale", "attacks", "gear")

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data, me)
        self.fields["ac"] = fields.armour_class(me.campaign.house)
        self.hint(
            hp="roll it",
            ac="by gear",
            morale=7,
            attacks="by gear",
            gear="spear, leather, 6 torches",
        )
