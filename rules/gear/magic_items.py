"""The potions, wands, staffs and scrolls of protection that every campaign knows (M5)."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from rules.effects import read_effects
from rules.spells import Use
from rules.spells.definitions import MAGIC_USER

POTION, SCROLL, WAND, STAFF = "potion", "scroll", "wand", "staff"
A_POTION_LASTS = "1d6+6 turns"


@dataclass(frozen=True, kw_only=True)
class MagicItem:
    key: str
    # One of the four above.
    form: str
    # What it is "of", as in "fear". The usual name is first.
    names: tuple[str, ...]
    summary: str
    # Whose magic it is. Empty if anyone can use it.
    school: str
    needs_charges: bool
    uses: tuple[Use, ...]

    @property
    def name(self) -> str:
        return f"{self.form.title()} of {self.names[0]}"


def _use(name: str, effects: dict[str, Any], form: str) -> Use:
    if form == POTION:
        lasting = {"lasts": A_POTION_LASTS} if "condition" in effects else {}
        effects = effects | lasting | {"aimed_at": "friends"}
    return Use(name, read_effects(effects, name))


def _read(key: str, table: dict[str, Any]) -> MagicItem:
    form, _, of = key.replace("-", " ").replace(" esp", " ESP").partition(" of ")
    name = table.get("casts", of[0].upper() + of[1:])
    usual = {"name": name, "effects": table.get("effects", {})}
    return MagicItem(
        key=key,
        form=form,
        names=(of, *table.get("names", ())),
        summary=table["summary"],
        school=table.get("school", MAGIC_USER if form == WAND else ""),
        needs_charges=table.get("needs_charges", form in (WAND, STAFF)),
        uses=tuple(_use(**use, form=form) for use in (usual, *table.get("uses", ()))),
    )


_TABLES = tomllib.loads(files(__package__).joinpath("magic_items.toml").read_text(encoding="utf-8"))
MAGIC_ITEMS = {key: _read(key, table) for key, table in _TABLES.items()}
