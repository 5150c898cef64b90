"""What a fight's end offers: the room's hoard, the foes' own treasure, and the way on."""

from collections import Counter
from functools import partial
from typing import Any

from django.urls import reverse

from adventures import access
from adventures.models.treasure import TakenLoot
from adventures.treasure.battlefield import Battlefield
from adventures.treasure.display import cards_of, cards_of_what_was_carried, unnamed_magic
from encounters.display.summary import Aftermath
from encounters.state.foes import party_fled
from encounters.state.roster import Roster
from rules.conditions import gone
from rules.treasure.monsters import loot_of


def aftermath(roster: Roster) -> Aftermath:
    campaign, field = roster.campaign, Battlefield(roster)
    hoards = [] if party_fled(roster) else _hoard_cards(field)
    loot = _loot_cards(field)
    has_magic = any("Magic " in each["got"] for each in loot)
    values = {
        "hoards": hoards,
        "loot": loot,
        "unnamed": unnamed_magic(campaign) if has_magic else [],
    }
    way_on = None
    if room := field.room and (field.party_at or field.room):
        way_on = ("Back to the room", room.get_absolute_url())
    elif access.in_play(campaign):
        way_on = ("Back to the adventure", reverse("adventure", args=[campaign.pk]))
    return Aftermath("adventures/treasure/after_a_fight.html", values, way_on)


def _hoard_cards(field: Battlefield) -> list[dict[str, Any]]:
    campaign = field.roster.campaign
    cards = cards_of(campaign, field.room) if field.room else []
    for room in field.rooms:
        if room != field.room:
            is_carried = partial(field.is_on_the_fallen, room)
            cards += cards_of_what_was_carried(campaign, room, is_carried)
    return cards


def loot_lists(field: Battlefield) -> dict[str, list[str]]:
    """By `TakenLoot.Part`. A party that ran gets neither, and what a room gives isn't rolled."""
    bodies: Counter[tuple[str, str]] = Counter()
    # A chief and his band share one lair.
    lairs: dict[tuple[str, ...], None] = {}
    for foe in [] if party_fled(field.roster) else field.foes:
        creature, has_gone = foe.who.creature, bool(gone([foe.fate]))
        if foe.fate and creature.treasure and not (creature.hidden and has_gone):
            if not (has_gone or field.has_its_purse_in_the_text(creature)):
                bodies[creature.name, creature.treasure] += 1
            if field.is_in_a_lair_to_roll(creature):
                lairs[loot_of(creature.treasure, 0).lair] = None
    loots = [loot_of(printed, count) for (_, printed), count in bodies.items()]
    return {
        TakenLoot.Part.CARRIED: [text for loot in loots for text in loot.carried],
        TakenLoot.Part.LAIR: [text for lair in lairs for text in lair],
    }


def _loot_cards(field: Battlefield) -> list[dict[str, Any]]:
    taken = field.snapshot.filter(TakenLoot, fight=field.roster.fight.pk)
    got = {each.part: each.got for each in taken}
    return [
        {
            "part": str(part),
            "label": TakenLoot.Part(part).label,
            "words": ", ".join(texts).replace("treasure type", "type"),
            "got": got.get(part, ""),
        }
        for part, texts in loot_lists(field).items()
        if texts or part in got
    ]
