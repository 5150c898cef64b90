"""The shop, selling, and the GM's price list."""

from typing import Any

from django.http import Http404, QueryDict
from django.urls import reverse

from campaigns.act import Act, Stale
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, editor, page, tap
from campaigns.web.fragments import fragment
from rules.gear import sorts
from rules.refusal import Refusal
from sheets import access, price_list
from sheets.actions import trade
from sheets.models import Creature
from sheets.shop import actions, display
from sheets.shop.forms import LOTS, NewWareForm, SaleForm, WareForm, read_basket
from sheets.shop.search import search_meant
from sheets.views.pages import open_sheet


@page()
def shop(me: Member, query: QueryDict, creature_id: int) -> Page:
    """The basket is the query string, so a reload keeps it."""
    who, context = open_sheet(me, creature_id)
    prices = price_list.of(me.campaign)
    try:
        purchases = read_basket(query, prices)
    except Refusal as refusal:
        purchases, context["problem"] = [], str(refusal)
    stock = display.shelves(prices, who.house)
    context |= {
        "edition": stock["edition"],
        "shelves": [
            (name, [(ware, query.get(LOTS + ware["key"], "")) for ware in wares])
            for name, wares in stock["shelves"]
        ],
        "till": display.till(who, purchases, prices),
        "for_sale": display.for_sale(who, prices),
    }
    return Page("shop/shop.html", context)


@fragment()
def meant(me: Member, query: QueryDict) -> Page:
    """A search of the shelves, with its slips put right."""
    stock = display.shelves(price_list.of(me.campaign), me.campaign.house, unsold=me.is_gm)
    return search_meant(query, stock["shelves"])


def _to_the_buyers_sheet(entry: Entry) -> str:
    return reverse("sheet", args=[entry.campaign_id, entry.oldest_used(Creature)])


@tap(then=_to_the_buyers_sheet)
def buy(act: Act, data: QueryDict, creature_id: int) -> None:
    buyer = access.my_creature(act.me, creature_id)
    purchases = read_basket(data, price_list.of(act.campaign))
    if not purchases:
        raise Refusal("The basket is empty. Press + beside what you want.")
    trade.buy(act, buyer, purchases)


@editor()
def sell(me: Member, data: QueryDict | None, item_id: int) -> Editor:
    item = access.my_item(me, item_id)
    form = SaleForm(data, item, price_list.of(me.campaign))

    def save(act: Act) -> None:
        trade.sell(act, item, form.cleaned_data["quantity"], form.cleaned_data["price"])

    return Editor(f"Sell {item}", form, save, "Sell")


@page(gm=True)
def prices(me: Member, query: QueryDict) -> Page:
    stock = display.shelves(price_list.of(me.campaign), me.campaign.house, unsold=True)
    return Page("shop/prices.html", stock)


@editor(gm=True)
def add_ware(me: Member, data: QueryDict | None) -> Editor:
    form = NewWareForm(data, price_list.of(me.campaign))

    def save(act: Act) -> None:
        actions.add_ware(act, form.cleaned_data["thing"], form.cleaned_data["price"])

    return Editor("Add to the price list", form, save, "Add")


@editor(gm=True)
def edit_ware(me: Member, data: QueryDict | None, ware_key: str) -> Editor:
    listed = price_list.of(me.campaign)
    if ware_key not in listed.by_key:
        raise Http404("That isn't on the price list any more.")
    ware, row = listed.by_key[ware_key], actions.own_row(me.campaign, ware_key)
    form = WareForm(data, ware, row, me.campaign)

    def save(act: Act) -> None:
        edits: dict[str, Any] = form.edits()
        if (sort := form.cleaned_data["sort"]) and sort != form.own_sort:
            changed = sorts.change(ware.gear, sort).written
            edits = changed | edits | {"listed_as": ware_key}
        if edits:
            actions.change_ware(act, ware_key, **edits)

    url = reverse("drop-ware", args=[me.campaign_id, ware_key]) if row else ""
    return Editor(ware.gear.name, form, save, remove_url=url, template="shop/ware.html")


@tap(gm=True)
def drop_ware(act: Act, data: QueryDict, ware_key: str) -> None:
    row = actions.own_row(act.campaign, ware_key)
    if row is None:
        raise Stale("That change to the price list has already been taken back.")
    actions.drop_ware(act, row)
