from django.contrib import admin

from adventures.models.exploring import Wanderer
from campaigns.admin.base import TrackedAdmin


@admin.register(Wanderer)
class WandererAdmin(TrackedAdmin):
    list_display = ["__str__", "table", "campaign", "archived"]
    search_fields = ["text", "table"]
    autocomplete_fields = ["speaker", "fight"]
