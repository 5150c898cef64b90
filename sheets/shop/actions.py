"""Changing the price list (G1)."""

from typing import Any

from django.utils.text import slugify

from campaigns.act import Act
from campaigns.log.lines import strong
from campaigns.models import Campaign
from rules import coins
from rules.gear import Gear
from rules.gear.wares import SHIPPED, spelling
from sheets import price_list
from sheets.models import OwnWare
from sheets.models.item import LONGEST_KEY


def own_row(campaign: Campaign, key: str) -> OwnWare | None:
    return next(iter(campaign.snapshot.filter(OwnWare, listed_as=key)), None)


def add_ware(act: Act, thing: Gear, price: int) -> None:
    """Adding a name that the list has, such as one that was not for sale, prices that one."""
    prices = price_list.of(act.campaign)
    same = next((ware for ware in prices if spelling(ware.gear.name) == spelling(thing.name)), None)
    if same and same.gear.bonus == thing.bonus:
        change_ware(act, same.key, price=price, quantity=thing.quantity, hidden=False)
        return
    stem = f"own-{slugify(thing.name)}"[: LONGEST_KEY - 5]
    keys = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(prices.by_key) + 2))
    key = next(key for key in keys if key not in prices.by_key)
    _tell(act, act.add(OwnWare, **thing.written | {"listed_as": key, "price": price}))


def change_ware(act: Act, key: str, **fields: Any) -> None:
    row = own_row(act.campaign, key)
    if row is None:
        shipped = SHIPPED.by_key[key]
        _tell(act, act.add(OwnWare, **shipped.gear.written | {"price": shipped.price} | fields))
    elif act.change(row, **fields):
        _tell(act, row)


def drop_ware(act: Act, row: OwnWare) -> None:
    act.remove(row)
    fate = "is as the book has it again" if row.listed_as in SHIPPED.by_key else "is taken off it"
    act.say("The price list: ", strong(str(row)), f" {fate}.")


def _tell(act: Act, row: OwnWare) -> None:
    if row.hidden or row.price is None:
        act.say("The price list: ", strong(str(row)), " is not for sale.")
    else:
        lot = f" for {row.quantity:,}" if row.quantity > 1 else ""
        act.say("The price list: ", strong(str(row)), f", {coins.show_copper(row.price)}{lot}.")
