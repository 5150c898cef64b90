"""What a sheet from before classes were data is given, so that its figures don't change.

A migration and the import of older files both use this, so what it does must never change.
"""

from typing import Any


def is_a_halfling(character_class: object, ancestry: object) -> bool:
    return character_class == "halfling" or str(ancestry).casefold().split()[-1:] == ["halfling"]


def keep_figures(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for sheet in tables.get("sheets.adventurer", {}).values():
        sheet.setdefault("xp_bonus", 0)
        if is_a_halfling(sheet.get("character_class"), sheet.get("ancestry")):
            sheet.setdefault("missile_bonus", 0)
