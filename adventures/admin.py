from django.contrib import admin

from adventures.exploring import admin as exploring  # noqa: F401 (registers them)
from adventures.models import Adventure, RandomTable, Room, RoomFight
from adventures.models.room_fight import RoomFoe
from adventures.nights import admin as nights  # noqa: F401 (registers them)
from adventures.pictures import admin as pictures  # noqa: F401 (registers them)
from adventures.treasure import admin as treasure  # noqa: F401 (registers them)
from campaigns.admin.base import TrackedAdmin


@admin.register(Adventure)
class AdventureAdmin(TrackedAdmin):
    list_display = ["title", "in_play", "campaign", "archived"]
    search_fields = ["title"]


@admin.register(Room)
class RoomAdmin(TrackedAdmin):
    list_display = ["__str__", "adventure", "visited", "campaign", "archived"]
    list_select_related = ["campaign", "adventure"]
    search_fields = ["key", "title", "adventure__title"]
    autocomplete_fields = ["adventure"]


@admin.register(RandomTable)
class RandomTableAdmin(TrackedAdmin):
    list_display = ["title", "dice", "adventure", "campaign", "archived"]
    list_select_related = ["campaign", "adventure"]
    search_fields = ["title", "adventure__title"]
    autocomplete_fields = ["adventure"]


@admin.register(RoomFight)
class RoomFightAdmin(TrackedAdmin):
    list_display = ["fight", "room", "campaign", "archived"]
    list_select_related = ["campaign", "room", "fight"]
    search_fields = ["fight__name", "room__title"]
    autocomplete_fields = ["room", "fight"]


@admin.register(RoomFoe)
class RoomFoeAdmin(TrackedAdmin):
    list_display = ["name", "creature", "band", "campaign", "archived"]
    list_select_related = ["campaign", "creature"]
    search_fields = ["name", "room_fight__room__title"]
    autocomplete_fields = ["room_fight", "creature"]
