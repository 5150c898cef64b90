"""A character takes their class and ancestry to another campaign, and plays there as before.

Nothing that is already in that campaign changes. If it has nothing that plays the same, it gains a
hidden copy.
"""

from collections.abc import Iterator

from campaigns.act import Act
from campaigns.exports.catalogue import label
from campaigns.exports.shapes import Tables
from campaigns.models import GameRow
from rules.classes.definitions import Origin
from rules.classes.reading import Fields
from sheets import class_list
from sheets.actions import origins
from sheets.classes import actions
from sheets.models import Adventurer, Creature, OwnAncestry, OwnClass
from sheets.models.own_class import OwnOrigin


def used_by(creature: Creature) -> Iterator[GameRow]:
    for sheet in Adventurer.objects.filter(creature=creature):
        class_ = class_list.classes(sheet.campaign).by_key.get(sheet.character_class)
        ancestry = class_list.ancestry_key(sheet.ancestry_key, sheet.ancestry)
        yield from _own(creature, OwnClass, [sheet.character_class])
        yield from _own(creature, OwnAncestry, [ancestry, class_.ancestry if class_ else ""])


def _own(creature: Creature, model: type[OwnOrigin], keys: list[str]) -> list[OwnOrigin]:
    rows = model.everything.filter(campaign=creature.campaign_id, key__in=keys).order_by("pk")
    return [row for row in rows if row.stands]


def settle(act: Act, tables: Tables) -> None:
    """Take the classes and ancestries out of a file's rows, and point its sheet at those here."""
    classes, ancestries = _brought(tables, OwnClass), _brought(tables, OwnAncestry)

    def ancestry_here(key: str) -> str:
        return _find_or_add(act, OwnAncestry, key, ancestries[key]) if key else ""

    for sheet in tables.get(label(Adventurer), {}).values():
        theirs = class_list.ancestry_key(sheet.get("ancestry_key", ""), sheet.get("ancestry", ""))
        sheet["ancestry_key"] = ancestry_here(theirs)
        if key := sheet.get("character_class"):
            fields = {**classes[key], "ancestry": ancestry_here(classes[key]["ancestry"])}
            sheet["character_class"] = _find_or_add(act, OwnClass, key, fields)


def _brought(tables: Tables, model: type[OwnOrigin]) -> dict[str, Fields]:
    rows = [model(**row) for row in tables.pop(label(model), {}).values()]
    return {**model.shipped, **{row.key: row.written for row in rows}}


def _find_or_add(act: Act, model: type[OwnOrigin], key: str, fields: Fields) -> str:
    theirs = class_list.read(model, key, fields)
    listing: class_list.Listing[Origin] = class_list.listing(act.campaign, model)
    for each in sorted(listing.listed, key=lambda each: each.key != key):
        if (each.key == key or each.name == theirs.name) and each.plays_like(theirs):
            origins.rely_on(act, model, each.key)
            return each.key
    row = act.add(model, key=actions.free_key(act, model, theirs.name), hidden=True, **fields)
    kind = model._meta.verbose_name
    act.say(f"The {row} {kind} is kept as it was at that table, and isn't offered to others.")
    return row.key
