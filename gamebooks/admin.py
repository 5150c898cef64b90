from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.base import TrackedAdmin
from campaigns.admin.lists import CampaignFilter
from gamebooks.models import Book, Edition, Invitation, Playthrough


@admin.register(Edition)
class EditionAdmin(admin.ModelAdmin[Edition]):
    """Games depend on an edition's every word, so one is only made by an upload."""

    list_display = ["title", "digest"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return Edition.objects.defer("source").order_by("-pk")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Edition | None = None) -> bool:
        return False


@admin.register(Book)
class BookAdmin(admin.ModelAdmin[Book]):
    list_display = ["__str__", "owner"]
    search_fields = ["edition__title", "owner__username"]
    autocomplete_fields = ["owner", "edition", "shared_with"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Book]:
        return Book.objects.select_related("owner", "edition").defer("edition__source")


@admin.register(Playthrough)
class PlaythroughAdmin(TrackedAdmin):
    """For looking. A game is begun, moved and closed from its barbarian's page."""

    list_display = ["barbarian", "edition", "passage", "closed", "campaign", "archived"]
    list_filter = ["closed", "archived", CampaignFilter]
    list_select_related = ["campaign", "barbarian", "edition"]
    search_fields = ["barbarian__name", "edition__title"]
    readonly_fields = ["barbarian", "edition", "place", "closed", "archived"]
    actions = []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("edition__source")

    def passage(self, playthrough: Playthrough) -> str:
        return str(playthrough.place["passage"])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    """Deleting one ends its link."""

    list_select_related = ["host"]
    search_fields = ["host__username"]
    autocomplete_fields = ["host"]
