from django.contrib import admin
from django.http import HttpRequest

from adventures.models.nights import CampaignNotes, Night
from campaigns.admin.base import TrackedAdmin


@admin.register(CampaignNotes)
class CampaignNotesAdmin(TrackedAdmin):
    list_display = ["__str__", "campaign", "archived"]
    search_fields = ["text"]


@admin.register(Night)
class NightAdmin(TrackedAdmin):
    list_display = ["__str__", "published", "campaign", "archived"]
    search_fields = ["recap"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # A night is a stretch of the log, so only ending one makes one.
