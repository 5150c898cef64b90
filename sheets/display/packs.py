"""What pages are told of gear and coins."""

from rules import armour, gear, healing
from rules.house_rules import HouseRules
from sheets.actions import light
from sheets.actions.inventory import coin_heaps, total
from sheets.models import Item


def pack(items: list[Item], house: HouseRules) -> dict[str, object]:
    """Someone's gear and coins, or the stash's."""
    heaps = coin_heaps(items)
    # A heap with a note is listed as well as counted, or the note couldn't be read.
    counted = {heap.pk for each in heaps.values() for heap in each if not heap.note}
    order = Item.Kind.values[1:] + Item.Kind.values[:1]
    things = sorted((i for i in items if i.pk not in counted), key=lambda i: order.index(i.kind))
    return {
        "things": [_thing(item, house) for item in things],
        "coins": [
            {"name": coin, "id": each[0].pk if each else None, "amount": f"{total(each):,}"}
            for coin, each in heaps.items()
        ],
    }


def _thing(item: Item, house: HouseRules) -> dict[str, object]:
    suit = item.kind == Item.Kind.ARMOUR and item.ac is not None
    ac = f"AC {armour.show((item.ac or 0) + item.bonus, house)}" if suit else ""
    left = item.quantity if item.charges is None else item.charges
    runs_out = item.charges is not None or item.quantity > 1 or gear.is_used_up(item.name)
    return {
        "id": item.pk,
        "name": str(item),
        "quantity": item.quantity,
        "charges": item.charges,
        "details": " · ".join(filter(None, [item.damage, ac, item.note])),
        "wearable": item.kind in Item.WORN and item.owner_id is not None,
        "worn": item.worn,
        "lights": bool(item.quantity and light.kind_of(item)),
        "usable": runs_out and left > 0 and not light.kind_of(item),
        "heals": healing.heals(item.name),
    }
