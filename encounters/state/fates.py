"""How a combatant was beaten. That outlasts its place on the tracker, and the fight."""

from dataclasses import dataclass

from encounters.models import Combatant, Group, Side
from rules.conditions import FLED, RETREATED
from sheets.models import Effect
from sheets.stats import Stats

SLAIN = "slain"
# The fates of those who ran, each with the condition that it comes of.
RAN = {name.lower(): name for name in (FLED, RETREATED)}
LEFT_BEHIND = "left behind"


@dataclass(frozen=True)
class Removed:
    """Someone who was taken off the tracker, and where they stood."""

    who: Stats
    place: Combatant
    group: Group
    side: Side

    @property
    def fate(self) -> str:
        """A creature archived some other way has none on record, but is still as it was."""
        now = fate_of(self.who) if self.who.creature.archived else ""
        return recorded_fate(self.place, self.who) or now


def fate_of(who: Stats) -> str:
    """How it is beaten, such as "slain" or "fled". Empty if it is still fighting."""
    return SLAIN if who.creature.dead else who.plight


def flight_conditions(who: Stats) -> list[Effect]:
    """Those that say it ran from this fight. One with a timer is a spell's, and runs its course."""
    return [each for each in who.effects if each.name in RAN.values() and each.ends_at is None]


def recorded_fate(place: Combatant, who: Stats) -> str:
    """A sleeper stays beaten on waking, but a death that has been taken back no longer counts."""
    return "" if place.fate == SLAIN and not who.creature.dead else place.fate
