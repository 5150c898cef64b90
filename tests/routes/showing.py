from tests.adventures.pictures.factories import PictureFactory, ShowingFactory
from tests.routes.who import BOTH, GET, GM, POST, TABLE

RULES = [
    (GM, GET, "pictures picture"),
    (GM, POST, "upload-pictures remove-picture set-map show-picture show-text take-down"),
    (GM, BOTH, "rename-picture"),
    (TABLE, GET, "shown-picture"),
    (TABLE, POST, "put-away"),
]


def arguments(scene):
    picture = PictureFactory(adventure=scene.adventure, is_map=True)
    return {"picture_id": picture.pk, "showing_id": ShowingFactory(picture=picture).pk}
