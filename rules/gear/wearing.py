"""What is worn and what is in hand, and what that adds to AC and saves (X4, G2, G5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules import armour
from rules.gear.things import AMMUNITION, WEAPONS, Gear, Kind, Stored

Row = TypeVar("Row", bound=Stored)
HANDS = 2


@dataclass(frozen=True)
class Protection:
    suit: Gear | None
    shield: Gear | None
    charms: tuple[Gear, ...]
    # The two-handed weapon for which a shield is given up.
    instead_of_a_shield: Gear | None

    def armour_class(self, dexterity: int) -> int:
        return armour.armour_class(
            suits=[protects(self.suit)] if self.suit else [],
            shields=[protects(self.shield)] if self.shield else [],
            other=dexterity + sum(charm.bonus for charm in self.charms),
        )

    @property
    def saves(self) -> int:
        return sum(charm.bonus for charm in self.charms if charm.adds_to_saves)


UNPROTECTED = Protection(None, None, (), None)


def protects(thing: Gear) -> int:
    if thing.kind == Kind.SHIELD:
        return armour.SHIELD + thing.bonus
    return (armour.UNARMOURED if thing.ac is None else thing.ac) + thing.bonus


def protection(carried: Sequence[Stored]) -> Protection:
    worn = [row.gear for row in carried if row.worn and row.gear.quantity]
    shields = [thing for thing in worn if thing.kind == Kind.SHIELD]
    weapon = in_hand(carried) if shields else None
    free_hands = HANDS - (weapon.gear.hands if weapon else 0)
    usable = [shield for shield in shields if shield.hands <= free_hands]
    return Protection(
        suit=max((t for t in worn if t.kind == Kind.ARMOUR), key=protects, default=None),
        shield=max(usable, key=protects, default=None),
        charms=tuple(thing for thing in worn if thing.kind == Kind.CHARM),
        instead_of_a_shield=weapon.gear if weapon and not usable else None,
    )


def in_hand(carried: Iterable[Row]) -> Row | None:
    """The weapon last taken up. Until there is one, the first, and a blade before a bow."""
    weapons = (row for row in carried if row.gear.kind in WEAPONS and row.gear.quantity)
    return min(weapons, key=lambda row: (not row.worn, row.gear.kind != Kind.MELEE), default=None)


def must_choose_a_grip(carried: Sequence[Stored]) -> bool:
    """Whether it matters which weapon is in hand."""
    things = [(row.gear, row.worn) for row in carried if row.gear.quantity]
    has_a_shield = any(t.kind == Kind.SHIELD and t.hands and worn for t, worn in things)
    return has_a_shield and any(t.kind in WEAPONS and t.hands == HANDS for t, _ in things)


def can_be_taken_up(thing: Gear) -> bool:
    return thing.kind == Kind.CHARM or bool(_place(thing))


def is_a_choice(row: Stored, carried: Sequence[Stored]) -> bool:
    """Whether readying this weapon or these arrows would change a figure or a count."""
    if row.gear.kind in WEAPONS:
        return must_choose_a_grip(carried)
    has_rivals = any(other.gear.quantity for other in rivals(row, carried))
    return row.gear.purpose in AMMUNITION and (has_rivals or row.gear.bonus != 0)


def rivals(chosen: Stored, carried: Iterable[Row]) -> list[Row]:
    """What is put away when this is taken up: another suit, shield, weapon or quiver."""
    place = _place(chosen.gear)
    others = (row for row in carried if row.pk != chosen.pk)
    return [row for row in others if place and _place(row.gear) == place]


def _place(thing: Gear) -> str:
    if thing.kind in WEAPONS:
        return "hand"
    if thing.kind in (Kind.ARMOUR, Kind.SHIELD):
        return thing.kind
    return thing.purpose if thing.purpose in AMMUNITION else ""


def to_put_on(new: Sequence[Row], carried: Sequence[Row]) -> list[Row]:
    """Of things that have just come, which are taken up unasked. `carried` includes them."""
    chosen = [row for row in new if row.gear.kind == Kind.CHARM]
    for kind in (Kind.ARMOUR, Kind.SHIELD):
        offered = [row for row in new if row.gear.kind == kind and not row.worn]
        had = [r for r in carried if r.gear.kind == kind and r.gear.quantity and r not in offered]
        if offered and _is_better(best := max(offered, key=_protects), had):
            chosen.append(best)
    # Magic arrows are saved for when they are asked for, unless there are no others.
    for row in new:
        is_magic_ammunition = row.gear.purpose in AMMUNITION and row.gear.bonus
        if is_magic_ammunition and not any(other.gear.quantity for other in rivals(row, carried)):
            chosen.append(row)
    return chosen


def _is_better(new: Stored, had: Sequence[Stored]) -> bool:
    """Someone who wears less than their best has picked it, and keeps it."""
    worn = [_protects(row) for row in had if row.worn]
    return not worn or _protects(new) > max(worn) == max(map(_protects, had))


def in_its_place(gone: Gear, carried: Sequence[Row]) -> Row | None:
    """The best suit or shield that is left, once the one that was worn has gone."""
    if gone.kind not in (Kind.ARMOUR, Kind.SHIELD):
        return None
    left = [row for row in carried if row.gear.kind == gone.kind and row.gear.quantity]
    return None if any(row.worn for row in left) else max(left, key=_protects, default=None)


def _protects(row: Stored) -> int:
    return protects(row.gear)
