"""The classic monsters that every campaign starts with."""

import tomllib
from importlib.resources import files
from typing import Any

from encounters.bestiary.statblocks.saves import saves_as
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice, StatBlock


def _monster(name: str, entry: dict[str, Any]) -> StatBlock:
    return StatBlock(
        name,
        hit_dice=HitDice.parse(entry["hit_dice"]),
        ac=entry["ac"],
        attacks=read_attacks(entry["attacks"]),
        morale=entry["morale"],
        saves=saves_as(entry["saves_as"]),
        move=entry["move"],
        special=entry["special"],
        spells=tuple(entry.get("spells", ())),
    )


_DATA = files("encounters.bestiary.statblocks").joinpath("shipped.toml").read_text(encoding="utf-8")
SHIPPED = tuple(_monster(name, entry) for name, entry in tomllib.loads(_DATA).items())
