"""How fights are carried in an export, and where their ids are."""

import re
from dataclasses import fields
from typing import Any

from django.urls import reverse

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import declare
from campaigns.models import Campaign, Member
from encounters import upgrades
from encounters.display import gm_tracker, now_list
from encounters.models import Combatant, Deed, DueSave, Fight, Group, Side
from encounters.state.roster import Roster
from rules.attacks import RANGES
from rules.combat.declarations import DeclaredAction, Intent
from rules.combat.now_line import KINDS
from rules.grappling import MANOEUVRES
from rules.sequences import SEQUENCES
from sheets import validators
from sheets.exports import checked_by

CREATURE = "sheets.creature"
WHO = s.id_of(CREATURE)
# As `rules.weapons.key_of` writes it.
CARRIED_WEAPON = re.compile(r"((?:[a-z]{1,12}:)?item):(\d{1,12})")


def compared_id(label: str) -> s.Shape:
    """A line's ids only tell it from other lines, so a stale one stops nothing."""
    return lambda value, ids: ids.or_zero(label, s.number(value, ids))


# The fields of a `LineId`, other than its kind.
ABOUT = {
    "tier": s.between(-999, 999),
    "group": compared_id("encounters.group"),
    "leader": compared_id(CREATURE),
    "creature": compared_id(CREATURE),
    "casting": compared_id("spellbooks.casting"),
    "duel": compared_id("encounters.duel"),
    "save": compared_id("encounters.duesave"),
}
LINE_ID = s.record({"kind": s.one_of(KINDS), **ABOUT}, partial=True)


def kind_of_deed(value: Any, ids: s.Ids) -> Any:
    """Release 0.1.0's admin could add one that was of no kind."""
    return value if value == "" else s.one_of(KINDS)(value, ids)


def weapon(value: Any, ids: s.Ids) -> str:
    if carried := CARRIED_WEAPON.fullmatch(s.text(value, ids)):
        return f"{carried[1]}:{ids.or_zero('sheets.item', int(carried[2]))}"
    return str(value)


PLAIN: dict[Any, s.Shape] = {str: s.text, bool: s.flag, int: s.between(-1000, 1000)}
INTENT = s.record(
    {field.name: PLAIN.get(field.type, s.anything) for field in fields(Intent)}
    | {
        "action": s.one_of([action.value for action in DeclaredAction]),
        "manoeuvre": s.one_of(("", *MANOEUVRES)),
        "weapon": weapon,
        "targets": s.list_of(WHO),
        "friend": s.maybe(s.id_of(CREATURE, or_zero=True)),
        "reach": s.maybe(s.number),
        "range": s.one_of(RANGES),
    },
    partial=True,
)

declare(
    Fight,
    shapes={
        "sequence": s.one_of(("", *SEQUENCES)),
        "order": s.record({"at": s.row_of(s.number, s.number), "lines": s.list_of(LINE_ID)}),
    },
)
declare(Side, shapes={"initiative": s.numbers})
declare(Group, shapes={"initiative": s.numbers, "intent": INTENT})
declare(Combatant, shapes={"intent": INTENT})
declare(
    Deed,
    shapes={
        "who": s.list_of(WHO),
        "pairs": s.list_of(s.row_of(WHO, WHO)),
        "kind": kind_of_deed,
        "about": s.record(ABOUT, partial=True),
    },
)
declare(
    DueSave,
    shapes={"effects": checked_by(validators.effects_with_a_save), "victims": s.list_of(WHO)},
)


def fights(campaign: Campaign) -> None:
    if campaign.phase and not campaign.step:
        raise ValueError("A phase has a place in the round.")
    for fight in Fight.objects.filter(campaign=campaign):
        roster = Roster(fight, campaign)
        gm_tracker.sides(roster)
        gm_tracker.next_label(roster)
        now_list.rows(roster)


def rosters(me: Member) -> list[tuple[str, str]]:
    if not me.is_gm:
        return []
    to_come = Fight.objects.filter(campaign=me.campaign_id).exclude(state=Fight.State.OVER)
    return [
        (fight.name, reverse("print-fight", args=[me.campaign_id, fight.pk]))
        for fight in to_come.order_by("pk")
    ]


catalogue.printouts.append(rosters)
catalogue.dry_run_checks.append(fights)
catalogue.upgrades[2].append(upgrades.unpack_export)
