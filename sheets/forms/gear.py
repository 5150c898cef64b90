"""Adding gear, paying, and handing things over."""

from dataclasses import replace
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.fields import Number, Read, like
from campaigns.models import Member
from rules.gear import sorts
from rules.gear.reading import Reading
from rules.gear.things import MOST, Kind
from rules.refusal import Refusal
from rules.treasure import rolling
from rules.treasure.rolling import ToRoll
from sheets import access, price_list
from sheets.actions import heaps
from sheets.models import Item

LONGEST_LIST = 5000
STASH, PLACE = "stash", "place"
SORT_OF = "sort of "


def read_things(me: Member, data: Any) -> list[Reading | ToRoll]:
    """What is in the box, each as the sort that was picked for it in the preview."""
    text, prices = data.get("things", ""), price_list.of(me.campaign)
    if len(text) > LONGEST_LIST:
        raise Refusal(f"A list holds {LONGEST_LIST:,} letters at most.", "things")
    try:
        readings = rolling.read(text, prices)
    except Refusal as refusal:
        raise Refusal(str(refusal), "things") from None

    def as_picked(read: Reading | ToRoll) -> Reading | ToRoll:
        if isinstance(read, ToRoll):
            return read
        sort = data.get(SORT_OF + read.text)
        if read.gear.kind == Kind.COINS or sort not in sorts.LABELS:
            return read
        gear = sorts.change(read.gear, sort, prices)
        return read if gear is read.gear else replace(read, gear=gear, doubt="", as_listed=False)

    return [as_picked(read) for read in readings]


class CoinsForm(Form):
    amount = Read(
        rolling.read_money,
        label="How much",
        help_text="Such as “3 gp 5 sp” or “2d6 x 10 gp”. A number is gold.",
    )

    def clean_amount(self) -> Any:
        if not self.cleaned_data["amount"]:
            raise forms.ValidationError("That is no money at all.")
        return self.cleaned_data["amount"]


class HandOverForm(Form):
    quantity = Number(1, MOST, label="How many")
    to = forms.ChoiceField(error_messages={"invalid_choice": "They are no longer with the party."})
    place = like(Item, "place", label="Or leave it at")

    def __init__(self, data: Any, item: Item, me: Member) -> None:
        owner = item.owner
        # Arrows and torches are passed round one at a time. Coins and loot go by the heap.
        whole = item.kind == Kind.COINS or item.place or (owner and (owner.dead or owner.carries))
        self.held = heaps.total(heaps.along_with(item))
        super().__init__(data, initial={"quantity": self.held if whole else 1})
        self.party = {str(c.pk): c for c in access.party(me).filter(dead=False) if c != owner}
        self.takers = [(pk, str(creature)) for pk, creature in self.party.items()]
        if owner and item.place:
            self.party[str(owner.pk)] = owner
            self.takers.insert(0, (str(owner.pk), "Carry it again"))
        if owner:
            self.takers.append((STASH, "The party's stash"))
        self.may_leave = owner is not None and not item.place and access.runs(me, owner)
        choices = [*self.takers, (PLACE, "")] if self.may_leave else self.takers
        self.fields["to"].choices = choices  # type: ignore[attr-defined]
        if self.may_leave:
            last_left = Item.objects.filter(owner=owner).exclude(place="").order_by("pk").last()
            self.initial["place"] = last_left.place if last_left else "the inn"
        if self.held == 1:
            self.fields["quantity"].widget = forms.HiddenInput()

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("to") == PLACE and not data.get("place") and "place" not in self.errors:
            self.add_error("place", "Say where it is left, such as “the inn”.")
