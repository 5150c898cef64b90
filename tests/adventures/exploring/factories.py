from adventures.models.exploring import Wanderer
from tests.factories import PlayStateFactory


class WandererFactory(PlayStateFactory):
    class Meta:
        model = Wanderer

    table = "Wandering Monsters"
    roll = 1
    text = "3 goblins"
    foes = [
        {
            "name": "Goblin",
            "plural": "Goblins",
            "count": 3,
            "speed": 60,
            "is_a_guess": False,
            "hidden": False,
        }
    ]
    distance = 70
    reaction = 7
