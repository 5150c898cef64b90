from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from adventures.models.pictures import Picture, PictureFile, Showing
from campaigns.admin.base import TrackedAdmin


@admin.register(Picture)
class PictureAdmin(TrackedAdmin):
    list_display = ["name", "adventure", "is_map", "campaign", "archived"]
    list_select_related = ["campaign", "adventure"]
    search_fields = ["name", "adventure__title"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # Only an upload makes one.


@admin.register(Showing)
class ShowingAdmin(TrackedAdmin):
    list_display = ["gm_label", "is_up", "campaign", "archived"]
    search_fields = ["gm_label", "text"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(PictureFile)
class PictureFileAdmin(admin.ModelAdmin[PictureFile]):
    """Only an upload makes one, and undo may need it again, so they are only listed here."""

    list_display = ["__str__", "size"]
    search_fields = ["digest"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PictureFile]:
        return PictureFile.objects.defer("image", "thumbnail").order_by("-pk")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: PictureFile | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: PictureFile | None = None) -> bool:
        return False
