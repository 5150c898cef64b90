"""What this subject adds to the lists that lower apps keep."""

from adventures.models.treasure import TakenHoard
from adventures.treasure.after_a_fight import aftermath
from campaigns import limits
from campaigns.limits import Limit
from encounters.display import summary


def register() -> None:
    summary.aftermaths.append(aftermath)
    limits.limits.append(
        Limit(TakenHoard, 200, "A room remembers {} takings at most. Restock it.", per="room_id")
    )
