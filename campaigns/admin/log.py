from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.lists import CampaignFilter
from campaigns.log.lines import plain
from campaigns.models import Entry


@admin.register(Entry)
class EntryAdmin(admin.ModelAdmin[Entry]):
    list_display = ["__str__", "by", "kind", "at", "campaign"]
    list_filter = ["kind", CampaignFilter]
    search_fields = ["by", "lines"]
    show_full_result_count = False
    list_select_related = ["campaign"]
    fields = ["campaign", "by", "kind", "at", "round", "phase", "text", "dice", "changes"]

    def text(self, entry: Entry) -> str:
        return "\n".join(map(plain, entry.lines))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return False
