from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.act import Act
from campaigns.actions import members
from campaigns.admin import pages
from campaigns.admin.base import TrackedAdmin
from campaigns.admin.lists import CampaignFilter
from campaigns.models import Entry, Member, Reclaim, User
from campaigns.web.access import signed_in
from rules.refusal import Refusal


class MergeForm(forms.Form):
    def __init__(self, data: Any, seats: QuerySet[Member]) -> None:
        super().__init__(data)
        self.fields["kept"] = forms.ModelChoiceField(
            seats, label="Seat to keep", widget=forms.RadioSelect
        )


@admin.register(Member)
class MemberAdmin(TrackedAdmin):
    list_display = ["name", "role", "user", "campaign", "archived"]
    list_filter = ["role", "archived", CampaignFilter]
    list_select_related = ["campaign", "user"]
    search_fields = ["name", "user__username", "campaign__name"]
    autocomplete_fields = ["user"]
    actions = ["archive", "restore", "make_reset_links", "merge"]

    def changed(self, act: Act, row: Member, names: Sequence[str]) -> None:
        # Who may come in is not for a GM's Undo button to change.
        act.kind = Entry.Kind.FINAL
        if "archived" in names and row.archived:
            members.pass_on(act, row, None)
        if "role" in names:
            members.equalise_revisions(act)
        if names:
            members.keep_a_gm(act)

    def has_sign_in_permission(self, request: HttpRequest) -> bool:
        return signed_in(request).has_perm("campaigns.change_user")

    @admin.action(description="Give a way back in", permissions=["sign_in"])
    def make_reset_links(self, request: HttpRequest, rows: QuerySet[Member]) -> HttpResponse:
        return pages.make_reset_links(
            self, request, User.objects.filter(pk__in=rows.values("user"))
        )

    @admin.action(description="Merge duplicate guests", permissions=["change"])
    def merge(self, request: HttpRequest, rows: QuerySet[Member]) -> HttpResponse | None:
        rows = rows.filter(archived=False)
        if rows.count() < 2:
            self.message_user(request, "Tick two or more unarchived seats.", messages.ERROR)
            return None
        form = MergeForm(pages.confirmation_data(request), rows)
        if form.is_valid():
            kept = form.cleaned_data["kept"]
            others = rows.exclude(pk=kept.pk)
            try:
                self.run(request, kept, lambda act: members.merge(act, kept, list(others)))
            except Refusal as refusal:
                form.add_error("kept", str(refusal))
            else:
                self.message_user(request, f"Merged into {kept}.")
                return None
        lead = "Keep the seat that they use now. It takes the characters of the others, which go."
        return pages.ask(self, request, "Merge duplicate guests", lead, form)


@admin.register(Reclaim)
class ReclaimAdmin(TrackedAdmin):
    list_display = ["member", "code", "campaign", "archived"]
    list_select_related = ["campaign", "member"]
    search_fields = ["member__name"]
    autocomplete_fields = ["member", "user"]
