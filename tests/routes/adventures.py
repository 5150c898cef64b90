from tests.adventures.factories import (
    AdventureFactory,
    RandomTableFactory,
    RoomFactory,
    RoomFightFactory,
)
from tests.routes.who import GET, GM

RULES = [
    (GM, GET, "adventure room"),
]
TEXT = """> Water drips.

Save against Breath or take 1d6. A chest holds 120 gp.

2 Rats: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), ML 7"""


def arguments(scene):
    """Topics that come later in the alphabet find these rows in `scene`."""
    scene.adventure = AdventureFactory(campaign=scene.gm.campaign)
    scene.room = RoomFactory(adventure=scene.adventure, text=TEXT)
    scene.table = RandomTableFactory(adventure=scene.adventure)
    RoomFightFactory(room=scene.room, fight_id=scene.fight.pk)
    return {
        "adventure_id": scene.adventure.pk,
        "room_id": scene.room.pk,
        "table_id": scene.table.pk,
    }
