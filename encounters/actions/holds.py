"""When a hold ends by itself: with its last holder, its fight, or a night's rest (F5)."""

from collections.abc import Iterable

from campaigns.act import Act
from campaigns.models import Campaign, Tracked
from encounters.models import Deed, Fight
from encounters.state.roster import Roster
from rules import conditions as named_conditions
from rules.combat.retreats import Flee, Retreat
from rules.conditions import HELD
from sheets.actions import conditions
from sheets.models import Creature, Effect


def end_broken(act: Act, written: Iterable[Tracked] | None = None) -> None:
    """Runs after every action, as there are many ways to put a holder out of the fight."""
    rows = act.written if written is None else written
    if not any(_may_break_a_hold(row) for row in rows) or not (holds := _holds(act)):
        return
    under_way = Fight.objects.filter(campaign=act.campaign, state__in=Fight.UNDER_WAY)
    rosters = [Roster(fight, act.campaign) for fight in under_way]
    _end(act, [hold for hold in holds if not _still_holds(hold, rosters)])


def end_all(act: Act) -> None:
    _end(act, _holds(act))


def _may_break_a_hold(row: Tracked) -> bool:
    """Spares most taps a query."""
    if isinstance(row, Effect):
        return named_conditions.out([row.name]) is not None
    if isinstance(row, Deed):
        return row.kind in (Retreat.kind, Flee.kind)
    if isinstance(row, Creature):
        return row.archived or row.away or not row.health.standing
    # Any move of the clock too, for a hold that release 0.1.0 stored after its holder fell.
    return row.archived or isinstance(row, Fight | Campaign)


def _holds(act: Act) -> list[Effect]:
    """One that has no holder, such as a spell's, runs its own course."""
    snapshot = act.campaign.snapshot
    holds = [effect for effect in snapshot.filter(Effect, name=HELD) if effect.held_by]
    return snapshot.with_related(holds, "creature")


def _still_holds(hold: Effect, rosters: list[Roster]) -> bool:
    theirs = [roster for roster in rosters if hold.creature_id in roster.battle.fighters]
    current = [roster for roster in theirs if roster.fight.running] or theirs
    return any(roster.battle.can_hold(hold.held_by) for roster in current)


def _end(act: Act, holds: list[Effect]) -> None:
    for hold in holds:
        act.remove(hold)
    if told := [hold for hold in holds if not (hold.creature.archived or hold.creature.dead)]:
        conditions.end(act, *told)
        act.quiet = False
