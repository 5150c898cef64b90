"""Bringing the magic in an older export up to date. Migrations do the same for a database."""

import re
from typing import Any

# Release 0.1.0 knew by its name that a spell healed or hurt. A migration uses these too, so they
# must never change.
HEALS = r"\bheal(?:s|ing)?\b|\bcure \w+ wounds\b"
HURTS = r"\bcause \w+ wounds\b"
DICE = r"\b([0-9]{0,2})d([0-9]{1,3})(?: ?([-+]) ?([0-9]{1,3}))?\b"
WOUNDS = {"light": "1d6+1", "serious": "2d6+2", "critical": "3d6+3"}
MOST_HP = 9999


def name_each_castings_way(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for casting in tables.get("spellbooks.casting", {}).values():
        casting.setdefault("way", "slots" if casting.get("slot") else "words")


def effects_by_name(name: str) -> dict[str, str] | None:
    name = name.lower()
    if re.search(HURTS, name):
        return {"amount": _dice_in(name), "most": "1"}
    if re.search(HEALS, name):
        return {"does": "heals", "amount": _dice_in(name), "aimed_at": "friends", "most": "1"}
    return None


def _dice_in(name: str) -> str:
    """Dice that are written in it come first, unless they can't be an amount."""
    if written := re.search(DICE, name):
        count, sides = int(written[1] or 1), int(written[2])
        bonus = int(written[3] + written[4]) if written[3] else 0
        if count and sides > 1 and 1 <= count * sides + bonus <= MOST_HP:
            return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"
    return next((dice for word, dice in WOUNDS.items() if word in name), WOUNDS["light"])


def store_what_names_did(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for spell in tables.get("spellbooks.spell", {}).values():
        spell.setdefault("effects", effects_by_name(str(spell.get("name", ""))))
