from spellbooks.models.books import Spell, Spellbook, Word, WordList, readable_slots
from spellbooks.models.castings import Casting, Ruling
from spellbooks.models.own_spells import OwnMisfortune, OwnSpell

__all__ = [
    "Casting",
    "OwnMisfortune",
    "OwnSpell",
    "Ruling",
    "Spell",
    "Spellbook",
    "Word",
    "WordList",
    "readable_slots",
]
