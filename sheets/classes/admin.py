from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaigns.act import Act
from campaigns.admin.base import TrackedAdmin
from rules import levels
from rules.classes import CLASSES
from rules.refusal import Refusal
from sheets import class_list
from sheets.actions import origins
from sheets.models import Adventurer, OwnAncestry, OwnClass, OwnTrait


@admin.register(Adventurer)
class AdventurerAdmin(TrackedAdmin):
    list_display = ["creature", "character_class", "level", "xp", "campaign", "archived"]
    list_select_related = ["campaign", "creature"]
    search_fields = ["creature__name"]
    autocomplete_fields = ["creature"]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        """A new row has no campaign yet, and so has only the shipped classes."""
        known = class_list.classes(obj.campaign).by_key if obj else CLASSES
        choices = {"": "None yet"} | {key: f"{each.name} ({key})" for key, each in known.items()}
        kwargs["widgets"] = {"character_class": forms.Select(choices=list(choices.items()))}
        return super().get_form(request, obj, *args, **kwargs)

    def write(self, act: Act, row: Adventurer, values: dict[str, Any]) -> None:
        rises = values.get("level", 0) > row.level
        act.change(row, **values)
        if "ancestry" in values and "ancestry_key" not in values:
            origins.set_ancestry(act, row, row.ancestry)
        if rises or "character_class" in values:
            _check_level(act, row)

    def changed(self, act: Act, row: Adventurer, names: Sequence[str]) -> None:
        if not names:
            _check_level(act, row)


def _check_level(act: Act, sheet: Adventurer) -> None:
    if class_ := class_list.classes(act.campaign).by_key.get(sheet.character_class):
        try:
            levels.check_level(class_, sheet.level)
        except Refusal as refusal:
            raise Refusal(f"{refusal} The GM can set that aside, on the sheet.") from None


@admin.register(OwnClass, OwnAncestry)
class OwnOriginAdmin(TrackedAdmin):
    list_display = ["name", "key", "hidden", "campaign", "archived"]
    search_fields = ["name", "key"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Sheets hold the key."""
        return [*super().get_readonly_fields(request, obj), *(["key"] if obj else [])]


@admin.register(OwnTrait)
class OwnTraitAdmin(TrackedAdmin):
    list_display = ["name", "kind", "creature", "campaign", "archived"]
    list_select_related = ["campaign", "creature"]
    search_fields = ["name", "creature__name"]
    autocomplete_fields = ["creature"]
