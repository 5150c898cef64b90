from sheets.models import OwnTrait
from tests.routes.who import BOTH, GET, GM, OWNER, POST, TABLE

RULES = [
    (OWNER, BOTH, "add-trait edit-trait"),
    (OWNER, POST, "drop-trait"),
    (TABLE, POST, "roll-me-one"),
    (OWNER, POST, "choose-ancestry reroll-score buy-kit shop-instead set-details skip-step"),
    (OWNER, POST, "roll-the-rest"),
    (TABLE, GET, "classes class"),
    (GM, BOTH, "new-ancestry copy-class edit-class"),
    (GM, POST, "hide-class reset-class remove-class"),
]


def arguments(scene):
    scene.player.edit("add-trait", scene.hero, name="Ferryman")
    scene.gm.edit("copy-class", "class", "fighter", name="Ranger")
    scene.gm.edit("new-ancestry", name="Gnome")
    return {"trait_id": OwnTrait.objects.get().pk, "which": "class", "class_key": "ranger"}
