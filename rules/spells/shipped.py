"""The spells that every campaign starts with."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.effects import read_effects
from rules.spells.definitions import CLERIC, MAGIC_USER, SpellDefinition, SpellList, Use


def _read(key: str, school: str, fields: dict[str, Any]) -> SpellDefinition:
    usual = {"name": fields["name"], "effects": fields.pop("effects", {})}
    uses = tuple(
        Use(use["name"], read_effects(use["effects"], use["name"]), use.get("reversed", False))
        for use in (usual, *fields.pop("uses", ()))
    )
    return SpellDefinition(key=key, school=school, uses=uses, **fields)


def _load(school: str) -> list[SpellDefinition]:
    text = files("rules.spells").joinpath(f"{school}.toml").read_text(encoding="utf-8")
    return [_read(key, school, fields) for key, fields in tomllib.loads(text).items()]


SPELLS = SpellList([*_load(MAGIC_USER), *_load(CLERIC)])
