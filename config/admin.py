"""The admin site. Its index leads with what a host comes for, rather than with the alphabet."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest
from django.shortcuts import redirect

SECTIONS = {
    "campaigns": "Campaigns and people",
    "sheets": "Sheets",
    "encounters": "Fights and bestiaries",
    "adventures": "Adventures and game nights",
    "spellbooks": "Magic",
    "gamebooks": "Gamebooks",
    "auth": "Permissions",
    "axes": "Failed sign-ins",
}
LEADING = {
    *("Campaign", "Member", "User", "Creature", "Fight", "Monster"),
    *("Adventure", "Spellbook", "Book"),
}
RENAMED = {("auth", "Group"): "Permission groups", ("encounters", "Group"): "Groups in fights"}


class AdminConfig(apps.AdminConfig):
    default_site = "config.admin.AdminSite"


class AdminSite(admin.AdminSite):
    site_header = site_title = "Wardrum admin"
    index_title = "Everything on this Wardrum"

    # This module is read before any model is loaded, so its views are imported late.

    def autocomplete_view(self, request: HttpRequest) -> Any:
        from campaigns.admin.namesakes import Suggestions

        return Suggestions.as_view(admin_site=self)(request)

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from campaigns.views.switch_user import sign_out

        return sign_out(request)

    @login_not_required
    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if request.user.is_authenticated and request.user.is_guest and not request.user.is_staff:
            return redirect("sign-in")  # It warns a guest, who would be signed out for good.
        return super().login(request, extra_context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        found = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        for label, app in found.items():
            app["name"] = SECTIONS.get(label, app["name"])
            app["models"].sort(key=lambda model: model["object_name"] not in LEADING)
            for model in app["models"]:
                model["name"] = RENAMED.get((label, model["object_name"]), model["name"])
        return [found[label] for label in {**SECTIONS, **found} if label in found]
