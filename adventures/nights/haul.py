"""What the party came by on a night."""

import re
from collections import Counter
from collections.abc import Iterator

from adventures.nights.events import Event
from encounters.bestiary.statblocks import plural
from rules.coins import COINS, show_copper
from rules.gear.things import Gear, Kind, Purpose, amount, full_name
from sheets.models import Item

FINDING = "The party finds "
UNCOUNTED = re.compile(
    r"(?:mail|armou?r|leather|water|oil|wine|food|silk|incense|cutlery|silverware|steel|garlic)$"
)


def haul(standing: list[Event], everything: list[Event]) -> list[str]:
    """Coins first, and each thing as the players know it."""
    touched = {change.pk for event in standing for change in event.changes(Item)}
    items = Item.everything.select_related("owner").in_bulk(touched)
    at_first = _first_quantities(everything)
    counts: Counter[tuple[str, int | None]] = Counter()
    heaps: dict[tuple[str, int | None], Item] = {}
    for event in standing:
        for item, count in _found(event, items, at_first):
            counts[str(item), item.value] += count
            heaps[str(item), item.value] = item
    by_worth = {coin: place for place, coin in enumerate(COINS)}
    kinds = sorted(counts, key=lambda kind: by_worth.get(kind[0], len(COINS)))
    return [in_a_sentence(heaps[kind].gear, counts[kind]) for kind in kinds]


def in_a_sentence(thing: Gear, count: int) -> str:
    """Such as "a ruby (500 gp)", "3 potions of healing" or "chain mail +1"."""
    if thing.kind == Kind.COINS:
        return amount(thing, count)
    name = full_name(thing)
    if not re.search(r"['’]s |^(?:The )|^\w+ [A-Z]", name):
        name = name[0].lower() + name[1:]
    noun = re.split(r" of | with | ?[(,]| [-+]\d", name)[0]
    rest, is_plural = name[len(noun) :], re.search(r"[^su]s$", noun)
    if noun.endswith("jewellery"):
        noun, rest = "piece", f" of {name}"
    is_stuff = UNCOUNTED.search(noun)
    if count > 1:
        words = (
            f"{count:,} × {noun}"
            if is_stuff
            else f"{count:,} {noun if is_plural else plural(noun)}"
        )
    elif is_plural or is_stuff or name[0].isupper():
        words = noun
    else:
        words = f"{'an' if re.match('[aeio]|u(?!ni)', noun) else 'a'} {noun}"
    if thing.value and thing.purpose == Purpose.TREASURE:
        rest += f" ({show_copper(thing.value)}{' each' if count > 1 else ''})"
    return words + rest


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
