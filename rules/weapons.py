"""Something to attack with: a carried weapon, or a monster's routine."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from rules import monster_weapons
from rules.damage_by_weapon import with_weapon_dice
from rules.dice import parse
from rules.house_rules import HouseRules
from rules.monster_attacks import Attack, Routine, read_attacks, write_attacks


class Way(StrEnum):
    """How a carried thing is used, if not in its usual way."""

    USUAL = ""
    BACKSTAB = "backstab"
    THROWN = "thrown"
    # Against the kind of foe that it was made for (G5).
    FOE = "foe"


def key_of(item: int, way: Way = Way.USUAL) -> str:
    return f"{way}:item:{item}" if way else f"item:{item}"


@dataclass(frozen=True, slots=True)
class Swing:
    name: str
    bonus: int
    damage: str
    damage_bonus: int = 0
    note: str = ""
    # 2 for a backstab.
    multiplier: int = 1
    # The heap that one is crossed off.
    spends: int | None = None
    # The condition that does its damage again in the next round (G2).
    lingers: str = ""
    undead_only: bool = False


@dataclass(frozen=True, slots=True)
class Weapon:
    key: str
    name: str
    swings: tuple[Swing, ...]
    missile: bool = False
    length: str = "short"
    hands: int = 1
    slow: bool = False
    crossbow: bool = False
    # For a carried thing.
    item: int | None = None
    way: Way = Way.USUAL
    # How many shots there are to hand, if they are counted, and what is shot after those.
    supply: int | None = None
    afterwards: Swing | None = None

    def volley(self, shots: int) -> tuple[Swing, ...]:
        if self.supply is None or shots <= self.supply:
            return self.swings * shots
        rest = (self.afterwards,) * (shots - self.supply) if self.afterwards else ()
        return self.swings * self.supply + rest

    def with_bonuses(self, attack: int, damage: int) -> "Weapon":
        if not (attack or damage):
            return self
        swings = (
            replace(swing, bonus=swing.bonus + attack, damage_bonus=swing.damage_bonus + damage)
            for swing in self.swings
        )
        return replace(self, swings=tuple(swings))

    def with_extra_damage(self, dice: str) -> "Weapon":
        swings = (replace(s, damage=f"{s.damage}+{dice}") if s.damage else s for s in self.swings)
        return replace(self, swings=tuple(swings))

    @property
    def deadliest(self) -> Swing:
        return max(self.swings, key=_mean_damage) if len(self.swings) > 1 else self.swings[0]


@lru_cache(maxsize=1024)
def of_a_monster(attacks: str, bonus: int, extra: int, house: HouseRules) -> tuple[Weapon, ...]:
    """Its routines, or under H8 each single attack, the deadliest first (P9)."""
    routines = with_weapon_dice(read_attacks(attacks))
    if house.routines == "one":
        singles = {Attack(a.name, a.damage, 1, a.note): None for each in routines for a in each}
        routines = tuple((attack,) for attack in sorted(singles, key=_mean_damage, reverse=True))
    return tuple(_weapon(routine, bonus, extra) for routine in routines)


def _weapon(routine: Routine, bonus: int, extra: int) -> Weapon:
    swings = tuple(
        Swing(attack.name, bonus, attack.damage, extra, attack.note)
        for attack in routine
        for _ in range(attack.times)
    )
    name = ", ".join(attack.name for attack in routine if attack.name) or "strike"
    known = [monster_weapons.named_by(attack.name) for attack in routine]
    missile = all(thing.kind == "missile" for thing in known)
    # Natural attacks are short (P10). A block that says only "weapon" is taken as medium.
    length = known[0].length or ("medium" if "weapon" in name else "short")
    return Weapon(
        write_attacks([routine]),
        name[0].upper() + name[1:],
        swings,
        missile,
        length,
        hands=max(thing.hands for thing in known),
        slow=all(monster_weapons.is_slow(attack.name) for attack in routine),
        crossbow="crossbow" in name.casefold(),
    )


def _mean_damage(attack: Attack | Swing) -> Fraction:
    return parse(attack.damage).mean if attack.damage else Fraction(0)
