from adventures.models.treasure import TakenHoard, TakenLoot
from campaigns import runner
from sheets.models import SpentHaul
from tests.routes.who import BOTH, GET, GM, POST

RULES = [
    (GM, GET, "town"),
    (GM, POST, "share-haul take-hoard cross-off-hoard restock-hoard take-loot"),
    (GM, BOTH, "correct-hoard name-magic-item"),
]


def arguments(scene):
    def make(act):
        act.add(TakenHoard, room=scene.room, lines=[["5 cp", ""]], got="5 cp")
        act.add(TakenLoot, fight_id=scene.fight.pk, part="lair", got="nothing")
        act.add(SpentHaul, copper=5)
        act.say("The scene is set.", secret=True)

    runner.run(scene.gm.member, make)
    return {"hoard_place": 0}
