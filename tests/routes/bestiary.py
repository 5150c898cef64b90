from encounters.bestiary.importing import drafts
from encounters.bestiary.statblocks import split_blocks
from tests.factories import MonsterFactory
from tests.routes.who import ANY_GM, BOTH, GET, GM, POST

RULES = [
    (ANY_GM, BOTH, "bestiary new-monster"),
    (ANY_GM, GET, "download-bestiary preview-monsters"),
    (ANY_GM, POST, "read-monsters finish-import take-back-import"),
    (GM, BOTH, "edit-monster correct-draft"),
    (GM, POST, "delete-monster settle-draft"),
    (ANY_GM, GET, "special-attack new-special-attack defences-in-words"),
    (ANY_GM, POST, "suggest-abilities"),
]


def arguments(scene):
    user = scene.gm.member.user
    drafts.create(user, [("", entry) for entry in split_blocks("Imp: AC 5, HD 2")])
    return {"monster_id": MonsterFactory(owner=user).pk, "draft_id": user.drafts.get().pk}
