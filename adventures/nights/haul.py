"""What the party came by on a night."""

from collections import Counter
from collections.abc import Iterator

from adventures.nights.events import Event
from rules.coins import COINS
from sheets.models import Item

FINDING = "The party finds "


def haul(standing: list[Event], everything: list[Event]) -> list[str]:
    """Coins first, and each thing as the players know it."""
    touched = {change.pk for event in standing for change in event.changes(Item)}
    items = Item.everything.select_related("owner").in_bulk(touched)
    at_first = _first_quantities(everything)
    counts: Counter[str] = Counter()
    heaps: dict[str, Item] = {}
    for event in standing:
        for item, count in _found(event, items, at_first):
            counts[str(item)] += count
            heaps[str(item)] = item
    names = [*(coin for coin in COINS if coin in counts), *(n for n in counts if n not in COINS)]
    return [heaps[name].amount(counts[name]) for name in names]


def _found(
    event: Event, items: dict[int, Item], at_first: dict[int, int]
) -> Iterator[tuple[Item, int]]:
    changes = [(items[change.pk], change) for change in event.changes(Item)]
    from_a_foe = any(
        item.secret and (change.after.get("archived") or change.rise("quantity") < 0)
        for item, change in changes
    )
    if not event.told or not (event.told.startswith(FINDING) or from_a_foe):
        return
    for item, change in changes:
        count = change.rise("quantity")
        if change.added:
            count += at_first.get(item.pk, item.quantity)
        if count > 0 and not item.secret:
            yield item, count


def _first_quantities(everything: list[Event]) -> dict[int, int]:
    """The log doesn't say how big a new heap is, but does say what it was when it first changed."""
    quantities: dict[int, int] = {}
    for event in everything:
        for change in event.changes(Item):
            if "quantity" in change.before:
                quantities.setdefault(change.pk, change.before["quantity"])
    return quantities
