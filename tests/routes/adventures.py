from sheets.models import Creature
from tests.adventures.factories import (
    AdventureFactory,
    RandomTableFactory,
    RoomFactory,
    RoomFightFactory,
    RoomFoeFactory,
)
from tests.routes.who import BOTH, GET, GM, POST

RULES = [
    (GM, GET, "adventure room search-adventure"),
    (GM, POST, "enter-room fight-room restock-room"),
    (GM, BOTH, "hazard"),
]
TEXT = """> Water drips.

Save against Breath or take 1d6. A chest holds 120 gp.

2 Rats: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), ML 7"""


def arguments(scene):
    """Topics that come later in the alphabet find these rows in `scene`."""
    scene.adventure = AdventureFactory(campaign=scene.gm.campaign)
    scene.room = RoomFactory(adventure=scene.adventure, text=TEXT)
    scene.table = RandomTableFactory(adventure=scene.adventure)
    room_fight = RoomFightFactory(room=scene.room, fight_id=scene.fight.pk)
    goblin = Creature.objects.filter(campaign=scene.gm.campaign, name="Goblin").first()
    RoomFoeFactory(room_fight=room_fight, creature=goblin)
    return {
        "adventure_id": scene.adventure.pk,
        "room_id": scene.room.pk,
        "table_id": scene.table.pk,
    }
