"""The classic monsters that every campaign starts with."""

import tomllib
from importlib.resources import files
from typing import Any

from encounters.bestiary.statblocks.saves import saves_as
from rules.defences import read_defences
from rules.experience import monster_xp
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice
from rules.special_attacks import read_special_attacks
from rules.stat_block import StatBlock


def _monster(name: str, entry: dict[str, Any]) -> StatBlock:
    hit_dice = HitDice.parse(entry["hit_dice"])
    return StatBlock(
        name,
        hit_dice=hit_dice,
        ac=entry["ac"],
        attacks=read_attacks(entry["attacks"]),
        morale=entry["morale"],
        saves=saves_as(entry["saves_as"]),
        move=entry["move"],
        special=entry["special"],
        special_attacks=read_special_attacks(entry.get("special_attacks", ())),
        defences=read_defences(entry.get("defences", {})),
        # Left to follow the Hit Dice where it can, so that "ogre hd6" is worth more.
        xp=None if entry["xp"] == monster_xp(hit_dice) else entry["xp"],
        appearing=entry["appearing"],
        treasure=entry["treasure"],
        spells=tuple(entry.get("spells", ())),
    )


_DATA = files("encounters.bestiary.statblocks").joinpath("shipped.toml").read_text(encoding="utf-8")
SHIPPED = tuple(_monster(name, entry) for name, entry in tomllib.loads(_DATA).items())
