from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.act import Act
from campaigns.admin.base import TrackedAdmin
from campaigns.admin.exporting import CharacterActions
from campaigns.admin.forms import TrackedForm
from campaigns.admin.lists import CampaignFilter, ReadOnlyInline
from rules.dying import at_the_gates
from rules.gear import wearing
from rules.health import Health
from rules.monsters import DEFAULT_AC, DEFAULT_MORALE
from sheets.actions import dying, hit_points
from sheets.barbarians import admin as barbarians  # noqa: F401 (registers it)
from sheets.classes import admin as classes  # noqa: F401 (registers them)
from sheets.forms.statistics_admin import StatisticsForm
from sheets.hirelings import admin as hirelings  # noqa: F401 (registers it)
from sheets.models import (
    Adventurer,
    Beast,
    Creature,
    Curse,
    Effect,
    Gates,
    Item,
    Knack,
    Light,
    OwnWare,
    Resisted,
    SpentHaul,
    Wound,
)
from sheets.models.creature import SAVE_FIELDS
from sheets.pictures import admin as portraits  # noqa: F401 (registers it)

FOLLOWS = "Leave it blank to follow the class and level, or the Hit Dice."
DERIVED = {
    "ac": f"Leave it blank to follow armour and Dexterity. A monster or pet then has {DEFAULT_AC}.",
    "morale": f"Leave it blank for {DEFAULT_MORALE}.",
    **dict.fromkeys(("attack_bonus", *SAVE_FIELDS), FOLLOWS),
}


class Sheet(ReadOnlyInline):
    model = Adventurer
    fields = ["character_class", "level", "xp"]
    related = ["creature"]


class GearInline(ReadOnlyInline):
    model = Item
    fields = ["name", "kind", "quantity", "worn"]


class Conditions(ReadOnlyInline):
    model = Effect
    fk_name = "creature"
    fields = ["name", "ends_at"]
    related = ["creature"]


class Knacks(ReadOnlyInline):
    model = Knack
    fields = ["name", "roll", "count"]


class CreatureForm(StatisticsForm, TrackedForm):
    pass


@admin.register(Creature)
class CreatureAdmin(CharacterActions, TrackedAdmin):
    form = CreatureForm
    list_display = ["__str__", "kind", "hp", "max_hp", "player", "campaign", "archived"]
    list_filter = ["kind", "dead", "archived", CampaignFilter]
    list_select_related = ["campaign", "player"]
    search_fields = ["name"]
    autocomplete_fields = ["player", "lent_to"]
    inlines = [Sheet, GearInline, Conditions, Knacks]

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, *args, help_texts=DERIVED, **kwargs)

    def write(self, act: Act, row: Creature, values: dict[str, Any]) -> None:
        rest = dict(values)
        hp, dead = rest.pop("hp", None), rest.pop("dead", None)
        act.change(row, **rest)
        if hp is not None and dead is not None:
            hit_points.set_health(act, row, Health(hp, row.max_hp, dead), struck=True)
        elif hp is not None:
            hit_points.set_hit_points(act, row, hp)
        elif dead is not None:
            hit_points.set_dead(act, row, dead)

    def changed(self, act: Act, row: Creature, names: Sequence[str]) -> None:
        if not names and row.dead:
            act.change(row, died_at=act.campaign.calendar)
        if not names or "kind" in names:
            hit_points.fall_if_down(act, row)
        if "away" in names and not row.away:
            act.change(row, waiting=False)
        elif row.waiting:
            act.change(row, away=True)


class OfACreature(TrackedAdmin):
    list_select_related = ["campaign", "creature"]
    search_fields = ["creature__name"]
    autocomplete_fields = ["creature"]


@admin.register(Effect)
class EffectAdmin(OfACreature):
    list_display = ["name", "creature", "ends_at", "campaign", "archived"]


@admin.register(Wound)
class WoundAdmin(OfACreature):
    list_display = ["creature", "amount", "kind", "clock", "campaign", "archived"]


@admin.register(Resisted)
class ResistedAdmin(OfACreature):
    list_display = ["creature", "threat", "clock", "campaign", "archived"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Item)
class ItemAdmin(TrackedAdmin):
    list_display = ["__str__", "kind", "quantity", "owner", "campaign", "archived"]
    list_select_related = ["campaign", "owner"]
    search_fields = ["name", "owner__name"]
    autocomplete_fields = ["owner"]

    def changed(self, act: Act, row: Item, names: Sequence[str]) -> None:
        handed_over = "owner" in names and "worn" not in names
        if handed_over or row.owner is None or not wearing.can_be_taken_up(row.gear):
            act.change(row, worn=False)


@admin.register(SpentHaul)
class SpentHaulAdmin(TrackedAdmin):
    list_display = ["__str__", "campaign", "archived"]
    search_fields = ["campaign__name"]


@admin.register(OwnWare)
class OwnWareAdmin(TrackedAdmin):
    list_display = ["__str__", "price", "quantity", "hidden", "campaign", "archived"]
    search_fields = ["name"]


@admin.register(Knack)
class KnackAdmin(OfACreature):
    list_display = ["name", "creature", "roll", "count", "campaign", "archived"]


@admin.register(Curse)
class CurseAdmin(OfACreature):
    list_display = ["creature", "name", "stage", "barred", "campaign", "archived"]


@admin.register(Beast)
class BeastAdmin(TrackedAdmin):
    list_display = ["name", "hit_dice", "column", "campaign", "archived"]
    search_fields = ["name"]


@admin.register(Light)
class LightAdmin(TrackedAdmin):
    list_display = ["__str__", "ends_at", "campaign", "archived"]
    list_select_related = ["campaign", "bearer"]
    search_fields = ["kind", "bearer__name"]
    autocomplete_fields = ["bearer"]


@admin.register(Gates)
class GatesAdmin(OfACreature):
    list_display = ["creature", "outcome", "campaign", "archived"]

    def write(self, act: Act, row: Gates, values: dict[str, Any]) -> None:
        rest = dict(values)
        is_open = row.outcome == Gates.Outcome.OPEN and not row.archived
        if is_open and "outcome" in rest and at_the_gates(row.creature.health):
            dying.decide(act, row, rest.pop("outcome"))
        act.change(row, **rest)
