"""Pictures as plain values, and the little of them that players get."""

from dataclasses import dataclass
from typing import Any

from adventures.models.pictures import Picture
from adventures.pictures import showing
from campaigns.models import Member


@dataclass(frozen=True)
class OnShow:
    id: int
    # Empty for a picture.
    text: str
    # Until time passes or a fight begins. After that it keeps out of the way.
    is_fresh: bool
    # The rest is for the GM alone.
    label: str = ""
    picture_id: int | None = None


def on_show(me: Member) -> OnShow | None:
    for shown in showing.up(me.campaign):
        is_fresh = shown.clock == me.campaign.clock and not me.campaign.round
        if me.is_gm:
            return OnShow(shown.pk, shown.text, is_fresh, shown.gm_label, shown.picture_id)
        return OnShow(shown.pk, shown.text, is_fresh)
    return None


def pictures_of(me: Member, adventure_id: int) -> list[dict[str, Any]]:
    return [
        {"id": picture.pk, "name": picture.name, "is_map": picture.is_map}
        for picture in me.campaign.snapshot.filter(Picture, adventure=adventure_id)
    ]


def map_panel(me: Member, adventure_id: int) -> dict[str, Any]:
    """The context of `map.html`, as `map`. It is for the GM's pages only."""
    pictures = pictures_of(me, adventure_id)
    chosen = next((picture for picture in pictures if picture["is_map"]), None)
    return {"adventure_id": adventure_id, "picture": chosen, "count": len(pictures)}
