from spellbooks.models.books import Spell, Spellbook, Word, WordList, readable_slots
from spellbooks.models.castings import Casting, Ruling

__all__ = ["Casting", "Ruling", "Spell", "Spellbook", "Word", "WordList", "readable_slots"]
