"""Bringing the magic in an older export up to date. Migrations do the same for a database."""

from typing import Any


def name_each_castings_way(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for casting in tables.get("spellbooks.casting", {}).values():
        casting.setdefault("way", "slots" if casting.get("slot") else "words")
