"""The spells and schools that every campaign starts with."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.effects import read_effects
from rules.spells.definitions import CLASSIC, SpellDefinition, SpellList, Use
from rules.spells.schools import School, read_misfortune


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files("rules.spells").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def _use(fields: dict[str, Any]) -> Use:
    effects = read_effects(fields.get("effects", {}), fields["name"])
    also = tuple(fields.get("also", ()))
    is_reversed, only_on = fields.get("reversed", False), fields.get("only_on", "")
    return Use(fields["name"], effects, is_reversed, also, only_on)


def _spell(key: str, school: str, fields: dict[str, Any]) -> SpellDefinition:
    figures = {name: fields[name] for name in ("name", "level", "range", "duration", "summary")}
    uses = tuple(map(_use, (fields, *fields.get("uses", ()))))
    return SpellDefinition(key=key, school=school, uses=uses, **figures)


def _school(key: str, fields: dict[str, Any]) -> School:
    mishaps, dooms = (
        tuple(read_misfortune(each["text"], each["effects"], "") for each in fields[kind])
        for kind in ("mishaps", "dooms")
    )
    return School(
        key=key, name=fields["name"], summary=fields["summary"], mishaps=mishaps, dooms=dooms
    )


def _shipped() -> SpellList:
    schools = [_school(key, fields) for key, fields in _load("schools").items()]
    lists = [*CLASSIC, *(school.key for school in schools)]
    spells = [_spell(key, each, fields) for each in lists for key, fields in _load(each).items()]
    return SpellList(spells, schools)


SPELLS = _shipped()
