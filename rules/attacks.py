"""Attack rolls and their damage (X4, H4, H5, C3-C6, P7)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.dice import Ask, Dice, Faces, Rolled, Stated, parse, roll_many
from rules.dice.arithmetic import Number, add
from rules.house_rules import HouseRules

RANGES = {"short": 1, "medium": 0, "long": -1}
FROM_BEHIND = 2
# By the percentage of the target that is hidden.
CONCEALMENT = {0: 0, 25: -1, 50: -2, 75: -3, 90: -4}
COVER = {0: 0, 25: -2, 50: -4, 75: -6, 90: -8}

MISHAPS = (
    "drops the weapon",
    "slips to one knee",
    "weapon stuck fast",
    "left wide open",
    "a strap snaps",
    "stumbles into a friend",
    "sweat in the eyes",
    "spills the pack",
)
LEAST_DAMAGE = 1


@dataclass(frozen=True, slots=True)
class Strike:
    """One attack about to be rolled. With no `ac`, the table judges whether it hits."""

    label: str
    bonus: int
    damage: str
    damage_bonus: int = 0
    ac: int | None = None
    multiplier: int = 1
    # Of the friend who is in the way of a shot into melee.
    friend_ac: int | None = None

    @property
    def written_damage(self) -> str:
        """Such as "d8+1", with every bonus. Empty if it does none."""
        if not self.damage:
            return ""
        with_bonus = add([(1, parse(self.damage)), (1, Number(self.damage_bonus))])
        written = re.sub(r"\b1d", "d", str(with_bonus))
        return written if self.multiplier == 1 else f"({written})×{self.multiplier}"

    def damage_for(self, rolled: int, *, doubled: bool = False) -> int:
        return max(LEAST_DAMAGE, self.with_bonus(rolled, doubled=doubled)) * self.multiplier

    def with_bonus(self, rolled: int, *, doubled: bool = False) -> int:
        return rolled * (2 if doubled else 1) + self.damage_bonus


@dataclass(slots=True)
class Blow:
    strike: Strike
    natural: int | None
    hit: bool
    doubled: bool = False
    # It missed its target and hit the friend.
    stray: bool = False
    mishap: str = ""
    rolled: Rolled | None = None
    damage: int = 0
    # What was given in place of its dice.
    stated: Stated | None = None

    @property
    def total(self) -> int:
        return (self.natural or 0) + self.strike.bonus


def obstruction(cover: int, concealment: int) -> int:
    """Only the worse of the two counts."""
    return min(COVER[cover], CONCEALMENT[concealment])


def hits(natural: int, bonus: int, ac: int | None) -> bool:
    return natural == 20 or (natural != 1 and (ac is None or natural + bonus >= ac))


def chance(bonus: int, ac: int) -> Fraction:
    return Fraction(sum(hits(natural, bonus, ac) for natural in range(1, 21)), 20)


def needed(bonus: int, ac: int) -> int:
    """The lowest face that hits."""
    return min(20, max(2, ac - bonus))


def stray_faces(strike: Strike, house: HouseRules) -> list[int]:
    """The faces on which a shot hits the friend in its way (P7, C6)."""
    return [face for face in range(1, 21) if _judge(strike, face, house).stray]


def _hint(strike: Strike) -> str:
    return "" if strike.ac is None else f"needs {needed(strike.bonus, strike.ac)}"


def attack(
    strikes: Sequence[Strike], house: HouseRules, dice: Dice, *, sure: bool = False
) -> list[Blow]:
    """Roll every attack at once, then all the damage. `sure` is the GM ruling that they hit."""
    if sure:
        blows = [Blow(strike, None, hit=True) for strike in strikes]
    else:
        results = dice.roll_or_state([Ask(s.label, 20, hint=_hint(s)) for s in strikes])
        blows = [_blow(s, result, house) for s, result in zip(strikes, results, strict=True)]
    _roll_damage(blows, dice)
    if house.naturals == "dramatic":
        fumbles = [blow for blow in blows if blow.natural == 1 and not blow.stray]
        asks = [Ask(f"{blow.strike.label}: mishap", len(MISHAPS)) for blow in fumbles]
        for blow, (face,) in zip(fumbles, dice.roll_all(asks), strict=True):
            blow.mishap = MISHAPS[face - 1]
    return blows


def redirect(blow: Blow, strike: Strike, house: HouseRules, dice: Dice) -> Blow:
    """The same roll against a new target. Damage is rolled only if it wasn't before."""
    if blow.natural is None:
        return replace(blow, strike=strike)
    turned = _judge(strike, blow.natural, house)
    if blow.rolled and (turned.hit or turned.stray):
        return replace(turned, rolled=blow.rolled, damage=blow.damage)
    _roll_damage([turned], dice)
    return turned


def _roll_damage(blows: Sequence[Blow], dice: Dice) -> None:
    wounding = [b for b in blows if (b.hit or b.stray) and b.strike.damage and not b.rolled]
    if not wounding:
        return
    asked = [(_damage_label(blow), parse(blow.strike.damage)) for blow in wounding]
    bonuses = [0 if blow.doubled else blow.strike.damage_bonus for blow in wounding]
    for blow, rolled in zip(wounding, roll_many(dice, asked, bonuses), strict=True):
        blow.rolled = rolled
        blow.damage = blow.strike.damage_for(rolled.total, doubled=blow.doubled)


def _damage_label(blow: Blow) -> str:
    is_doubled = blow.doubled or blow.strike.multiplier > 1
    return f"{blow.strike.label}: damage{', before doubling' if is_doubled else ''}"


def _blow(strike: Strike, result: Faces | Stated, house: HouseRules) -> Blow:
    if not isinstance(result, Stated):
        return _judge(strike, result[0], house)
    blow = Blow(strike, None, result.success, stated=result)
    if result.damage is not None:
        blow.rolled, blow.damage = Rolled(result.damage), result.damage
    return blow


def _judge(strike: Strike, natural: int, house: HouseRules) -> Blow:
    blow = Blow(strike, natural, hits(natural, strike.bonus, strike.ac))
    blow.doubled = natural == 20 and house.naturals == "dramatic"
    if not blow.hit and strike.friend_ac is not None:
        every_miss = house.stray_shots == "miss"
        blow.stray = hits(natural, strike.bonus, strike.friend_ac) if every_miss else natural == 1
    return blow
