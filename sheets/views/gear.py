"""Gear and coins. Routes without a creature are the stash's."""

from collections.abc import Sequence

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, editor, tap
from campaigns.web.fragments import fragment
from rules.gear import shopping
from rules.gear.reading import Reading
from rules.refusal import Refusal
from rules.treasure.rolling import things_of
from sheets import access, price_list
from sheets.actions import equipment, inventory, trade
from sheets.display import gear_preview, magic_items
from sheets.forms.gear import PLACE, CoinsForm, HandOverForm, read_things
from sheets.forms.items import ItemForm
from sheets.models import Creature


def _owner(me: Member, creature_id: int | None) -> Creature | None:
    return None if creature_id is None else access.my_creature(me, creature_id)


@fragment()
def preview(me: Member, query: QueryDict) -> Page:
    """What is understood of a list, while it is typed."""
    try:
        readings, spells = read_things(me, query), price_list.spells(me.campaign)
        context = gear_preview.of(readings, me.campaign.house, spells)
    except Refusal as refusal:
        context = {"problem": str(refusal)}
    return Page("sheets/gear_preview.html", context | {"query": query})


@tap()
def gain(act: Act, data: QueryDict, creature_id: int | None = None) -> None:
    owner, readings = _owner(act.me, creature_id), read_things(act.me, data)
    if not readings:
        verb = "buy" if "buy" in data else "add"
        raise Refusal(f"Name what to {verb}, such as “sword, 6 torches”.", "things")
    known = [read for read in readings if isinstance(read, Reading)]
    is_secret = act.me.is_gm and "unidentified" in data
    if "buy" in data and is_secret:
        raise Refusal("What is bought is known. Add it as unidentified, and then spend its price.")
    if "buy" in data and known != readings:
        raise Refusal("What is left to dice can't be bought. Write how many, or Add it.", "things")
    if "buy" in data:
        purchases = [shopping.purchase(read) for read in known]
        trade.buy(act, owner, purchases, _doubts(known, buying=True))
        return
    rolled, each = inventory.roll(act, things_of(readings)), inventory.as_typed(act, owner)
    if is_secret:
        inventory.gain_unidentified(act, owner, rolled.things, each)
    else:
        inventory.gain(act, owner, rolled.things, _doubts(known, buying=False), each)
    inventory.show_working(act, rolled, secret=is_secret or bool(owner and owner.is_monster))


def _doubts(readings: Sequence[Reading], *, buying: bool) -> list[str]:
    """What is bought without a count comes by the lot, so there is no doubt of how many."""
    unsure = [read for read in readings if read.doubt and not (buying and read.is_uncounted)]
    return [f"{read.gear.name}: {read.doubt}" for read in unsure]


@editor()
def coins(me: Member, data: QueryDict | None, creature_id: int | None = None) -> Editor:
    owner, form = _owner(me, creature_id), CoinsForm(data)

    def save(act: Act) -> None:
        change = inventory.gain_coins if "gain" in form.data else inventory.spend
        rolled = inventory.roll(act, form.cleaned_data["amount"])
        change(act, owner, {heap.name: heap.quantity for heap in rolled.things})
        inventory.show_working(act, rolled, secret=bool(owner and owner.is_monster))

    return Editor("Coins", form, save, "Spend", template="sheets/coins.html")


@tap()
def wear(act: Act, data: QueryDict, item_id: int) -> None:
    equipment.wear(act, access.my_item(act.me, item_id), data.get("worn") == "yes")


@tap()
def drop(act: Act, data: QueryDict, item_id: int) -> None:
    inventory.drop(act, access.my_item(act.me, item_id))


@editor()
def edit(me: Member, data: QueryDict | None, item_id: int) -> Editor:
    item = access.my_item(me, item_id)
    form = ItemForm(data, item, me)

    def save(act: Act) -> None:
        equipment.edit(act, item, **form.edits())
        if form.cleaned_data["sort"]:
            equipment.change_sort(act, item, form.cleaned_data["sort"])
        if me.is_gm and "identify" in form.data:
            equipment.identify(act, item)

    return Editor(
        str(item),
        form,
        save,
        remove_url=reverse("drop-item", args=[me.campaign_id, item_id]),
        template="sheets/item.html",
        context={
            "ids": {"campaign": me.campaign_id, "item": item_id},
            "is_there": item.quantity > 0,
            "has_secrets": me.is_gm and (item.is_unidentified or bool(item.gm_note)),
            "may_identify": me.is_gm and item.is_unidentified,
            "uses": magic_items.buttons(me, item),
        },
    )


@editor()
def hand_over(me: Member, data: QueryDict | None, item_id: int) -> Editor:
    item = access.my_item(me, item_id, looting=True)
    form = HandOverForm(data, item, me)

    def save(act: Act) -> None:
        to, quantity, place = (form.cleaned_data[name] for name in ("to", "quantity", "place"))
        if to == PLACE:
            inventory.hand_over(act, item, item.owner, quantity, place)
        else:
            inventory.hand_over(act, item, form.party.get(to), quantity)

    return Editor(f"Hand over {item}", form, save, template="sheets/hand_over.html")
