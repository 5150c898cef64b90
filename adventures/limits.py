from adventures.models import Adventure, RandomTable, Room
from adventures.reading.limits import MOST_ROOMS, MOST_TABLES
from campaigns.limits import Limit

LIMITS = [
    Limit(Adventure, 100, "A campaign holds {} adventures at most. Delete an old one first."),
    Limit(Room, MOST_ROOMS, "An adventure has {} rooms at most.", per="adventure_id"),
    Limit(RandomTable, MOST_TABLES, "An adventure has {} tables at most.", per="adventure_id"),
]
