from tests.routes.who import BOTH, GET, GM, POST, TABLE
from tests.spellbooks.own_spells.factories import OwnMisfortuneFactory, OwnSpellFactory

RULES = [
    (TABLE, GET, "spell-list spell-meant"),
    (GM, GET, "listed-spell preview-spell"),
    (GM, BOTH, "add-listed-spell copy-listed-spell edit-listed-spell"),
    (GM, POST, "hide-listed-spell reset-listed-spell remove-listed-spell"),
    (GM, BOTH, "edit-spell-use edit-misfortune"),
    (GM, POST, "drop-spell-use reset-misfortune"),
]


def arguments(scene):
    uses = [{"name": "Thaw", "reversed": True, "effects": {}}]
    spell = OwnSpellFactory(campaign=scene.gm.campaign, other_uses=uses)
    OwnMisfortuneFactory(campaign=scene.gm.campaign)
    return {
        "spell_key": spell.key,
        "use_number": 1,
        "list_key": "bell",
        "misfortune": "doom",
        "place": 1,
    }
