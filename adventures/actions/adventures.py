"""Adding an adventure to a campaign, and choosing which is in play."""

import re

from adventures.models import Adventure, RandomTable, Room
from adventures.reading.found import FoundAdventure
from campaigns.act import Act

WANDERING = re.compile(r"wander|encounter", re.I)


def add_adventure(act: Act, found: FoundAdventure) -> Adventure:
    adventure = act.add(Adventure, title=found.title or "Untitled adventure")
    for position, room in enumerate(found.rooms):
        act.add(Room, adventure=adventure, position=position, **vars(room))
    tables = [
        act.add(RandomTable, adventure=adventure, title=t.title, dice=t.dice, rows=t.stored_rows)
        for t in found.tables
    ]
    wandering = next((table for table in tables if WANDERING.search(table.title)), None)
    act.change(adventure, wandering_table=wandering)
    act.say(f"“{adventure}” is added.", secret=True)
    put_in_play(act, adventure)
    return adventure


def put_in_play(act: Act, adventure: Adventure) -> None:
    for other in Adventure.objects.filter(campaign=act.campaign, in_play=True):
        if other != adventure:
            act.change(other, in_play=False)
    act.change(adventure, in_play=True)
