"""What every page at a table knows about who is looking. Templates get this, never the seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from campaigns.live.hub import hub
from campaigns.log.history import History, LogItem
from campaigns.models import Campaign, Member, Reclaim

# Each lists those whom a player runs who have a use for the Magic tab.
casters: list[Callable[[Member], Sequence[object]]] = []
# Each gives what the GM is showing the players, as one person may know it, or None.
showings: list[Callable[[Member], object]] = []


@dataclass(frozen=True)
class SeatRequest:
    id: int
    name: str
    code: str
    role: str


@dataclass(frozen=True)
class Viewer:
    seat_id: int
    name: str
    is_gm: bool
    campaign_id: int
    campaign: str
    solo: bool
    revision: int
    time: str
    round: int | None
    phase: str
    undo: LogItem | None
    redo: LogItem | None
    # Asked only by the pages that need it, as a sheet knows its own tabs.
    runs_a_caster: Callable[[], bool]
    own_dice: bool = False
    players_live: int = 0
    seat_requests: tuple[SeatRequest, ...] = ()
    showing: object = None


def viewer(me: Member, history: History) -> Viewer:
    campaign = me.campaign
    return Viewer(
        seat_id=me.pk,
        name=me.name,
        is_gm=me.is_gm,
        campaign_id=campaign.pk,
        campaign=campaign.name,
        solo=campaign.solo,
        revision=me.revision,
        time=campaign.time,
        round=campaign.round,
        phase=campaign.phase,
        undo=history.to_undo,
        redo=history.to_redo,
        runs_a_caster=partial(_runs_a_caster, me),
        own_dice=me.own_dice,
        players_live=len(hub.players_here(campaign.pk)) if me.is_gm else 0,
        seat_requests=_seat_requests(campaign) if me.is_gm else (),
        showing=showing_to(me),
    )


def showing_to(me: Member) -> object:
    if me.campaign.solo:
        return None
    return next(filter(None, (find(me) for find in showings)), None)


def _runs_a_caster(me: Member) -> bool:
    return any(find(me) for find in casters)


def _seat_requests(campaign: Campaign) -> tuple[SeatRequest, ...]:
    snapshot = campaign.snapshot
    waiting = snapshot.with_related(snapshot.filter(Reclaim), "member")
    return tuple(SeatRequest(r.pk, r.member.name, r.code, r.member.role) for r in waiting)
