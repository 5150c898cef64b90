from adventures.models import exploring, nights, pictures, treasure  # noqa: F401
from adventures.models.adventure import Adventure, RandomTable, Room
from adventures.models.room_fight import RoomFight

__all__ = ["Adventure", "RandomTable", "Room", "RoomFight"]
