"""Game nights as plain values. Players get only the recaps that are published."""

from operator import attrgetter
from typing import Any

from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils.text import Truncator

from adventures.models.nights import CampaignNotes, Night
from campaigns.log.nights import LogNight
from campaigns.models import Campaign, Entry, Member

PAGE = 10
OPENING_LETTERS = 160


def nights_of(campaign: Campaign) -> list[Night]:
    """The oldest first."""
    return sorted(campaign.snapshot.filter(Night), key=attrgetter("number"))


def tonights_number(nights: list[Night]) -> int:
    return nights[-1].number + 1 if nights else 1


def nights_page(me: Member, start: int | None) -> dict[str, Any]:
    """The newest first, from the night of that number back."""
    nights = nights_of(me.campaign)
    readable = [night for night in reversed(nights) if me.is_gm or night.published]
    listed = [night for night in readable if start is None or night.number <= start]
    context: dict[str, Any] = {
        "nights": [
            {"id": n.pk, "number": n.number, "recap": n.recap, "published": n.published}
            for n in listed[:PAGE]
        ],
        "older": listed[PAGE].number if listed[PAGE:] else None,
        "has_newer": len(listed) < len(readable),
    }
    if me.is_gm:
        notes = me.campaign.snapshot.filter(CampaignNotes)
        context |= {"notes": notes[0].text if notes else "", "tonight": tonights_number(nights)}
    return context


def last_time(me: Member) -> dict[str, Any]:
    """The context of `last_time.html`, as `last_time`."""
    nights = nights_of(me.campaign)
    context: dict[str, Any] = {}
    if latest := next((night for night in reversed(nights) if night.published), None):
        opening = Truncator(" ".join(latest.recap[: 2 * OPENING_LETTERS].split()))
        context = {
            "number": latest.number,
            "recap": latest.recap,
            "opening": opening.chars(OPENING_LETTERS),
        }
    if me.is_gm:
        context["tonight"] = tonights_number(nights)
        context["draft"] = nights[-1].number if nights and not nights[-1].published else None
    return context


def in_the_log(me: Member) -> list[LogNight]:
    """There, a night takes in the entry that ended it, which is the one after its last."""
    following = Entry.objects.filter(campaign=me.campaign_id, pk__gt=OuterRef("last_entry"))
    nights = list(
        Night.objects.filter(campaign=me.campaign_id)
        .annotate(ending=Subquery(following.order_by("pk").values("pk")[:1]))
        .defer("recap")
        .order_by("number")
    )
    if not nights:
        return []
    url = reverse("nights", args=[me.campaign_id])
    ended = [
        LogNight(
            str(night),
            night.ending or night.last_entry_id,
            f"{url}?from={night.number}" if me.is_gm or night.published else "",
        )
        for night in nights
    ]
    return [*ended, LogNight(f"Since night {nights[-1].number}")]
