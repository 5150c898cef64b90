"""Actions that export and move. List a mixin before the admin class that it is added to."""

import io
import zipfile
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns import runner
from campaigns.admin import pages
from campaigns.admin.base import actor_name
from campaigns.exports import catalogue, exporting
from campaigns.exports.characters import move_character
from campaigns.exports.downloads import download, file_name
from campaigns.exports.forms import MoveForm
from campaigns.models import Campaign
from rules.refusal import Refusal


class ExportActions(admin.ModelAdmin[Any]):
    """For campaigns."""

    export_actions: tuple[str, ...] = ("export",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.actions = [*(self.actions or ()), *self.export_actions]

    def exported(self, request: HttpRequest, rows: QuerySet[Any]) -> list[tuple[Any, bytes]]:
        return [(row, exporting.campaign_file(row)) for row in rows]

    # A file holds every secret, so leave to look at the list isn't enough.
    @admin.action(description="Export the selected %(verbose_name_plural)s", permissions=["change"])
    def export(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        found = self.exported(request, rows)
        if len(found) <= 1:
            return download(found[0][1], found[0][0].name) if found else None
        bundle = io.BytesIO()
        with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive:
            for row, file in found:
                archive.writestr(file_name(f"{row.name} {row.pk}", "json"), file)
        return download(bundle.getvalue(), str(self.opts.verbose_name_plural), "zip")


class CharacterActions(ExportActions):
    """For creatures and barbarians."""

    export_actions = ("export", "move")

    def characters(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
        (only,) = (sort.only for sort in catalogue.characters.values() if sort.model is self.model)
        if (found := rows.filter(only)).count() < rows.count():
            self.message_user(request, "Monsters stay with their campaign.", messages.WARNING)
        return found

    def exported(self, request: HttpRequest, rows: QuerySet[Any]) -> list[tuple[Any, bytes]]:
        found = self.characters(request, rows)
        return [(row, exporting.character_file(row, secrets=True)) for row in found]

    @admin.action(description="Move to another campaign", permissions=["change"])
    def move(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        if not (characters := list(self.characters(request, rows))):
            return None
        elsewhere = Campaign.objects.exclude(pk__in={row.campaign_id for row in characters})
        form = MoveForm(pages.confirmation_data(request), elsewhere)
        if form.is_valid():
            to, who = form.cleaned_data["to"], actor_name(request)
            try:
                with transaction.atomic():
                    for row in characters:
                        here, there = (runner.visitor(c, who, gm=True) for c in (row.campaign, to))
                        move_character(row, here, there)
            except Refusal as refusal:
                form.add_error("to", str(refusal))
            else:
                self.message_user(request, f"Moved to {to}: {', '.join(map(str, characters))}.")
                return None
        names = ", ".join(map(str, characters))
        lead = (
            f"Where to, for {names}? The original is archived, and Undo can't reverse a move. "
            "The log, and so a barbarian's saga, stays behind."
        )
        return pages.ask(self, request, "Move to another campaign", lead, form)
