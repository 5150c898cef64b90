from typing import Any

from adventures.models import Room
from campaigns.models import Member


def hoards_in(me: Member, room: Room) -> list[dict[str, Any]]:
    """Each has "block", the index in `read_room` of the text that tells of it, and "taken"."""
    return []


def haul_line(me: Member) -> dict[str, Any]:
    """For `adventures/treasure/haul_line.html`, as `haul`."""
    return {}
