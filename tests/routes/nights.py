from tests.adventures.nights.factories import CampaignNotesFactory, NightFactory
from tests.routes.who import BOTH, GET, GM, POST, TABLE

RULES = [
    (TABLE, GET, "nights"),
    (GM, POST, "write-campaign-notes end-night write-recap publish-recap withdraw-recap"),
    (GM, BOTH, "edit-recap"),
]


def arguments(scene):
    CampaignNotesFactory(campaign=scene.gm.campaign)
    return {"night_id": NightFactory(last_entry=scene.gm.last, published=True).pk}
