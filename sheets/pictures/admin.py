from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from sheets.models import Portrait


@admin.register(Portrait)
class PortraitAdmin(admin.ModelAdmin[Portrait]):
    """Only an upload makes one, and undo may need it again, so they are only listed here."""

    list_display = ["__str__", "uploaded_by"]
    list_select_related = ["uploaded_by"]
    search_fields = ["uploaded_by__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Portrait]:
        return Portrait.objects.defer("image", "thumbnail").order_by("-pk")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Portrait | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Portrait | None = None) -> bool:
        return False
