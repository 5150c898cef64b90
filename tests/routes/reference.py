from tests.routes.who import ANYONE, GET

RULES = [(ANYONE, GET, "rules rules-chapter rules-excerpt rules-spells")]


def arguments(scene):
    return {"chapter": "phased-combat", "rules": "P8+P12", "spell_list": "cleric"}
