"""What a fight's end offers: the room's hoard, the foes' own treasure, and the way on."""

from collections import Counter
from typing import Any

from django.urls import reverse

from adventures import access
from adventures.models import Adventure, Room, RoomFight
from adventures.models.treasure import TakenLoot
from adventures.treasure.display import cards_of, unnamed_magic
from encounters.actions import outcome
from encounters.display.summary import Aftermath
from encounters.state.roster import Roster
from rules.conditions import gone
from rules.treasure.monsters import loot_of


def aftermath(roster: Roster) -> Aftermath:
    campaign, room = roster.campaign, _room_of(roster)
    has_the_field = not outcome.party_fled(roster)
    hoards = cards_of(campaign, room) if room and has_the_field else []
    loot = _loot_cards(roster)
    has_magic = any("Magic " in each["got"] for each in loot)
    values = {
        "hoards": hoards,
        "loot": loot,
        "unnamed": unnamed_magic(campaign) if has_magic else [],
    }
    way_on = None
    if room:
        way_on = ("Back to the room", room.get_absolute_url())
    elif access.in_play(campaign):
        way_on = ("Back to the adventure", reverse("adventure", args=[campaign.pk]))
    return Aftermath("adventures/treasure/after_a_fight.html", values, way_on)


def _room_of(roster: Roster) -> Room | None:
    snapshot = roster.campaign.snapshot
    ids = [link.room_id for link in snapshot.filter(RoomFight, fight=roster.fight.pk)]
    rooms = snapshot.filter(Room, pk__in=ids)
    return next((r for r in rooms if snapshot.filter(Adventure, pk=r.adventure_id)), None)


def loot_lists(roster: Roster) -> dict[str, list[str]]:
    """By `TakenLoot.Part`. A party that ran gets neither."""
    bodies: Counter[tuple[str, str]] = Counter()
    for foe in [] if outcome.party_fled(roster) else outcome.foes_of(roster):
        creature, has_gone = foe.who.creature, bool(gone([foe.fate]))
        if foe.fate and creature.treasure and not (creature.hidden and has_gone):
            bodies[creature.name, creature.treasure] += not has_gone
    loots = [loot_of(printed, count) for (_, printed), count in bodies.items()]
    return {
        TakenLoot.Part.CARRIED: [text for loot in loots for text in loot.carried],
        # A chief and his band share one lair.
        TakenLoot.Part.LAIR: [
            text for lair in dict.fromkeys(e.lair for e in loots) for text in lair
        ],
    }


def _loot_cards(roster: Roster) -> list[dict[str, Any]]:
    taken = roster.snapshot.filter(TakenLoot, fight=roster.fight.pk)
    got = {each.part: each.got for each in taken}
    return [
        {
            "part": str(part),
            "label": TakenLoot.Part(part).label,
            "words": ", ".join(texts).replace("treasure type", "type"),
            "got": got.get(part, ""),
        }
        for part, texts in loot_lists(roster).items()
        if texts or part in got
    ]
