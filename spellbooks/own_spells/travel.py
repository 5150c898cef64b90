"""A character takes along the campaign's own spells that are in their book or on their gear.

Nothing that is already in the new campaign changes. If it has no spell that is the same, it gains a
hidden copy.
"""

from campaigns.act import Act
from campaigns.exports.catalogue import label
from campaigns.exports.shapes import Tables
from sheets.models import Creature, Item
from spellbooks import spell_list
from spellbooks.models import OwnSpell, Spell, Spellbook
from spellbooks.models.own_spells import written
from spellbooks.own_spells import actions


def used_by(creature: Creature) -> list[OwnSpell]:
    keys = [
        *Spell.objects.filter(creature=creature).values_list("key", flat=True),
        *Item.objects.filter(owner=creature).values_list("spell", flat=True),
    ]
    rows = OwnSpell.everything.filter(campaign=creature.campaign_id, key__in=keys).order_by("pk")
    return [row for row in rows if row.stands]


def settle(act: Act, tables: Tables) -> None:
    """Take the spells out of a file's rows, and point its book and gear at those here."""
    brought = [OwnSpell(**row) for row in tables.pop(label(OwnSpell), {}).values()]
    here = {row.key: _find_or_add(act, row) for row in brought}
    books = tables.get(label(Spellbook), {}).values()
    for column, holders in (
        ("key", tables.get(label(Spell), {}).values()),
        ("key", [slot for book in books for slot in book.get("memorised", ())]),
        ("spell", tables.get(label(Item), {}).values()),
    ):
        for holder in holders:
            if holder.get(column) in here:
                holder[column] = here[holder[column]]


def _find_or_add(act: Act, theirs: OwnSpell) -> str:
    fields = written(spell_list.read(theirs))
    for spell in spell_list.spells(act.campaign).standing:
        if spell.name == theirs.name and written(spell) == fields:
            return spell.key
    row = act.add(OwnSpell, key=actions.free_key(act, theirs.name), hidden=True, **fields)
    act.say(f"{row} is kept as it was at that table, and isn't offered to others.", secret=True)
    return row.key
