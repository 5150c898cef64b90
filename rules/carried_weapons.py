"""The attacks that carried gear offers: struck, shot or thrown (G2, G5)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rules import adventurer, thieves
from rules.defences import Threat
from rules.gear.things import UNARMED, WEAPONS, Gear, Kind, Purpose, Stored, full_name
from rules.house_rules import HouseRules
from rules.weapons import Swing, Weapon, WeaponUse, key_of

# The log warns from here down.
FEW_LEFT = 4
SPLASH_DAMAGE, SPLASH_RANGES = "1d8", "10/30/50"
# The condition that does the second round's damage.
SPLASHES: dict[str, str] = {Purpose.OIL: "Burning oil", Purpose.HOLY_WATER: "Holy water"}


class Carried(Stored, Protocol):
    @property
    def threat(self) -> str:
        """What defences take it for (F2)."""


@dataclass(frozen=True)
class Wielder:
    attack_bonus: int
    damage_bonus: int
    house: HouseRules
    missile_bonus: int
    modifiers: Mapping[str, int]

    def swing(self, name: str, damage: str, magic: int, *, missile: bool) -> Swing:
        to_hit, extra = adventurer.weapon_bonuses(missile, magic, self.modifiers, self.house)
        if missile:
            to_hit += self.missile_bonus
        return Swing(name, self.attack_bonus + to_hit, damage, extra + self.damage_bonus)


def attacks(
    natural: tuple[Weapon, ...],
    carried: Sequence[Carried],
    wielder: Wielder,
    *,
    backstabs: bool,
    has_fists: bool,
) -> tuple[Weapon, ...]:
    """Everything to attack with. The first is used when nothing has been chosen."""
    armed = [_weapon(row, row.gear.bonus, carried, wielder) for row in _weapons_among(carried)]
    weapons = [*natural, *armed]
    if backstabs:
        weapons += [thieves.backstab(weapon) for weapon in armed if not weapon.missile][:1]
    if has_fists or not weapons:
        weapons.append(_fists(wielder))
    return (*weapons, *_other_uses(carried, wielder))


def _fists(wielder: Wielder) -> Weapon:
    swing = wielder.swing(UNARMED.name, UNARMED.damage, 0, missile=False)
    return Weapon(key_of(0), UNARMED.name, (swing,), length=UNARMED.length, hands=0)


def _other_uses(carried: Sequence[Carried], wielder: Wielder) -> Iterator[Weapon]:
    """They are offered, and never used unasked."""
    for row in _weapons_among(carried):
        thing = row.gear
        if thing.foe:
            weapon = _weapon(row, thing.foe_bonus, carried, wielder)
            name = f"{weapon.name} against {thing.foe}"
            yield replace(weapon, key=key_of(row.pk, WeaponUse.FOE), name=name, use=WeaponUse.FOE)
        if thing.kind == Kind.MELEE and thing.ranges:
            swing = wielder.swing(full_name(thing), thing.damage, thing.bonus, missile=True)
            yield _thrown(row, replace(swing, threat=row.threat))
    for row in carried:
        if row.gear.purpose in SPLASHES and row.gear.quantity:
            swing = wielder.swing(full_name(row.gear), SPLASH_DAMAGE, 0, missile=True)
            lingers, is_holy = SPLASHES[row.gear.purpose], row.gear.purpose == Purpose.HOLY_WATER
            swing = replace(swing, threat="" if is_holy else Threat.FIRE)
            yield _thrown(row, replace(swing, spends=row.pk, lingers=lingers, undead_only=is_holy))


def ammunition(weapon: Gear, carried: Sequence[Carried]) -> list[Carried]:
    """The heap that is shot from, then the one after it. Magic is spent only if it was chosen."""
    heaps = [row for row in carried if weapon.shoots and row.gear.purpose == weapon.shoots]
    chosen = [row for row in heaps if row.worn and row.gear.quantity][:1]
    plain = [row for row in heaps if not row.gear.bonus and row not in chosen]
    # Silver arrows have the longer name. An empty heap comes last.
    plain.sort(key=lambda row: (not row.gear.quantity, len(row.gear.name)))
    return [*chosen, *plain][:2]


def _weapons_among(carried: Sequence[Carried]) -> list[Carried]:
    return [row for row in carried if row.gear.kind in WEAPONS and row.gear.quantity]


def _weapon(row: Carried, magic: int, carried: Sequence[Carried], wielder: Wielder) -> Weapon:
    thing = row.gear
    name, missile = full_name(thing), thing.kind == Kind.MISSILE

    def swing(heap: Carried | None) -> Swing:
        bonus = magic + heap.gear.bonus if heap else magic
        made = wielder.swing(name, thing.damage, bonus, missile=missile)
        # A magic bow enchants its arrows. Otherwise it is the arrow that strikes.
        struck_by = heap if heap and row.threat != Threat.MAGIC_WEAPONS else row
        return replace(made, spends=heap.pk if heap else None, threat=struck_by.threat)

    heaps = ammunition(thing, carried)
    weapon = Weapon(
        key_of(row.pk),
        name,
        (swing(heaps[0] if heaps else None),),
        missile,
        thing.length or "medium",
        item=row.pk,
        hands=thing.hands,
        slow=thing.slow,
        crossbow=thing.shoots == Purpose.BOLTS,
    )
    if not heaps:
        return weapon
    # Running out stops nobody, but the bonus of the last magic arrow goes with it.
    afterwards = swing(heaps[1] if len(heaps) > 1 else None)
    return replace(weapon, supply=heaps[0].gear.quantity or None, afterwards=afterwards)


def _thrown(row: Carried, swing: Swing) -> Weapon:
    return Weapon(
        key_of(row.pk, WeaponUse.THROWN),
        f"{swing.name}, thrown",
        (swing,),
        missile=True,
        item=row.pk,
        use=WeaponUse.THROWN,
        supply=row.gear.quantity,
    )
