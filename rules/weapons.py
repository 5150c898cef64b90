"""Something to attack with: a carried weapon, or a monster's routine."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from rules import monster_weapons, threats
from rules.damage_by_weapon import with_weapon_dice
from rules.defences import Threat
from rules.dice import parse
from rules.house_rules import HouseRules
from rules.monster_attacks import EXPLANATION, Attack, Routine, read_attacks, write_attacks
from rules.special_attacks import SpecialAttack


class WeaponUse(StrEnum):
    """How a carried thing is used, if not in its usual way."""

    USUAL = ""
    BACKSTAB = "backstab"
    THROWN = "thrown"
    # Against the kind of foe that it was made for (G5).
    FOE = "foe"


def key_of(item: int, use: WeaponUse = WeaponUse.USUAL) -> str:
    return f"{use}:item:{item}" if use else f"item:{item}"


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
    # What defences take it for (F2), and what a hit brings with it (F1).
    threat: str = Threat.PLAIN_WEAPONS
    riders: tuple[SpecialAttack, ...] = ()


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
    use: WeaponUse = WeaponUse.USUAL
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
        """Only magic gives any, so it then counts as a magic weapon."""
        swings = (
            replace(swing, damage=f"{swing.damage}+{dice}", threat=Threat.MAGIC_WEAPONS)
            if swing.damage
            else swing
            for swing in self.swings
        )
        return replace(self, swings=tuple(swings))

    @property
    def deadliest(self) -> Swing:
        return max(self.swings, key=_deadliness) if len(self.swings) > 1 else self.swings[0]


@lru_cache(maxsize=1024)
def of_a_monster(
    attacks: str,
    bonus: int,
    extra: int,
    house: HouseRules,
    special_attacks: tuple[SpecialAttack, ...] = (),
    as_magic: bool = False,
) -> tuple[Weapon, ...]:
    """Its routines, or under H8 each single attack, the deadliest first (P9).

    Breath and gazes are left out, since they take no attack roll.
    """

    def swing(attack: Attack) -> Swing:
        riders = tuple(
            s for s in special_attacks if not s.declared and s.goes_with(attack.name, attack.note)
        )
        threat = Threat.MAGIC_WEAPONS if as_magic else threats.of_a_weapon(attack.name)
        note = "" if riders or EXPLANATION.match(attack.note) else attack.note
        return Swing(attack.name, bonus, attack.damage, extra, note, threat=threat, riders=riders)

    declared = [special for special in special_attacks if special.declared]
    routines = [
        tuple(attack for attack in routine if not any(s.goes_with(attack.name) for s in declared))
        for routine in with_weapon_dice(read_attacks(attacks))
    ]
    if house.routines == "one":
        singles = {Attack(a.name, a.damage, 1, a.note): None for each in routines for a in each}
        ranked = sorted(singles, key=lambda attack: _deadliness(swing(attack)), reverse=True)
        routines = [(attack,) for attack in ranked]
    return tuple(
        _weapon(routine, tuple(swing(attack) for attack in routine for _ in range(attack.times)))
        for routine in dict.fromkeys(routines)
        if routine
    )


def _weapon(routine: Routine, swings: tuple[Swing, ...]) -> Weapon:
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


def _deadliness(swing: Swing) -> tuple[bool, Fraction]:
    """A sting that kills counts for more than any bite."""
    mean = parse(swing.damage).mean if swing.damage else Fraction(0)
    return any(rider.is_deadly for rider in swing.riders), mean
