from django.contrib import admin

from adventures.models.treasure import TakenHoard, TakenLoot
from campaigns.admin.base import TrackedAdmin


@admin.register(TakenHoard)
class TakenHoardAdmin(TrackedAdmin):
    list_display = ["__str__", "room", "campaign", "archived"]
    list_select_related = ["campaign", "room"]
    search_fields = ["got", "room__title"]
    autocomplete_fields = ["room"]


@admin.register(TakenLoot)
class TakenLootAdmin(TrackedAdmin):
    list_display = ["__str__", "fight", "part", "campaign", "archived"]
    list_select_related = ["campaign", "fight"]
    search_fields = ["got", "fight__name"]
    autocomplete_fields = ["fight"]
