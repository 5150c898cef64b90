"""Far above what a table needs. They keep one player from slowing everyone's pages."""

from campaigns.limits import Limit
from sheets.models import (
    Barbarian,
    Beast,
    Creature,
    Effect,
    Knack,
    Light,
    OwnAncestry,
    OwnClass,
    OwnTrait,
    OwnWare,
)

LIMITS = [
    Limit(
        Creature,
        300,
        "A campaign holds {} characters, hirelings and pets at most. Remove some first.",
        kinds=("character", "hireling", "pet"),
    ),
    Limit(Creature, 100_000, "A campaign holds {} monsters at most.", kinds=("monster",)),
    Limit(Barbarian, 300, "A campaign holds {} barbarians at most. Retire some first."),
    Limit(Effect, 50, "A creature can have {} conditions at most.", per="creature_id"),
    Limit(Knack, 100, "A sheet holds {} counters and rolls at most.", per="creature_id"),
    Limit(OwnTrait, 50, "A sheet holds {} traits of its own at most.", per="creature_id"),
    Limit(OwnClass, 100, "A campaign holds {} classes of its own at most. Remove some first."),
    Limit(OwnAncestry, 100, "A campaign holds {} ancestries of its own at most."),
    Limit(OwnWare, 500, "A campaign can change or add {} prices at most."),
    Limit(Light, 200, "A campaign holds {} lights at most."),
    Limit(Beast, 200, "A campaign holds {} beasts of its own at most."),
]
