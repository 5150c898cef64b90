"""Who attacks whom, with what, and how often (P6, P7, P9, P10)."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import DeclaredAction, Intent
from rules.combat.deeds import Pair
from rules.thieves import is_a_backstab
from rules.weapons import Swing, Weapon, WeaponUse, key_of

ON_THE_MOVE = -2
# How many can get at one foe at a time.
CROWD = 3
LENGTHS = ("short", "medium", "long")


def weapon_for(fighter: Fighter, intent: Intent) -> Weapon:
    """The declared one if they still have it, or else the first that suits."""
    for weapon in fighter.weapons:
        if weapon.key == intent.weapon:
            return weapon
        # A thief has one backstab, with whichever blade is first to hand.
        if is_a_backstab(weapon.key) and is_a_backstab(intent.weapon):
            return weapon
    suited = (w for w in usual_weapons(fighter) if w.missile == intent.shoots)
    return next(suited, fighter.weapons[0])


def as_its_weapon_is_used(fighter: Fighter, intent: Intent) -> Intent:
    """Melee with a bow is a shot, and a shot with a dagger is a throw (G2)."""
    weapon = next((each for each in fighter.weapons if each.key == intent.weapon), None)
    if not (intent.action.uses_a_weapon and weapon and weapon.item):
        return intent
    if weapon.missile:
        return replace(intent, action=DeclaredAction.SHOOT)
    thrown = key_of(weapon.item, WeaponUse.THROWN)
    can_throw = weapon.use == WeaponUse.USUAL and any(
        each.key == thrown for each in fighter.weapons
    )
    return replace(intent, weapon=thrown) if intent.shoots and can_throw else intent


def while_withdrawing(fighter: Fighter, intent: Intent) -> Intent:
    """A withdrawal with someone to attack is that attack. A shot is made on the move (F3)."""
    shoots = weapon_for(fighter, intent).missile
    action = DeclaredAction.SHOOT if shoots else DeclaredAction.MELEE
    return replace(intent, action=action, withdrawing=True, moving=shoots)


def usual_weapons(fighter: Fighter) -> list[Weapon]:
    """Nobody throws their dagger or their oil unasked."""
    return [weapon for weapon in fighter.weapons if weapon.use == WeaponUse.USUAL]


def next_of_its_group(battle: Battle, fallen: Fighter, taken: Collection[int]) -> Fighter | None:
    """The one who steps up for a fallen target. Nothing hidden is drawn into a fight this way."""
    others = [
        fighter
        for fighter in battle.fighters.values()
        if fighter.group == fallen.group and fighter.id not in taken
        if fighter.is_a_target and not fighter.hidden
    ]
    return next((f for f in others if f.id > fallen.id), others[0] if others else None)


def _heirs(battle: Battle) -> dict[int, Fighter]:
    """Each fallen target's own successor, while some are free, so that not all turn on one."""
    aimed_at = {pk for squad in battle.squads for pk in squad.intent.targets}
    heirs = {}
    for fallen in filter(None, map(battle.find, sorted(aimed_at))):
        if not fallen.is_a_target and (heir := next_of_its_group(battle, fallen, aimed_at)):
            heirs[fallen.id] = heir
            aimed_at.add(heir.id)
    return heirs


def targets(battle: Battle, intent: Intent) -> list[Fighter]:
    found: dict[int, Fighter] = {}
    heirs = None
    for pk in intent.targets:
        target = battle.find(pk)
        if target and not target.is_a_target:
            heirs = _heirs(battle) if heirs is None else heirs
            target = heirs.get(pk) or next_of_its_group(battle, target, {*found, *intent.targets})
        if target:
            found[target.id] = target
    return list(found.values())


def reach(battle: Battle, intent: Intent) -> int | None:
    """How many may attack, or None for all. A crowd for each target thins as the targets fall."""
    if not is_a_crowd(intent):
        return intent.reach
    return CROWD * max(1, len(targets(battle, intent)))


def is_a_crowd(intent: Intent) -> bool:
    """Whether three close on each foe, as they do unless the GM has given a number (F4)."""
    if intent.reach is None:
        return intent.action.closes
    return intent.reach == CROWD * len(intent.targets) and intent.action.closes


def at_close_quarters(battle: Battle, attackers: Sequence[int]) -> list[Fighter]:
    """Enemies already in melee with them, for when the declared targets are gone."""
    side = battle.fighters[attackers[0]].side
    near = sorted({b for a, b in battle.engaged() if a in attackers and b in battle.fighters})
    foes = (battle.fighters[pk] for pk in near)
    return [foe for foe in foes if foe.side != side and foe.is_a_target and not foe.hidden]


def pair_off(attackers: Sequence[int], foes: Sequence[Fighter], already: int = 0) -> list[Pair]:
    """Deal the attackers out over the foes in turn, going on from `already` who have struck."""
    return [(pk, foes[(already + n) % len(foes)].id) for n, pk in enumerate(attackers) if foes]


def melee_rank(weapon: Weapon, *, opening: bool) -> int:
    """Lower strikes first: the long weapon as they close, and the short one afterwards."""
    length = LENGTHS.index(weapon.length) if weapon.length in LENGTHS else 1
    return 2 - length if opening else length


def shots(battle: Battle, fighter: Fighter, weapon: Weapon, *, moving: bool) -> int:
    if not battle.options.two_shots:
        return 1
    if weapon.crossbow:
        return int(not fighter.unloaded)
    # A routine of several shots already says how fast it is.
    return 1 if moving or len(weapon.swings) > 1 else 2


def is_empty_afterwards(battle: Battle, weapon: Weapon, *, moving: bool) -> bool:
    """Standing still reloads a crossbow, whether or not it was shot first."""
    return battle.options.two_shots and weapon.crossbow and moving


def moving_penalty(battle: Battle, fighter: Fighter, *, moving: bool) -> int:
    is_hindered = moving and not fighter.shoots_on_the_move
    return ON_THE_MOVE if battle.options.two_shots and is_hindered else 0


def friend_in_the_way(
    battle: Battle, shooter: Fighter, target: Fighter, intent: Intent
) -> Fighter | None:
    if battle.house.stray_shots == "never":
        return None
    if intent.friend is not None:
        named = battle.fighters.get(intent.friend)
        return named if named and named.is_a_target and named is not shooter else None
    near = (battle.fighters.get(b) for a, b in sorted(battle.engaged()) if a == target.id)
    friends = (f for f in near if f and f.side == shooter.side and f is not shooter)
    return next((friend for friend in friends if friend.is_a_target), None)


def melee_swings(
    battle: Battle, fighter: Fighter, weapon: Weapon, target: Fighter, intent: Intent
) -> tuple[Swing, ...]:
    per_hd = fighter.attacks_on_the_weak
    sneaking = weapon.swings[0].multiplier > 1
    if (
        battle.options.attacks_per_hit_die
        and intent.many
        and target.weak
        and per_hd > len(weapon.swings)
        and not sneaking
    ):
        return (weapon.deadliest,) * per_hd
    return weapon.swings
