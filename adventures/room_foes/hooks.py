"""What this subject adds to the lists that lower apps keep."""

from adventures.room_foes import memory
from encounters.actions import rounds


def register() -> None:
    rounds.moved_on.append(memory.carried_from)
