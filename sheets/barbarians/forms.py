import secrets
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Number, like
from campaigns.models import Member
from rules.barbarian import FOES, GROUPS, Danger, Gear, GearKind, Token, rate
from rules.barbarian.dangers import MAX_RATING
from sheets.forms import fields
from sheets.forms.creation import NewcomerForm
from sheets.models import Barbarian

KINDS = {
    "item": "Item",
    "valuables": "Valuables",
    "weapon 5": "Common Weapon: hits on 5+",
    "weapon 4": "Rare Weapon: hits on 4+",
    "armor": "Armor",
    "shield": "Shield",
    "artifact": "Explosive or magical artifact",
    "mount": "Mount",
}
THREATS = {
    "One foe": {name: f"A {name} foe: {rating}" for name, rating in FOES.items()},
    "A group": {name: f"A {name} group: {rating}" for name, rating in GROUPS.items()},
}


def new_key() -> str:
    return secrets.token_hex(12)


class Name(forms.CharField):
    """Optional words on one line."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(max_length=60, required=False, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Once(Form):
    """Its retry key is made when it is shown, so that a double tap counts as one."""

    key = forms.CharField(widget=forms.HiddenInput, initial=new_key, required=False, max_length=64)


class NewBarbarianForm(Once, NewcomerForm):
    name = like(Barbarian, "name")
    gender = like(Barbarian, "gender")
    looks = like(Barbarian, "looks")
    rows = ("name player", "gender looks")


class BarbarianWhoForm(EditForm):
    name = like(Barbarian, "name")
    gender = like(Barbarian, "gender")
    looks = like(Barbarian, "looks")
    rows = ("name gender", "looks", "player")

    def __init__(self, data: Any, barbarian: Barbarian, me: Member) -> None:
        current = {name: getattr(barbarian, name) for name in ("name", "gender", "looks")}
        super().__init__(data, current | ({"player": barbarian.player_id} if me.is_gm else {}))
        if me.is_gm:
            self.fields["player"] = fields.player(me, "Run by", "The GM")


class ChoiceForm(forms.Form):
    choice = forms.CharField(strip=False, error_messages={"required": "Pick one of the choices."})


class TokenForm(forms.Form):
    token = forms.TypedChoiceField(choices=[(t.value, t.value) for t in Token], coerce=Token)
    value = Number(0, 99)


class DangerForm(Once):
    name = Name(label="What is it?")
    kind = forms.ChoiceField(choices={"combat": "Combat", "peril": "Peril: no Weapon helps"})
    threat = forms.ChoiceField(label="How bad?", choices=THREATS, required=False)
    unusual_power = forms.BooleanField(label="It has an unusual power: add 1", required=False)
    rating = Number(1, MAX_RATING, label="Or type its Danger Rating", required=False)
    rows = ("name", "kind threat", "unusual_power", "rating")

    def suggest(self, query: QueryDict) -> None:
        self.initial["name"] = query.get("name", "")

    @property
    def danger(self) -> Danger:
        data = self.cleaned_data
        combat = data["kind"] == "combat"
        rating = data["rating"] or rate(data["threat"], unusual_power=data["unusual_power"])
        return Danger(data["name"] or ("a foe" if combat else "a peril"), rating, combat)


class GearForm(Once):
    name = Name()
    kind = forms.ChoiceField(choices=KINDS)
    rows = ("name", "kind")

    @property
    def gear(self) -> Gear:
        kind, _, rating = self.cleaned_data["kind"].partition(" ")
        return Gear(GearKind(kind), self.cleaned_data["name"] or kind.title(), int(rating or 0))


class LootForm(GearForm):
    """Loot can cost a Wound, so it says which Reward it was meant for."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
