from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.act import Stale
from campaigns.models import Member
from campaigns.web.access import visible
from encounters.models import Fight, Side
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules.refusal import Refusal
from sheets import access
from sheets.stats import Stats


def find_fight(me: Member, fight_id: int) -> Fight:
    return visible(me, Fight, me.campaign.snapshot.filter(Fight, pk=fight_id))


def open_fight(me: Member, fight_id: int) -> Roster:
    return Roster(find_fight(me, fight_id), me.campaign)


def fight_to_act_in(me: Member, fight_id: int) -> Roster:
    """Players saw a fight that has stopped, so they may be told what became of it."""
    for fight in me.campaign.snapshot.filter(Fight, pk=fight_id):
        if fight.state == Fight.State.OVER:
            raise Stale("The fight is over.")
        if fight.state == Fight.State.PAUSED and not me.is_gm:
            raise Stale("The fight is left for later.")
    return open_fight(me, fight_id)


def unit_in(roster: Roster, group_id: int) -> Unit:
    if group_id not in roster.units:
        raise Http404("They are no longer in this fight.")
    return roster.units[group_id]


def side_in(roster: Roster, side_id: int | str) -> Side:
    for side in roster.sides:
        if str(side.pk) == str(side_id):
            return side
    raise Http404("That side is no longer in this fight.")


def picked_in(roster: Roster, ids: list[int]) -> list[Stats]:
    if not all(pk in roster.everyone for pk in ids):
        raise Http404("Someone you picked is no longer in this fight.")
    return [roster.everyone[pk] for pk in ids]


def run_by_me(me: Member, roster: Roster, ids: Iterable[int]) -> None:
    """A hidden creature is as missing as one that never was."""
    for pk in ids:
        who = roster.everyone.get(pk)
        if who is None or (who.creature.secret and not me.is_gm):
            raise Http404("That creature isn't here any more.")
        if not access.runs(me, who.creature):
            raise PermissionDenied("That is someone else's to decide.")
        if who.raging and not me.is_gm:
            raise Refusal(f"{who.creature} is raging. The GM acts for the beast until it passes.")
