from django.contrib import admin

from campaigns.admin.base import TrackedAdmin
from campaigns.admin.exporting import CharacterActions
from campaigns.admin.lists import CampaignFilter
from rules.barbarian import describe
from sheets.models import Barbarian


@admin.register(Barbarian)
class BarbarianAdmin(CharacterActions, TrackedAdmin):
    list_display = ["name", "might", "luck", "experience", "player", "campaign", "archived"]
    list_filter = ["archived", "campaign__solo", CampaignFilter]
    list_select_related = ["campaign", "player"]
    search_fields = ["name"]
    autocomplete_fields = ["player"]
    readonly_fields = ["carries"]

    def carries(self, barbarian: Barbarian) -> str:
        return ", ".join(map(describe, barbarian.play_state.barbarian.gear))
