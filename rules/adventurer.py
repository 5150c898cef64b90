"""Rolling up an adventurer, and the figures that hang on a sheet (X1-X4)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.abilities import ABILITIES
from rules.classes.definitions import ANY_SCORE, LAST_HIT_DIE, Ancestry, CharacterClass
from rules.dice import Ask, Dice, Faces
from rules.health import MOST, Health
from rules.house_rules import HouseRules
from rules.refusal import Refusal

ALIGNMENTS = ("Lawful", "Neutral", "Chaotic")


@dataclass(frozen=True)
class Start:
    """The 3d6 behind each ability that was rolled, and behind the gold."""

    abilities: Mapping[str, Faces]
    gold_dice: Faces

    @property
    def gold(self) -> int:
        return sum(self.gold_dice) * 10


def roll_up(dice: Dice, whose: str = "") -> Start:
    """`whose` tells the dice apart, where several are rolled up at once."""
    owner = f"{whose}: " if whose else ""
    asks = [Ask(f"{owner}{name.title()}", 6, 3) for name in (*ABILITIES, "gold")]
    *scores, gold = dice.roll_all(asks)
    return Start(dict(zip(ABILITIES, scores, strict=True)), gold)


def may_reroll(ancestry: Ancestry) -> tuple[str, ...]:
    """The abilities of which one can be rerolled (K6)."""
    if ancestry.reroll == ANY_SCORE:
        return ABILITIES
    return (ancestry.reroll,) if ancestry.reroll else ()


def reroll(score: int, dice: Dice, label: str) -> tuple[Faces, int]:
    """The dice, and the score that stands: the better one (K6)."""
    faces = dice.roll_sum(label, 6, 3)
    return faces, max(score, sum(faces))


def attack_bonus(class_: CharacterClass, level: int, house: HouseRules) -> int:
    return class_.attack_bonus(level) if house.attack_bonus == "class" else 0


def attacks_on_the_weak(level: int, *, cleaves: bool) -> int:
    """One for each Hit Die (P9)."""
    return min(level, LAST_HIT_DIE) if cleaves else 1


def weapon_bonuses(
    missile: bool, magic: int, modifiers: Mapping[str, int], house: HouseRules
) -> tuple[int, int]:
    """What the wielder and the weapon's magic add to the attack roll, and to damage."""
    if missile:
        return modifiers.get(house.missile_ability, 0) + magic, magic
    strength = modifiers.get("strength", 0)
    if house.strength_damage == "no":
        return strength + magic, magic
    return strength + magic, strength + magic


def experience(earned: int, bonus_percent: int) -> int:
    return earned * (100 + bonus_percent) // 100


def read_hit_points(text: str) -> Health:
    """As on paper: "15", or "11/15" for someone who is hurt."""
    match = re.fullmatch(r"([0-9]{1,9})(?: *(?:/|of) *([0-9]{1,9}))?", text.strip())
    hp, most = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not (hp >= 1 and 1 <= most <= MOST):
        raise Refusal(
            f"“{text[:20]}” won't do. Use a number from 1 to {MOST:,}, or two, as in 11/15."
        )
    if hp > most:
        raise Refusal(f"{hp} is more than the maximum, {most}. What is left comes first: 11/15.")
    return Health(hp, most)
