"""How fights are carried in an export, and where their ids are."""

import re
from dataclasses import fields
from typing import Any

from django.urls import reverse

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import declare
from campaigns.models import Campaign, Member
from encounters.display import gm_tracker, wording
from encounters.models import Combatant, Deed, Fight, Group, Side
from encounters.now_list import listing
from encounters.state.roster import SEQUENCES, Roster
from rules.attacks import RANGES
from rules.combat.battle import Intent
from rules.combat.tasks import ERRANDS

CREATURE, GROUP, SIDE = "sheets.creature", "encounters.group", "encounters.side"
WHO = s.id_of(CREATURE)
# As `rules.combat.tasks.Task.key`: its kind, its squad, its subject and its tier.
TASK_KEY = re.compile(r"([a-z_]+)-([gc])(\d{1,12})-(\d{1,12})-(-?\d{1,3})")
# What each kind of task has for a subject.
SUBJECTS: dict[str, str | None] = {
    "morale": GROUP,
    "blast": "encounters.duel",
    **dict.fromkeys(("break_free", "grapple", "choke", "manoeuvre", "turn"), CREATURE),
    **dict.fromkeys(("begin", "concentrate", "fizzle", "duel", "spell"), "spellbooks.casting"),
    **dict.fromkeys(("declare", "melee", "shoot", "stand", *ERRANDS)),
}
# As `rules.weapons.Weapon.key`, for a thing that is carried.
CARRIED_WEAPON = re.compile(r"((?:backstab:)?item):(\d{1,12})")


def _task(value: Any, ids: s.Ids) -> re.Match[str]:
    if not (match := TASK_KEY.fullmatch(s.text(value, ids))):
        raise s.Misshapen("should name a line of the Now list")
    return match


def task_key(value: Any, ids: s.Ids) -> str:
    if value == "":  # A deed added in the admin has no key and no place.
        return ""
    kind, squad, pk, subject, tier = _task(value, ids).groups()
    about = SUBJECTS.get(kind)
    new_subject = ids.or_zero(about, int(subject)) if about else 0
    new_squad = ids.or_zero(GROUP if squad == "g" else CREATURE, int(pk))
    return f"{kind}-{squad}{new_squad}-{new_subject}-{tier}"


def place(value: Any, ids: s.Ids) -> list[int]:
    """As `rules.combat.agenda.place`, whose last three numbers depend on the sequence.

    The fight can't say which that was: its start may have been undone, and made again another way.
    Only in phases does a place both begin with its task's tier and have a group next to last.
    """
    if value == []:
        return []
    *speed, first, second, who = s.list_of(s.number, least=4)(value, ids)
    tier = int(_task(ids.row.get("key"), ids)[5])
    if speed[0] == tier and second > 0:
        side = ids.or_zero(SIDE, abs(first)) * (1 if first > 0 else -1)
        return [*speed, side, ids.or_zero(GROUP, second), ids.or_zero(CREATURE, who)]
    return [*speed, ids.or_zero(GROUP, first), second, ids.or_zero(CREATURE, who)]


def weapon(value: Any, ids: s.Ids) -> str:
    if carried := CARRIED_WEAPON.fullmatch(s.text(value, ids)):
        return f"{carried[1]}:{ids.or_zero('sheets.item', int(carried[2]))}"
    return str(value)


PLAIN: dict[Any, s.Shape] = {str: s.text, bool: s.flag, int: s.between(-1000, 1000)}
INTENT = s.record(
    {field.name: PLAIN.get(field.type, s.anything) for field in fields(Intent)}
    | {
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
        "order": s.record({"at": s.row_of(s.number, s.number), "keys": s.list_of(task_key)}),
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
        "key": task_key,
        "place": place,
    },
)


def fights(campaign: Campaign) -> None:
    if campaign.phase and not campaign.step:
        raise ValueError("A phase has a place in the round.")
    for fight in Fight.objects.filter(campaign=campaign):
        roster = Roster(fight, campaign)
        gm_tracker.sides(roster)
        gm_tracker.next_label(roster)
        for task in listing.pending(roster):
            wording.title(roster, task)
            wording.task(roster, task)


def rosters(me: Member) -> list[tuple[str, str]]:
    if not me.is_gm:
        return []
    to_come = Fight.objects.filter(campaign=me.campaign_id).exclude(state=Fight.State.OVER)
    return [
        (fight.name, reverse("print-fight", args=[me.campaign_id, fight.pk]))
        for fight in to_come.order_by("pk")
    ]


catalogue.printouts.append(rosters)
catalogue.trials.append(fights)
