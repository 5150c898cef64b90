from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.base import TrackedAdmin
from spellbooks.models import OwnMisfortune, OwnSpell


@admin.register(OwnSpell)
class OwnSpellAdmin(TrackedAdmin):
    list_display = ["name", "school", "level", "key", "hidden", "campaign", "archived"]
    search_fields = ["name", "key"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Books and scrolls hold the key."""
        return [*super().get_readonly_fields(request, obj), *(["key"] if obj else [])]


@admin.register(OwnMisfortune)
class OwnMisfortuneAdmin(TrackedAdmin):
    list_display = ["__str__", "text", "campaign", "archived"]
    search_fields = ["text"]
