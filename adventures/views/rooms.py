"""The Adventure page."""

from django.http import QueryDict
from django.urls import reverse

from adventures import access
from adventures.exploring.display import exploring_panel
from adventures.models import Room
from adventures.treasure.display import haul_line, hoards_in
from campaigns.models import Member
from campaigns.web import Page, page


@page(gm=True)
def adventure(me: Member, query: QueryDict) -> str:
    in_play = access.in_play(me.campaign)
    first = Room.objects.filter(adventure=in_play).order_by("position").first()
    return first.get_absolute_url() if first else reverse("table", args=[me.campaign_id])


@page(gm=True)
def room(me: Member, query: QueryDict, room_id: int) -> Page:
    room = access.find_room(me, room_id)
    context = {"room": room, "hoards": hoards_in(me, room), "haul": haul_line(me)}
    return Page("adventures/room.html", context | exploring_panel(me))
