"""The GM's edits of a side or a group."""

from typing import Any

from campaigns.act import Act
from encounters.actions import renaming
from encounters.actions.reordering import reorder
from encounters.models import Side
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from sheets.actions.edits import confirm_figures


def edit_side(act: Act, roster: Roster, side: Side, **edits: Any) -> None:
    if "initiative" in edits:
        edits["initiative"] = _rank(edits["initiative"])
    if act.change(side, **edits):
        rolled = f", initiative {side.initiative[0]}" if side.initiative else ""
        act.say(f"Side edited: {side}{rolled}.", secret=True)
        if roster.fight.running and any(unit.visible for unit in roster.units_of(side)):
            act.show()
        if "initiative" in edits:
            reorder(act, roster)


def edit_group(act: Act, roster: Roster, unit: Unit, edits: dict[str, Any]) -> None:
    """`edits` holds the group's own fields, and figures for everyone in it."""
    figures = dict(edits)
    fields = {"side_id": figures.pop("side", unit.side.pk)}
    if "name" in figures:
        renaming.rename_group(act, roster, unit, figures.pop("name"))
    if "initiative" in figures:
        # A win at rock-paper-scissors was in the old tie, and counts for nothing in a new one.
        dexterity = unit.members[0].score("dexterity")
        fields["initiative"] = _rank(figures.pop("initiative"), dexterity)
    regrouped = act.change(unit.group, **fields)
    refigured = [act.change(who.creature, **figures) for who in unit.members]
    if regrouped or any(refigured):
        what = ", ".join("AC" if n == "ac" else n.replace("_", " ") for n in edits if n != "name")
        act.say(unit.named, f" edited: {what}.", secret=True)
    creatures = [who.creature for who in unit.members]
    confirm_figures(act, creatures, creatures[0].unsure)
    on_a_sheet = any(refigured) and not unit.members[0].creature.is_monster
    if on_a_sheet or (regrouped and roster.fight.running and unit.visible):
        act.show()
    if regrouped and edits.keys() & {"initiative", "side"}:
        reorder(act, roster)


def _rank(initiative: int | None, *tie_breaks: int) -> list[int]:
    return [] if initiative is None else [initiative, *tie_breaks]
