"""Gear and coins. Routes without a creature are the stash's."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, clean, editor, tap
from campaigns.web.fragments import fragment
from rules.gear import Gear
from rules.healing import heals
from rules.refusal import Refusal
from sheets import access
from sheets.actions import inventory
from sheets.forms.gear import BuyForm, CoinsForm, GainForm, HandOverForm, ItemForm
from sheets.models import Creature
from sheets.views import healing


def _owner(me: Member, creature_id: int | None) -> Creature | None:
    return None if creature_id is None else access.my_creature(me, creature_id)


@tap()
def gain(act: Act, data: QueryDict, creature_id: int | None = None) -> None:
    owner = _owner(act.me, creature_id)
    if "buy" in data:
        return _buy(act, owner, data)
    things = clean(GainForm(data))["things"]
    if not things:
        raise Refusal("Name what to add, such as “6 torches”.", "things")
    return inventory.gain(act, owner, things)


def _buy(act: Act, owner: Creature | None, data: QueryDict) -> None:
    things, bill = clean(BuyForm(data))["things"] or ([], {})
    if not things:
        raise Refusal("Name what to buy and its price, such as “6 torches 1 gp”.", "things")
    inventory.buy(act, owner, things, bill)


@tap()
def coins(act: Act, data: QueryDict, creature_id: int | None = None) -> None:
    owner = _owner(act.me, creature_id)
    form = clean(CoinsForm(data))
    if form["spend"]:
        inventory.spend_coins(act, owner, form["coin"], form["amount"])
    else:
        inventory.gain(act, owner, [Gear(form["coin"], "coins", form["amount"])])


@tap()
def use(act: Act, data: QueryDict, item_id: int) -> None:
    item = access.my_item(act.me, item_id)
    inventory.use(act, item)
    if heals(item.name):
        healing.take_effect(act, data, item.owner)


@fragment()
def dose(me: Member, query: QueryDict, item_id: int) -> Page:
    """Before a potion of healing is used: for whom, and how much."""
    item = access.my_item(me, item_id)
    url = reverse("use-item", args=[me.campaign_id, item_id])
    context: dict[str, object] = {"title": str(item), "url": url, "verb": "Use it"}
    context |= {"healing": healing.offer(me, item.owner, item.name, own_first=True)}
    return Page("sheets/healing.html", context)


@tap()
def wear(act: Act, data: QueryDict, item_id: int) -> None:
    inventory.wear(act, access.my_item(act.me, item_id), data.get("worn") == "yes")


@tap()
def drop(act: Act, data: QueryDict, item_id: int) -> None:
    inventory.drop(act, access.my_item(act.me, item_id))


@editor()
def edit(me: Member, data: QueryDict | None, item_id: int) -> Editor:
    item = access.my_item(me, item_id)
    form = ItemForm(data, item, me)
    return Editor(
        str(item),
        form,
        lambda act: inventory.edit(act, item, **form.edits()),
        remove_url=reverse("drop-item", args=[me.campaign_id, item_id]),
    )


@editor()
def hand_over(me: Member, data: QueryDict | None, item_id: int) -> Editor:
    item = access.my_item(me, item_id, looting=True)
    form = HandOverForm(data, item, me)

    def save(act: Act) -> None:
        taker = form.party.get(form.cleaned_data["to"])
        inventory.hand_over(act, item, taker, form.cleaned_data["quantity"])

    return Editor(f"Hand over {item}", form, save, template="sheets/hand_over.html")
