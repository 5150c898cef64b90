"""What this subject adds to the lists that lower apps keep."""

from adventures.exploring import rations, rests, wanderers
from campaigns.actions import clock, wandering_monsters


def register() -> None:
    clock.ticks.append(rests.sleep)
    clock.nights.append(rations.eat)
    wandering_monsters.arrivals.append(wanderers.arrive_by_the_clock)
