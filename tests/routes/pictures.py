from tests.factories import put
from tests.routes.who import GET, GM, OWNER, POST, TABLE
from tests.sheets.pictures.files import portrait

RULES = [
    (OWNER, GET, "choose-picture"),
    (OWNER, POST, "set-icon upload-portrait"),
    (TABLE, GET, "portrait"),
    (GM, GET, "monster-portrait"),
]


def arguments(scene):
    put(scene.hero, portrait=portrait())
    scene.gm.member.user.monsters.update(portrait=portrait())
    return {}
