"""Fetching and authorising, in one call."""

from collections.abc import Iterable
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns import raw_sql
from campaigns.models import Campaign, GameRow, Member, User

Row = TypeVar("Row", bound=GameRow)
NO_SEAT = (
    "There is no such table, or this browser has no seat at it. If your seat has moved to "
    "another device, scan the GM's code to ask for it back."
)


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "The middleware turns strangers away."
    return request.user


def seat(request: HttpRequest, campaign_id: int, *, gm: bool = False) -> Member:
    """The user's seat at this table. To anyone without one, the table doesn't exist."""
    found = raw_sql.seat(Member, Campaign, campaign_id, signed_in(request).pk)
    if found is None:
        raise Http404(NO_SEAT)
    me, campaign = found
    me.campaign = campaign
    me.own_dice = "Wardrum-Own-Dice" in request.headers
    if me.campaign.archived:
        raise Http404(f"{me.campaign} is archived. Its GM can restore it from “Your tables”.")
    check_role(me, gm=gm)
    return me


def check_role(me: Member, *, gm: bool) -> None:
    if gm and not me.is_gm:
        raise PermissionDenied("That is for the GM only.")


def fetch(me: Member, rows: QuerySet[Row], pk: int) -> Row:
    """A row of my campaign."""
    return visible(me, rows.model, rows.filter(campaign=me.campaign_id, pk=pk).order_by())


def visible(me: Member, model: type[Row], found: Iterable[Row]) -> Row:
    """To a player, a secret row is as missing as one that never was."""
    row = next(iter(found), None)
    if row is None or (row.secret and not me.is_gm):
        raise Http404(f"That {model._meta.verbose_name} isn't here any more.")
    return row
