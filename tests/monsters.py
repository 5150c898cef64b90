"""Monsters with special attacks and defences, as a GM's own bestiary would have them."""

from tests.factories import MonsterFactory


def rider(name, effects, **parts):
    return {"special_attacks": [{"name": name, "effects": effects, **parts}]}


PARALYSIS = {"condition": "Paralysed", "lasts": "2d4 turns", "save": "paralysis"}
DEADLY = {"does": "kills", "save": "death", "threat": "poison"}
SLOW = {"condition": "Poisoned", "lasts": "1 turn", "fatal": True, "save": "death"}
FIRE = {"aimed_at": "area", "save": "breath", "threat": "fire"}
STONE = {"condition": "Petrified", "save": "paralysis", "most": "1"}
REGROWS = {"regenerates": 3, "regenerates_after": 3, "scarred_by": ["fire", "acid"], "rises": True}

MONSTERS = {
    "Lurcher": {"attacks": "2 × claw 1d3 + paralysis, bite 1d3 + paralysis"}
    | rider("Paralysis", PARALYSIS | {"threat": "ghouls' paralysis"}),
    "Stinger": {"attacks": "bite 2d8, sting 1d4"} | rider("Venom", DEADLY, attacks="sting"),
    "Weaver": {"attacks": "bite 1d4"} | rider("Venom", SLOW),
    "Barrow king": {
        "attacks": "touch + energy drain",
        "defences": {"immune_to": ["plain weapons", "sleep"], "half_from": ["silver", "fire"]},
    }
    | rider("Energy drain", {"drains": 1}),
    "Gloom": {"attacks": "touch 1d4"} | rider("Chill", {"saps": 4, "lasts": "8 turns"}),
    "Tick": {"attacks": "beak 1d3"} | rider("Blood drain", {"each_round": "2"}, clings=True),
    "Bruin": {"attacks": "2 × claws 1d3, bite 1d6"}
    | rider("Hug", {"amount": "2d8"}, attacks="claw", hits_needed=2),
    "Drake": {"attacks": "bite 1d6 or breath", "defences": {"immune_to": ["fire"]}}
    | rider("Breath", FIRE, attacks="breath", declared=True, by_current_hp=True, uses=2),
    "Starer": {"attacks": "bite 1d4, gaze + petrification"}
    | rider("Gaze", STONE, attacks="gaze", declared=True, strikes_too=True),
    "Grendel": {"attacks": "bite 1d6", "defences": REGROWS},
}


def stock(gm, *names):
    """Each has 2 HD (so +1 to hit), 15 HP, AC 12 and no fear."""
    for name in names:
        figures = {"hit_dice": "2", "hp": 15, "morale": 12} | MONSTERS[name]
        MonsterFactory(owner=gm.member.user, name=name, **figures)
