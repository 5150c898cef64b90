from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import capfirst

from campaigns import runner
from campaigns.act import Act
from campaigns.actions import clock, join, members
from campaigns.admin import pages
from campaigns.admin.base import TrackedAdmin
from campaigns.admin.exporting import ExportActions
from campaigns.admin.lists import ReadOnlyInline
from campaigns.admin.namesakes import describe
from campaigns.models import Campaign, Entry, GameRow, Member, User
from campaigns.models.campaign import SWITCHES
from campaigns.web.access import signed_in


class NewGMForm(forms.Form):
    gm = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        label="New GM",
        widget=AutocompleteSelect(Member.field("user"), admin.site),
    )


class MemberInline(ReadOnlyInline):
    model = Member
    fields = ["name", "role", "user"]
    related = ["user"]


@admin.register(Campaign)
class CampaignAdmin(ExportActions, TrackedAdmin):
    list_display = ["name", "gm", "last_played", "sequence", "solo", "archived"]
    list_filter = ["archived", "solo"]
    list_select_related = []
    search_fields = ["name"]
    readonly_fields = ["contents"]
    inlines = [MemberInline]
    actions = ["archive", "restore", "hand_over", "reset_join_link"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        gms = Member.objects.filter(campaign=OuterRef("pk"), role=Member.Role.GM).order_by("pk")
        log = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-pk")
        rows: QuerySet[Any] = (
            super()
            .get_queryset(request)
            .annotate(
                gm_name=Subquery(gms.values("name")[:1]), played=Subquery(log.values("at")[:1])
            )
        )
        return rows

    @admin.display(description="GM", ordering="gm_name")
    def gm(self, campaign: Any) -> Any:
        return campaign.gm_name

    @admin.display(ordering="played")
    def last_played(self, campaign: Any) -> Any:
        return campaign.played

    def contents(self, campaign: Campaign) -> str:
        kinds = [m._meta for m in apps.get_models() if issubclass(m, GameRow | Entry)]
        lists = sorted(
            (capfirst(str(k.verbose_name_plural)), f"admin:{k.app_label}_{k.model_name}_changelist")
            for k in kinds
        )
        links = ((reverse(route), campaign.pk, name) for name, route in lists)
        return format_html_join(" · ", '<a href="{}?campaign={}">{}</a>', links)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["name", "seen"]}), ("House rules", {"fields": SWITCHES})]
        first = ["name", "archived", "contents", "seen"]
        rules = [*SWITCHES, "open_odds", "triggers"]
        rest = [name for name in self.get_fields(request, obj) if name not in first + rules]
        return [
            (None, {"fields": first}),
            ("House rules", {"fields": rules, "classes": ["collapse"]}),
            ("The clock", {"fields": rest, "classes": ["collapse"]}),
        ]

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        if change:
            super().save_model(request, obj, form, change)
        else:
            obj.pk = runner.start_campaign(signed_in(request), obj.name, obj.house).campaign_id

    def write(self, act: Act, row: Campaign, values: dict[str, Any]) -> None:
        rest = dict(values)
        rounds = rest.pop("clock", row.clock) - row.clock
        act.change(row, **rest)
        if rounds > 0 and not row.round:
            clock.pass_time(act, clock.Stretch("Time passes", rounds))
        elif rounds:
            to = replace(row.now, clock=row.clock + rounds)
            clock.move(act, to, round=row.round, phase=row.phase)

    def changed(self, act: Act, row: Campaign, names: Sequence[str]) -> None:
        if "archived" in names:
            act.kind = Entry.Kind.FINAL

    @admin.action(description="Hand to another GM", permissions=["change"])
    def hand_over(self, request: HttpRequest, rows: QuerySet[Campaign]) -> HttpResponse | None:
        form = NewGMForm(pages.confirmation_data(request))
        if not form.is_valid():
            lead = f"Who takes over {', '.join(map(str, rows))}? Its GMs stay on as players."
            return pages.ask(self, request, "Hand to another GM", lead, form)
        gm = form.cleaned_data["gm"]
        self.run_on_each(
            request, rows, lambda act, obj: members.hand_over(act, gm), f"Handed to {describe(gm)}"
        )
        return None

    @admin.action(description="Reset the join link", permissions=["change"])
    def reset_join_link(self, request: HttpRequest, rows: QuerySet[Campaign]) -> None:
        done = "Link reset, and the GM has the new one on the Table page"
        self.run_on_each(request, rows, lambda act, obj: join.reset_join_link(act), done)
