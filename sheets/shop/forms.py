"""A basket, a sale, and a line of the price list."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.forms.base import Form
from campaigns.forms.fields import Number, Read
from campaigns.models import Campaign
from rules import coins
from rules.gear import Gear, read_gear_list, shopping
from rules.gear.money import read_sum, read_value
from rules.gear.shopping import Purchase
from rules.gear.things import MOST, Kind, Purpose
from rules.gear.wares import PriceList, Ware
from rules.house_rules import HouseRules
from rules.refusal import Refusal
from sheets.forms.items import GearForm
from sheets.models import Item, OwnWare

# Each ware's box is named by this and its key, and holds how many lots.
LOTS = "n-"
MOST_LOTS = 999


def read_basket(data: QueryDict, prices: PriceList) -> list[Purchase]:
    purchases = []
    for name in (name for name in data if name.startswith(LOTS) and data[name]):
        ware = prices.by_key.get(name.removeprefix(LOTS))
        if ware is None:
            raise Refusal("Something in the basket has been taken off the price list.")
        try:
            lots = Number(0, MOST_LOTS, required=False).clean(data[name])
        except ValidationError as error:
            raise Refusal(f"{ware.gear.name}: {error.messages[0]}", name) from None
        if lots:
            purchases.append(shopping.from_the_list(ware, lots * ware.gear.quantity))
    return purchases


class SaleForm(Form):
    quantity = Number(1, MOST, label="How many")
    price = Read(read_sum, label="For", required=False)
    rows = ("quantity price",)

    def __init__(self, data: Any, item: Item, prices: PriceList) -> None:
        super().__init__(data, initial={"quantity": item.quantity})
        if item.quantity == 1 and (data is None or data.get("quantity") == "1"):
            self.fields["quantity"].widget = forms.HiddenInput()
        usual = shopping.sale_price(item.gear, item.quantity, prices)
        if usual is None:
            self.fields["price"].help_text = "It has no known price, so type a sum."
            return
        why = "their worth" if item.purpose == Purpose.TREASURE else "half price"
        lot = f" for all {item.quantity:,}" if item.quantity > 1 else ""
        self.hint(price=coins.show_copper(usual) + lot)
        self.fields["price"].help_text = f"Things like this sell for {why}. Or type another sum."


class NewWareForm(Form):
    rows = ("thing", "price")

    def __init__(self, data: Any, prices: PriceList) -> None:
        super().__init__(data)
        self.prices = prices
        example = "As on a sheet: “katana (1d10)”, “10 candles” or “hide armour (AC 13)”."
        self.fields["thing"] = Read(self._one_thing, label="What", help_text=example)
        self.fields["price"] = Read(read_value, help_text="Such as “1 gp 5 sp”. A number is gold.")

    def _one_thing(self, text: str) -> Gear:
        things = read_gear_list(text, self.prices)
        if len(things) != 1 or things[0].kind == Kind.COINS:
            raise Refusal("Name one thing, and put its price in the box below.")
        return things[0]


class WareForm(GearForm):
    def __init__(self, data: Any, ware: Ware, row: OwnWare | None, campaign: Campaign) -> None:
        self.groups = {"main": ("name", "price quantity", "hidden"), "figures": ()}
        price, hidden = (row.price, row.hidden) if row else (ware.price, False)
        stored = ware.gear.written | {"price": price, "hidden": hidden}
        super().__init__(data, stored, ware.gear, campaign)

    def _field(self, name: str, house: HouseRules) -> Any:
        if name == "quantity":
            return Number(1, MOST_LOTS, label="For how many")
        if name == "hidden":
            return forms.BooleanField(label="Hide it: it is not for sale", required=False)
        return super()._field(name, house)
