from sheets.models import OwnTrait
from tests.routes.who import BOTH, OWNER, POST

RULES = [
    (OWNER, BOTH, "add-trait edit-trait"),
    (OWNER, POST, "drop-trait"),
]


def arguments(scene):
    scene.player.edit("add-trait", scene.hero, name="Ferryman")
    return {"trait_id": OwnTrait.objects.get().pk}
