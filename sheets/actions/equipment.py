"""Changing one piece of gear: wearing it, editing it, and learning what it is."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, gm_only, strong
from rules import carried_weapons
from rules.gear import Gear, secrets, sorts, wearing
from rules.gear.things import Kind
from rules.refusal import Refusal
from rules.weapons import Swing, Weapon
from sheets import price_list
from sheets.actions import heaps, inventory
from sheets.models import Item
from sheets.stats import Stats


def wear(act: Act, item: Item, worn: bool) -> None:
    inventory.check_at_hand(item)
    if not wearing.can_be_taken_up(item.gear) or item.owner is None:
        raise Refusal(f"{item} isn't being carried as something to wear.")
    is_clothing = item.kind in (Kind.ARMOUR, Kind.SHIELD, Kind.CHARM)
    if worn and heaps.take_up(act, item):
        heaps.say(act, item.owner, " puts on " if is_clothing else " readies ", _named(item), ".")
    elif not worn and act.change(item, worn=False):
        verb = " takes off " if is_clothing else " puts away "
        heaps.say(act, item.owner, verb, _named(item), ".")


def take_in_hand(act: Act, who: Stats, weapon: Weapon) -> None:
    """A two-handed weapon gives up the shield until another is used (G2)."""
    if not weapon.item or not wearing.must_choose_a_grip(who.carried):
        return
    item = next((each for each in who.carried if each.pk == weapon.item), None)
    if item and item.kind in (Kind.MELEE, Kind.MISSILE) and item != wearing.in_hand(who.carried):
        heaps.take_up(act, item)


def spend_ammunition(act: Act, who: Stats, swings: Iterable[Swing]) -> None:
    """Crossed off where a sheet lists it. Running out is told, and stops nobody."""
    spent = Counter(swing.spends for swing in swings)
    for item in (each for each in who.items if each.pk in spent):
        act.change(item, quantity=max(0, item.quantity - spent[item.pk]))
        if item.quantity <= carried_weapons.FEW_LEFT:
            heaps.say(act, who.creature, ", ", strong(f"{item}: {item.quantity or 'none'} left."))


def edit(act: Act, item: Item, **fields: Any) -> None:
    hidden = {name: fields.pop(name) for name in heaps.SECRETS if name in fields}
    if "quantity" in fields and fields["quantity"] != item.quantity:
        # Writing in more of a heap finds no more treasure (E8).
        fields |= heaps.stored(item.unshared.among(fields["quantity"]))
    if act.change(item, **fields):
        heaps.say(act, item.owner, " has ", strong(item.amount(item.quantity)), " (edited).")
    if act.change(item, **hidden):
        act.say("The truth of ", _named(item), " is edited.", secret=True)


def change_sort(act: Act, item: Item, sort: str) -> None:
    if _become(act, item, sorts.change(item.gear, sort, price_list.of(act.campaign))):
        label = sorts.LABELS[sort].lower()
        heaps.say(act, item.owner, " has ", _named(item), f", now listed as {label}.")


def identify(act: Act, item: Item) -> None:
    if not item.is_unidentified:
        raise Stale(f"There is nothing more to learn of {item}.")
    looked_like = str(item)
    _become(act, item, secrets.reveal(item.gear, item.truth, price_list.of(act.campaign)))
    act.change(item, gm_name="", gm_bonus=None, gm_value=None)
    # Players read what it is on the sheet. Their log would keep it even if this were undone.
    found = gm_only(": ", inventory.listed([item.gear]))
    heaps.say(act, item.owner, f"'s {looked_like} is identified", found, ".")


def _become(act: Act, item: Item, thing: Gear) -> bool:
    is_another_sort = sorts.sort_of(thing) != sorts.sort_of(item.gear)
    changed = act.change(item, **thing.written)
    if is_another_sort:
        act.change(item, worn=False)
        heaps.put_on_the_best(act, item.owner, [item])
    return changed


def _named(item: Item) -> Part:
    return strong(str(item))
