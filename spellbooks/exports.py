"""How magic is carried in an export."""

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import declare
from sheets.exports import effects
from spellbooks import upgrades
from spellbooks.models import Casting, Ruling, Spellbook
from spellbooks.ways import WAYS

declare(Spellbook, shapes={"slots_used": s.numbers})
# What has been cast is the table's grimoire, and stays with the table.
declare(
    Casting,
    shapes={
        "way": s.one_of(WAYS),
        "words": s.texts,
        "effects": effects,
        "targets": s.list_of(s.id_of("sheets.creature")),
    },
    with_character=False,
)
declare(Ruling, shapes={"effects": effects})

catalogue.upgrades[3].append(upgrades.name_each_castings_way)
