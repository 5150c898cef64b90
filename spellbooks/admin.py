from django.contrib import admin

from campaigns.admin.base import TrackedAdmin
from sheets.admin import OfACreature
from spellbooks.models import Casting, Ruling, Spell, Spellbook, Word, WordList
from spellbooks.own_spells import admin as own_spells  # noqa: F401 (registers them)


@admin.register(Spellbook)
class SpellbookAdmin(OfACreature):
    list_display = ["creature", "level", "slots", "memorised_today", "campaign", "archived"]


@admin.register(Word)
class WordAdmin(OfACreature):
    list_display = ["text", "creature", "memorised", "crossed_off", "campaign", "archived"]


@admin.register(Spell)
class SpellAdmin(OfACreature):
    list_display = ["name", "level", "creature", "campaign", "archived"]


@admin.register(Casting)
class CastingAdmin(OfACreature):
    list_display = ["name", "words", "state", "creature", "campaign", "archived"]


@admin.register(Ruling)
class RulingAdmin(TrackedAdmin):
    list_display = ["combination", "text", "campaign", "archived"]
    search_fields = ["combination", "text"]


@admin.register(WordList)
class WordListAdmin(TrackedAdmin):
    list_display = ["__str__", "campaign", "archived"]
    search_fields = ["text"]
