from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.act import Act
from campaigns.admin.base import TrackedAdmin
from campaigns.admin.forms import NUMBER_BOXES
from campaigns.admin.lists import CampaignFilter, ReadOnlyInline
from encounters.actions import initiative, outcome, rounds
from encounters.models import Combatant, Deed, Duel, DueSave, Fight, Group, Monster, Side
from encounters.models.monster import Draft
from encounters.state.roster import Roster
from sheets.forms.statistics_admin import StatisticsForm


class PartOfAFight(TrackedAdmin):
    # The way from a row to its fight, for those whose archiving takes creatures off the tracker.
    fight_at = ""

    def write(self, act: Act, row: Any, values: dict[str, Any]) -> None:
        if not (self.fight_at and values.get("archived")):
            act.change(row, **values)
            return
        before = Roster(attrgetter(self.fight_at)(row), act.campaign)
        act.change(row, **values)
        staying = before.again().everyone
        gone = [who for pk, who in before.everyone.items() if pk not in staying]
        outcome.record_fates(act, before, gone)

    def changed(self, act: Act, row: Any, names: Sequence[str]) -> None:
        """Leave the clock, and everyone's initiative, as the tracker would have."""
        if roster := Roster.running(act.campaign):
            initiative.roll_missing(act, roster)
            rounds.keep_time(act, roster)
        else:
            rounds.leave_the_clock(act)


class Sides(ReadOnlyInline):
    model = Side
    fields = ["name", "is_party", "surprised"]


class Groups(ReadOnlyInline):
    model = Group
    fields = ["name", "morale_tested"]


class Combatants(ReadOnlyInline):
    model = Combatant
    fields = ["creature", "turns_lost"]
    related = ["creature"]


@admin.register(Fight)
class FightAdmin(PartOfAFight):
    list_display = ["name", "state", "round", "campaign", "archived"]
    list_filter = ["state", "archived", CampaignFilter]
    search_fields = ["name"]
    readonly_fields = ["state", "sequence", "round"]
    inlines = [Sides]


@admin.register(Side)
class SideAdmin(PartOfAFight):
    fight_at = "fight"
    list_display = ["name", "fight", "initiative", "campaign", "archived"]
    list_select_related = ["campaign", "fight"]
    search_fields = ["name", "fight__name"]
    inlines = [Groups]
    autocomplete_fields = ["fight"]


@admin.register(Group)
class GroupAdmin(PartOfAFight):
    fight_at = "side.fight"
    list_display = ["name", "side", "campaign", "archived"]
    list_select_related = ["campaign", "side"]
    search_fields = ["name"]
    autocomplete_fields = ["side"]
    inlines = [Combatants]


@admin.register(Combatant)
class CombatantAdmin(PartOfAFight):
    fight_at = "group.side.fight"
    list_display = ["creature", "group", "campaign", "archived"]
    list_select_related = ["campaign", "creature", "group"]
    search_fields = ["creature__name"]
    autocomplete_fields = ["group", "creature"]


@admin.register(Deed)
class DeedAdmin(TrackedAdmin):
    list_display = ["title", "kind", "round", "fight", "campaign", "archived"]
    list_select_related = ["campaign", "fight"]
    search_fields = ["title", "fight__name"]
    autocomplete_fields = ["fight"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(DueSave)
class DueSaveAdmin(TrackedAdmin):
    list_display = ["name", "source", "round", "fight", "campaign", "archived"]
    list_select_related = ["campaign", "fight", "source"]
    search_fields = ["name", "fight__name"]
    autocomplete_fields = ["fight", "source"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Duel)
class DuelAdmin(TrackedAdmin):
    list_display = ["__str__", "state", "campaign", "archived"]
    list_select_related = ["campaign", "counter", "casting"]
    search_fields = ["counter__name", "casting__name"]
    autocomplete_fields = ["fight", "casting", "counter", "blast"]


@admin.register(Monster)
class MonsterAdmin(admin.ModelAdmin[Monster]):
    form = StatisticsForm
    formfield_overrides = NUMBER_BOXES
    list_display = ["name", "hit_dice", "ac", "attacks", "owner"]
    list_select_related = ["owner"]
    search_fields = ["name"]
    autocomplete_fields = ["owner"]

    def save_model(self, request: HttpRequest, obj: Monster, form: Any, change: bool) -> None:
        obj.spells = obj.spells or []  # An emptied box is null.
        obj.leave_its_import()
        super().save_model(request, obj, form, change)


@admin.register(Draft)
class DraftAdmin(admin.ModelAdmin[Draft]):
    list_display = ["name", "state", "file", "owner"]
    list_select_related = ["owner"]
    search_fields = ["name", "file"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Draft | None = None) -> bool:
        return False  # Its owner corrects it, in the preview.
