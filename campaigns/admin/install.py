from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.backups import folder
from campaigns.backups.saving import save
from campaigns.middleware.repeated_forms import repeatable
from campaigns.models import Install
from campaigns.system import private_files
from campaigns.web.access import signed_in


@repeatable
@require_POST
def download_backup(request: HttpRequest) -> HttpResponseBase:
    if not signed_in(request).is_superuser:
        raise PermissionDenied("A backup holds everyone's secrets, so it is for the owner only.")
    try:
        # Windows can't remove an open file; the daily backup sweeps up after it.
        with private_files.scratch_folder(folder.path()) as scratch:
            file = scratch / f"wardrum-{timezone.now():%Y-%m-%d}.sqlite3"
            save(file)
            folder.note_backup()
            return FileResponse(file.open("rb"), as_attachment=True)
    except folder.FAILURES as error:
        messages.error(request, f"The backup failed: {error}")
        return redirect("admin:campaigns_install_changelist")


@admin.register(Install)
class InstallAdmin(admin.ModelAdmin[Install]):
    list_display = ["__str__", "phones_let_in"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # The one row is made when phones are first let in.

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(download_backup)
        return [path("backup/", view, name="download-backup"), *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        backups = {
            "title": "Install and backups",
            "last_backup": folder.last_backup(),
            "backup_folder": folder.path(),
        }
        return super().changelist_view(request, backups | (extra_context or {}))
