"""The common kinds of special attack, with the figures that they have unless told otherwise."""

from typing import Any

from rules.conditions import CHARMED
from rules.special_attacks import SpecialAttack, read_special_attack

KILLED = {"does": "kills", "save": "death"}
PARALYSED = {
    "condition": "Paralysed",
    "lasts": "2d4 turns",
    "save": "paralysis",
    "threat": "paralysis",
}
PETRIFIED = {"condition": "Petrified", "save": "paralysis", "threat": "petrification"}
BEWITCHED = {"condition": CHARMED, "save": "spells", "threat": "charm"}


def _usual(name: str, effects: dict[str, Any], **parts: Any) -> SpecialAttack:
    return read_special_attack({"name": name, "effects": effects, **parts})


USUAL_SPECIAL_ATTACKS = {
    each.name: each
    for each in (
        _usual("Poison", KILLED | {"threat": "poison"}),
        _usual("Paralysis", PARALYSED),
        _usual("Petrification", PETRIFIED),
        _usual("Level drain", {"drains": 1}),
        _usual(
            "Breath",
            {"save": "breath", "threat": "fire", "aimed_at": "area"},
            attacks="breath",
            declared=True,
            by_current_hp=True,
            uses=3,
        ),
        _usual("Gaze", PETRIFIED | {"most": "1"}, attacks="gaze", declared=True),
    )
}
