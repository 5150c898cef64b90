from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.base import TrackedAdmin
from sheets.models import OwnAncestry, OwnClass, OwnTrait


@admin.register(OwnClass, OwnAncestry)
class OwnOriginAdmin(TrackedAdmin):
    list_display = ["name", "key", "hidden", "campaign", "archived"]
    search_fields = ["name", "key"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Sheets hold the key."""
        return [*super().get_readonly_fields(request, obj), *(["key"] if obj else [])]


@admin.register(OwnTrait)
class OwnTraitAdmin(TrackedAdmin):
    list_display = ["name", "kind", "creature", "campaign", "archived"]
    list_select_related = ["campaign", "creature"]
    search_fields = ["name", "creature__name"]
    autocomplete_fields = ["creature"]
