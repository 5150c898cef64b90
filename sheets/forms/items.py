"""The figures of one thing, whether it is carried or on sale."""

from typing import Any

from django import forms

from campaigns.forms.fields import Read, like
from campaigns.models import Campaign, Member
from rules import coins
from rules.gear import Gear, sorts
from rules.gear.money import read_value
from rules.gear.things import Kind
from rules.house_rules import HouseRules
from sheets import price_list
from sheets.forms import fields
from sheets.forms.magic_items import MagicForm
from sheets.models import Item

# Rows of the form, by sort.
FIGURES: dict[str, tuple[str, ...]] = {
    Kind.MELEE: ("damage length hands", "foe foe_bonus", "ranges slow"),
    Kind.MISSILE: ("damage shoots hands", "foe foe_bonus", "ranges slow"),
    Kind.ARMOUR: ("ac",),
    Kind.SHIELD: ("hands",),
    Kind.CHARM: ("adds_to_saves",),
}
HELP = {
    (Kind.MELEE, "ranges"): "If it can be thrown: 10/20/30.",
    (Kind.SHIELD, "hands"): "With 0, it counts even beside a two-handed weapon.",
}
IN_COPPER = ("value", "gm_value", "price")


class GearForm(MagicForm):
    """It has the fields of its `groups`, each of which is some rows. `sort` is a row of buttons."""

    groups: dict[str, tuple[str, ...]]

    def __init__(self, data: Any, stored: dict[str, Any], thing: Gear, campaign: Campaign) -> None:
        house = campaign.house
        self.own_sort = sorts.sort_of(thing)
        burden = {"weight": "weight", "slots": "slots"}.get(house.load, "")
        self.groups = self.groups | {
            "figures": (*FIGURES.get(self.own_sort, ()), *self.groups["figures"], burden)
        }
        names = [name for rows in self.groups.values() for row in rows for name in row.split()]
        shown = {name: _shown(name, stored[name], house) for name in names}
        super().__init__(data, shown, thing, price_list.spells(campaign))
        self.fields |= {name: self._field(name, house) for name in names}
        self.fields["sort"] = forms.ChoiceField(choices=sorts.LABELS, required=False)
        self.hint(weight="a sundry", slots="a stack")

    def _field(self, name: str, house: HouseRules) -> Any:
        if name == "ac":
            return fields.armour_class(house)
        if name in IN_COPPER:
            label = {"value": "Value of one", "gm_value": "True value"}.get(name, "Price")
            return Read(read_value, label=label, required=False)
        field = like(Item, name)
        field.validators += Item.field(name).validators if name == "damage" else []
        field.help_text = HELP.get((self.own_sort, name), "")  # type: ignore[arg-type]
        return field

    @property
    def laid_out(self) -> dict[str, dict[str, Any]]:
        """Each group's rows of fields, and whether one of them needs attention."""
        groups = {}
        for group, rows in self.groups.items():
            bound = [[self[name] for name in row.split()] for row in rows if row]
            has_errors = any(field.errors for row in bound for field in row)
            groups[group] = {"rows": bound, "has_errors": has_errors}
        return groups

    @property
    def sorts(self) -> list[list[tuple[str, str]]]:
        """The usual ones and its own, and then the rest."""
        first = dict.fromkeys([*sorts.USUAL, self.own_sort])
        rest = [each for each in sorts.LABELS.items() if each[0] not in first]
        return [[(sort, sorts.LABELS[sort]) for sort in first if sort in sorts.LABELS], rest]


def _shown(name: str, value: Any, house: HouseRules) -> Any:
    if name == "ac":
        return fields.show_ac(value, house)
    if name in IN_COPPER:
        return "" if value is None else coins.show_copper(value)
    return value


class ItemForm(GearForm):
    def __init__(self, data: Any, item: Item, me: Member) -> None:
        self.groups = {"main": ("name", "quantity charges bonus", "note"), "figures": ("value",)}
        if me.is_gm:
            self.groups["secrets"] = ("gm_name", "gm_bonus gm_value", "gm_note")
        super().__init__(data, vars(item), item.gear, me.campaign)
        self.hint(gm_name="wand of fear (7 charges)")
