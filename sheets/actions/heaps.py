"""Where gear is kept, in heaps of like things. These write rows, and their callers tell the log."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaigns.act import Act
from campaigns.log.lines import Part
from rules.coins import COINS
from rules.gear import wearing
from rules.gear.things import FIELDS, MOST
from rules.gear.wares import spelling
from rules.refusal import Refusal
from rules.treasure.haul import NONE, Unshared
from sheets.models import Creature, Item

SECRETS = ("gm_name", "gm_bonus", "gm_value", "gm_note")
# Two items of one name that agree on these are one heap.
LIKENESS = (*(name for name in FIELDS if name not in ("name", "quantity")), *SECRETS, "place")
MOST_ITEMS = 500


def held_by(act: Act, owner: Creature | None) -> list[Item]:
    """An owner of None is the party's stash."""
    return list(act.campaign.snapshot.filter(Item, owner=owner.pk if owner else None))


def carried_by(act: Act, owner: Creature | None) -> list[Item]:
    return [item for item in held_by(act, owner) if not item.place]


def add(
    act: Act, owner: Creature | None, fields: dict[str, Any], unshared: Unshared = NONE
) -> list[Item]:
    """Things with charges each have a row, and so a count, of their own."""
    if fields["charges"] is None or fields["quantity"] < 2:
        return [_add_to_a_heap(act, owner, fields, unshared)]
    if fields["quantity"] > MOST_ITEMS:
        raise _too_many(owner)
    return [_add_to_a_heap(act, owner, fields | {"quantity": 1}) for _ in range(fields["quantity"])]


def _add_to_a_heap(
    act: Act, owner: Creature | None, fields: dict[str, Any], unshared: Unshared = NONE
) -> Item:
    new, held = Item(**fields), held_by(act, owner)
    heap = next((item for item in held if _are_alike(item, new)), None)
    if new.quantity + (heap.quantity if heap else 0) > MOST:
        raise Refusal(f"One heap holds {MOST:,} at most.")
    if heap:
        act.change(heap, quantity=heap.quantity + new.quantity, **stored(heap.unshared + unshared))
        return heap
    if len(held) >= MOST_ITEMS:
        raise _too_many(owner)
    return act.add(Item, owner=owner, **fields, **stored(unshared))


def stored(unshared: Unshared) -> dict[str, int]:
    return {"xp_due": unshared.found, "xp_in_doubt": unshared.in_doubt}


def _are_alike(item: Item, new: Item) -> bool:
    if new.charges is not None or any(getattr(item, n) != getattr(new, n) for n in LIKENESS):
        return False
    return item.name == new.name or spelling(item.name) == spelling(new.name) != ""


def _too_many(owner: Creature | None) -> Refusal:
    return Refusal(f"{owner or 'The stash'} can't hold more than {MOST_ITEMS} kinds of thing.")


def fields_of(item: Item) -> dict[str, Any]:
    return item.gear.written | {name: getattr(item, name) for name in (*SECRETS, "place")}


def spend(act: Act, heap: Item, quantity: int) -> Unshared:
    """The haul is the last of a heap to be spent. Returns how much of it went all the same."""
    before, left = heap.unshared, heap.quantity - quantity
    act.change(heap, quantity=left, **stored(before.among(left)))
    return before - heap.unshared


def take(act: Act, item: Item, quantity: int) -> None:
    """The haul is the first to be taken. If that was being worn, the next best is put on."""
    if quantity < item.quantity:
        still_unshared = item.unshared - item.unshared.among(quantity)
        act.change(item, quantity=item.quantity - quantity, **stored(still_unshared))
        return
    act.remove(item)
    if item.worn:
        left = [each for each in carried_by(act, item.owner) if each.pk != item.pk]
        if spare := wearing.in_its_place(item.gear, left):
            take_up(act, spare)


def move(act: Act, item: Item, to: Creature | None, quantity: int, place: str = "") -> list[Item]:
    fields = fields_of(item) | {"quantity": quantity, "place": place}
    arrived = add(act, to, fields, item.unshared.among(quantity))
    take(act, item, quantity)
    return arrived


def take_up(act: Act, item: Item) -> bool:
    """Wear, wield or choose it, in place of any other. Returns whether that is a change."""
    others = wearing.rivals(item, carried_by(act, item.owner))
    changed = [act.change(other, worn=False) for other in others]
    return act.change(item, worn=True) or any(changed)


def put_on_the_best(act: Act, owner: Creature | None, new: Sequence[Item]) -> list[Item]:
    """Of what has just come (G2). Returns what was put on."""
    if owner is None or owner.kind == Creature.Kind.PET:
        return []
    chosen = wearing.to_put_on([item for item in new if not item.place], carried_by(act, owner))
    return [item for item in chosen if take_up(act, item)]


def coins_among(items: Sequence[Item]) -> dict[str, list[Item]]:
    """By coin. A purse has a second heap of one when, say, giving the first away was undone."""
    money = [item for item in items if item.kind == Item.Kind.COINS and not item.place]
    return {coin: [item for item in money if item.name == coin] for coin in COINS}


def along_with(item: Item) -> list[Item]:
    """The item, and if it is money, its owner's other heaps of that coin in the same place."""
    if item.kind != Item.Kind.COINS:
        return [item]
    same = {name: getattr(item, name) for name in ("campaign_id", "owner", "name", "kind", "place")}
    return [item, *Item.objects.filter(**same).exclude(pk=item.pk).order_by("pk")]


def total(heaps: Sequence[Item]) -> int:
    return sum(heap.quantity for heap in heaps)


def draw(heaps: Sequence[Item], count: int) -> Iterator[tuple[Item, int]]:
    """How many to take from each heap, emptying each before the next."""
    for heap in heaps:
        if taken := min(count, heap.quantity):
            count -= taken
            yield heap, taken


def whose(owner: Creature | None) -> Part:
    return owner.named if owner else "The stash"


def say(act: Act, owner: Creature | None, *parts: Part) -> None:
    """What a monster carries is told only to the GM."""
    act.say(whose(owner), *parts, secret=owner is not None and owner.is_monster)
