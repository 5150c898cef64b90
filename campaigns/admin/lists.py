"""The campaign filter, and read-only inlines."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.exports.forms import told_apart
from campaigns.models import Campaign


def campaign_asked_for(request: HttpRequest) -> int | None:
    text = request.GET.get("campaign", "")
    return int(text) if text.isdecimal() and len(text) < 18 else None


class CampaignFilter(admin.SimpleListFilter):
    """Offers the tables in play. Solo games, a campaign each, would bury them."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        offered = Q(solo=False, archived=False) | Q(pk=campaign_asked_for(request))
        return told_apart(Campaign.everything.filter(offered))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(campaign=campaign_asked_for(request)) if self.value() else queryset


class ReadOnlyInline(admin.TabularInline[Any, Any]):
    """Read-only. Each row links to its own page, which has the stale check and the runner."""

    related: Sequence[str] = ()
    show_change_link = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request).order_by("pk")
        return rows.select_related(*self.related) if self.related else rows

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyInlinesAdmin(admin.ModelAdmin[Any]):
    """For an admin whose inlines are all `ReadOnlyInline`."""

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        # Django would look each posted row up again, and fail on one archived since.
        return self.inlines if obj and request.method != "POST" else []
