"""A school of magic dice (M4), and what can go wrong in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.effects import Effects, read_effects

MISHAP, DOOM = "mishap", "doom"


@dataclass(frozen=True)
class Misfortune:
    """A mishap or a doom. Its effects fall on the caster, and may use the spell's dice."""

    text: str
    effects: Effects


@dataclass(frozen=True, kw_only=True)
class School:
    key: str
    name: str
    summary: str
    # In the order of a d6.
    mishaps: tuple[Misfortune, ...]
    # In the order that they come.
    dooms: tuple[Misfortune, ...]

    @property
    def misfortunes(self) -> dict[str, tuple[Misfortune, ...]]:
        return {MISHAP: self.mishaps, DOOM: self.dooms}


def read_misfortune(text: str, effects: Mapping[str, Any], name: str) -> Misfortune:
    """`name` is that of a condition that is given none."""
    return Misfortune(text, read_effects({**effects, "aimed_at": "caster"}, name))
