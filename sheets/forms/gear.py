from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Number, Read, like
from campaigns.models import Member
from rules.gear import COINS, MOST, read_purchases
from sheets import access
from sheets.actions import inventory
from sheets.forms import fields
from sheets.forms.creating import gear_list
from sheets.models import Item

STASH = "stash"


class GainForm(forms.Form):
    things = gear_list(error_messages={"required": "Name what to add, such as “6 torches”."})


class BuyForm(forms.Form):
    things = Read(read_purchases, max_length=5000, required=False)


class CoinsForm(forms.Form):
    amount = Number(1, MOST)
    coin = forms.ChoiceField(choices=[(coin, coin) for coin in COINS])
    spend = forms.BooleanField(required=False)


class ItemForm(EditForm):
    rows = ("name", "kind", "quantity charges bonus", "damage length ac", "note")

    def __init__(self, data: Any, item: Item, me: Member) -> None:
        house = me.campaign.house
        names = " ".join(self.rows).split()
        current = {name: getattr(item, name) for name in names}
        super().__init__(data, current | {"ac": fields.show_ac(item.ac, house)})
        self.fields |= {name: like(Item, name) for name in names}
        self.fields["ac"] = fields.armour_class(house)


class HandOverForm(Form):
    quantity = Number(1, MOST, label="How many")
    to = forms.ChoiceField(error_messages={"invalid_choice": "They are no longer with the party."})

    def __init__(self, data: Any, item: Item, me: Member) -> None:
        # Arrows and torches are passed round one at a time. Coins and loot go by the heap.
        whole = item.kind == Item.Kind.COINS or (item.owner is not None and item.owner.dead)
        self.held = inventory.total(inventory.heaps_with(item))
        super().__init__(data, initial={"quantity": self.held if whole else 1})
        self.party = {str(c.pk): c for c in access.party(me).filter(dead=False) if c != item.owner}
        self.takers = [(pk, str(creature)) for pk, creature in self.party.items()]
        if item.owner:
            self.takers.append((STASH, "The party's stash"))
        self.fields["to"].choices = self.takers  # type: ignore[attr-defined]
        if self.held == 1:
            self.fields["quantity"].widget = forms.HiddenInput()
