from tests.routes.who import BOTH, GET, GM, OWNER, SIGNED_IN, TABLE

RULES = [
    (SIGNED_IN, BOTH, "import-campaign import-seat"),
    (SIGNED_IN, GET, "import-progress"),
    (TABLE, GET, "exports export-log"),
    (TABLE, BOTH, "import-character"),
    (OWNER, GET, "export-character print-sheet print-barbarian"),
    (OWNER, BOTH, "move-character"),
    (GM, GET, "export-campaign print-fight"),
]


def arguments(scene):
    return {"sort": "sheet", "character_id": scene.hero.pk}
