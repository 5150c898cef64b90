"""A monster's special attacks and defences in words, and which of its figures are guesses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.defences import Defences, describe_defences, read_defences
from rules.special_attacks import SpecialAttack, describe_special_attack, read_special_attacks
from sheets.models import Statistics

FIGURES = {
    "name": "name",
    "hit_dice": "Hit Dice",
    "hp": "HP",
    "ac": "AC",
    "attacks": "attacks",
    "attack_bonus": "attack bonus",
    "morale": "morale",
    "saves": "saves",
    "move": "move",
    "special_attacks": "special attacks",
    "defences": "defences",
    "spells": "spells",
    "caster_level": "caster level",
    "xp": "XP",
    "appearing": "number appearing",
    "treasure": "treasure",
    "special": "notes",
}


@dataclass(frozen=True)
class SpecialLine:
    name: str
    text: str
    is_unsure: bool

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def special_lines(
    special_attacks: Sequence[SpecialAttack], defences: Defences, unsure: Collection[str] = ()
) -> list[SpecialLine]:
    lines = [
        SpecialLine(each.name, describe_special_attack(each), "special_attacks" in unsure)
        for each in special_attacks
    ]
    if defences:
        said = "; ".join(describe_defences(defences))
        lines.append(SpecialLine("Defences", said, "defences" in unsure))
    return lines


def special_lines_of(row: Statistics) -> list[SpecialLine]:
    special_attacks = read_special_attacks(row.special_attacks)
    return special_lines(special_attacks, read_defences(row.defences), row.unsure)


def guesses(unsure: Collection[str]) -> list[str]:
    """Those figures' names, in a stat block's order."""
    return [label for name, label in FIGURES.items() if name in unsure]


def spoils(xp: int, row: Statistics) -> list[str]:
    """Such as "25 XP", "appearing 1d6" and "treasure B"."""
    printed = (("appearing", row.appearing), ("treasure", row.treasure))
    return [f"{xp:,} XP", *(f"{label} {value}" for label, value in printed if value)]
