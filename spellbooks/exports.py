"""How magic is carried in an export."""

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import declare
from rules.memorising import State
from rules.spell_slots import HIGHEST_SPELL
from sheets.exports import effects
from spellbooks import upgrades
from spellbooks.models import Casting, Ruling, Spell, Spellbook
from spellbooks.own_spells import exports as own_spells  # noqa: F401 (declares them)
from spellbooks.ways import WAYS

slot = s.record(
    {
        "key": s.text,
        "level": s.between(1, HIGHEST_SPELL),
        "is_reversed": s.flag,
        "state": s.one_of(tuple(State)),
    }
)
declare(Spellbook, shapes={"slots_used": s.numbers, "memorised": s.list_of(slot)})
declare(Spell, shapes={"way": s.one_of(WAYS), "effects": effects})
# What has been cast is the table's grimoire, and stays with the table.
declare(
    Casting,
    shapes={
        "way": s.one_of(WAYS),
        "words": s.texts,
        "faces": s.list_of(s.between(1, 6)),
        "effects": effects,
        "targets": s.list_of(s.id_of("sheets.creature")),
    },
    with_character=False,
)
declare(Ruling, shapes={"effects": effects})

catalogue.upgrades[3] += [upgrades.name_each_castings_way, upgrades.store_what_names_did]
