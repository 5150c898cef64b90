from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as StockUserAdmin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from campaigns.accounts import delete_user
from campaigns.actions import join
from campaigns.admin import pages
from campaigns.admin.base import actor_name
from campaigns.admin.lists import ReadOnlyInline, ReadOnlyInlinesAdmin
from campaigns.admin.namesakes import describe
from campaigns.models import Link, Member, User
from rules.refusal import Refusal


class InviteForm(forms.Form):
    name = forms.CharField(max_length=40, help_text="They choose how to sign in themselves.")


class SeatInline(ReadOnlyInline):
    model = Member
    fields = ["name", "role", "campaign"]
    related = ["campaign"]
    verbose_name_plural = "seats"


@admin.register(User)
class UserAdmin(ReadOnlyInlinesAdmin, StockUserAdmin[User]):
    list_display = ["username", "first_name", "runs_games", "is_staff", "last_login"]
    list_filter = ["runs_games", "is_staff", "is_active"]
    fieldsets = [*(StockUserAdmin.fieldsets or ()), ("Wardrum", {"fields": ["runs_games"]})]
    add_fieldsets = [*StockUserAdmin.add_fieldsets, ("Wardrum", {"fields": ["runs_games"]})]
    inlines = [SeatInline]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return (
            super()
            .get_queryset(request)
            .filter(merged_into=None)
            .exclude(username=delete_user.NOBODY)
        )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Nobody can lock themselves out."""
        return ["is_active", "is_staff", "is_superuser"] if obj == request.user else []

    def get_urls(self) -> list[URLPattern]:
        invite = self.admin_site.admin_view(self.invite)
        reset_links = self.admin_site.admin_view(self.reset_links)
        return [
            path("invite/", invite, name="campaigns_user_invite"),
            path("links/<slug:seed>/", reset_links, name="campaigns_user_reset_links"),
            *super().get_urls(),
        ]

    def reset_links(self, request: HttpRequest, seed: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        return pages.show_reset_links(self, request, seed)

    def invite(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        form = InviteForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            lead = "You get a link to send them. With it they can start campaigns of their own."
            return pages.ask(self, request, "Invite a GM", lead, form)
        user = join.new_guest(form.cleaned_data["name"])
        user.runs_games = True
        user.save()
        return pages.make_reset_links(self, request, [user])

    @admin.action(description="Give a way back in", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        return pages.make_reset_links(self, request, users)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Seats would stand in the way, were they not given up first."""
        going = [
            f"{describe(user)}, with their bestiary and shelf of books. "
            "Their characters stay, run by the GM."
            for user in objs
        ]
        return going, {"people": len(going)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        if obj == request.user:
            raise Refusal("You can't delete yourself. Another admin has to.")
        delete_user.delete_account(obj, actor_name(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._or_refuse(super().delete_view, request, *args, **kwargs)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._or_refuse(super().response_action, request, *args, **kwargs)

    def _or_refuse(self, view: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            with transaction.atomic():
                return view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return redirect("admin:campaigns_user_changelist")


@admin.register(Link)
class LinkAdmin(admin.ModelAdmin[Link]):
    """For seeing which links are out, and deleting one."""

    list_display = ["__str__", "expires"]
    list_select_related = ["user"]
    fields = ["user", "expires", "resets_password"]
    readonly_fields = ["user", "expires", "resets_password"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
