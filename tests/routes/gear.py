from tests.factories import OwnWareFactory
from tests.routes.who import BOTH, GET, GM, OWNER, POST, TABLE

RULES = [
    (OWNER, GET, "shop"),
    (OWNER, POST, "buy"),
    (OWNER, BOTH, "sell coins"),
    (TABLE, GET, "preview-gear ware-meant"),
    (TABLE, BOTH, "stash-coins"),
    (GM, GET, "prices"),
    (GM, BOTH, "add-ware edit-ware"),
    (GM, POST, "drop-ware"),
]


def arguments(scene):
    return {"ware_key": OwnWareFactory(campaign=scene.gm.campaign).listed_as}
