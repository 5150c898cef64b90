"""What surrounds a room or a table: the index, the clock and the party."""

from typing import Any

from django.http import QueryDict

from adventures.display import index
from adventures.exploring.display import exploring_panel
from adventures.models import Adventure, RandomTable, Room
from adventures.room_foes.known_monsters import KnownMonsters
from adventures.treasure.display import haul_line
from campaigns.models import Member
from sheets import access, stats
from sheets.actions import dying
from sheets.display import cards


def frame(
    me: Member,
    adventure: Adventure,
    query: QueryDict,
    room: Room | None = None,
    table: RandomTable | None = None,
) -> dict[str, Any]:
    """The context of `adventures/frame.html`. `room` or `table` is the one that is open."""
    campaign = me.campaign
    known = KnownMonsters(me, adventure.pk)
    here = [each for each in access.friends(campaign) if not (each.away or each.dead)]
    return exploring_panel(me) | {
        "adventure": adventure,
        "known": known,
        "room_index": index.rooms(me, adventure, query, known, room),
        "table_index": index.tables(adventure, query, table),
        "near": room.pk if room else "",
        "is_paging": "rooms" in query or "tables" in query,
        "party_cards": [cards.card(who, campaign.clock) for who in stats.load(here, campaign)],
        "gates": dying.at_the_gates(me),
        "haul": haul_line(me),
    }
