from tests.adventures.exploring.factories import WandererFactory
from tests.factories import put
from tests.routes.who import BOTH, GM, POST

RULES = [
    (GM, POST, "rest-a-turn missed-rest search-together"),
    (GM, POST, "call-wanderer speak-to-wanderer fight-wanderer evade-wanderer"),
    (GM, POST, "wanderers-from-room"),
    (GM, BOTH, "choose-wanderers edit-wanderer"),
]


def arguments(scene):
    put(scene.gm.campaign, wanderer=True)
    return {"wanderer_id": WandererFactory(campaign=scene.gm.campaign).pk}
