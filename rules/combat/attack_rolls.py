"""A squad's attacks, rolled at once and landed one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules import attacks
from rules.attacks import Blow, Strike
from rules.combat import aiming
from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import Intent
from rules.combat.deeds import Pair
from rules.dice import Dice
from rules.weapons import Swing


@dataclass(slots=True)
class Aimed:
    attacker: Fighter
    target: Fighter
    swing: Swing
    bonus: int
    friend: Fighter | None = None
    # An attack per HD, which only a weak foe can take (P9).
    at_the_weak: bool = False
    missile: bool = False

    @property
    def ac(self) -> int:
        return self.target.ac_against(missile=self.missile)


@dataclass(frozen=True, slots=True)
class Landed:
    aimed: Aimed
    blow: Blow
    # Who took the damage, if anyone: the target, or the friend in the way.
    victim: Fighter | None
    damage: int
    # How much of the blow the victim's defences let through, and the damage that they stopped (F2).
    percent: int = 100
    resisted: int = 0


def aim(battle: Battle, intent: Intent, pairs: Sequence[Pair]) -> list[Aimed]:
    """Every roll that these attackers will make."""
    situation = intent.bonus
    aimed = []
    for attacker_id, target_id in pairs:
        attacker, target = battle.fighters[attacker_id], battle.fighters[target_id]
        weapon = aiming.weapon_for(attacker, intent)
        if intent.shoots:
            moving = intent.moving or attacker.prone
            bonus = situation + aiming.moving_penalty(battle, attacker, moving=moving)
            friend = aiming.friend_in_the_way(battle, attacker, target, intent)
            swings = weapon.volley(aiming.shots(battle, attacker, weapon, moving=moving))
            aimed += [
                Aimed(attacker, target, s, s.bonus + bonus, friend, missile=True) for s in swings
            ]
            continue
        swings = aiming.melee_swings(battle, attacker, weapon, target, intent)
        foes = [target]
        per_hd = len(swings) > len(weapon.swings)
        if per_hd and len(pairs) == 1:
            foes += [f for f in aiming.targets(battle, intent) if f.weak and f is not target]
        for n, swing in enumerate(swings):
            foe, bonus = foes[n % len(foes)], swing.bonus + situation
            aimed.append(Aimed(attacker, foe, swing, bonus, at_the_weak=per_hd and n > 0))
    return aimed


def roll_attacks(
    battle: Battle, intent: Intent, aimed: list[Aimed], dice: Dice, *, sure: bool = False
) -> list[Landed]:
    """Roll the attacks, and take their damage off the battle's fighters."""
    blows = attacks.attack([strike_of(each) for each in aimed], battle.house, dice, sure=sure)
    landed: list[Landed] = []
    felled: set[int] = set()
    for each, blow in zip(aimed, blows, strict=True):
        if each.target.id in felled and blow.natural != 1 and (heir := _heir(battle, intent, each)):
            each.target = heir
            if intent.shoots:
                each.friend = aiming.friend_in_the_way(battle, each.attacker, heir, intent)
            blow = attacks.redirect(blow, strike_of(each), battle.house, dice)
        victim = each.target if blow.hit else None
        if blow.stray:
            victim = each.friend
        # A blow meant for someone standing isn't spent on them once they have dropped.
        if victim and victim.id in felled:
            victim = None
        damage = blow.damage if blow.stray else blow.damage * intent.harm // 100
        if victim and each.swing.undead_only and not victim.undead:
            damage = 0
        percent = victim.defences.percent_of_a_blow(each.swing.threat) if victim else 100
        damage, resisted = damage * percent // 100, damage - damage * percent // 100
        if victim and damage:
            victim.take(damage, battle.house, battle.clock, each.swing.threat)
            if not victim.is_a_target:
                felled.add(victim.id)
        landed.append(Landed(each, blow, victim, damage, percent, resisted))
    return landed


def _heir(battle: Battle, intent: Intent, aimed: Aimed) -> Fighter | None:
    """Who takes a blow whose target has just fallen: its next, another target, or one at hand."""

    def candidates() -> Iterator[Fighter | None]:
        yield aiming.next_of_its_group(battle, aimed.target, ())
        yield from aiming.targets(battle, intent)
        if not intent.shoots:
            yield from aiming.at_close_quarters(battle, [aimed.attacker.id])

    in_sight = (foe for foe in candidates() if foe and not foe.hidden)
    return next((foe for foe in in_sight if foe.weak or not aimed.at_the_weak), None)


def strike_of(aimed: Aimed) -> Strike:
    swing = aimed.swing
    label = f"{aimed.attacker.name}, {swing.name or 'attack'} at {aimed.target.name}"
    friend_ac = aimed.friend.ac_against(missile=True) if aimed.friend else None
    return Strike(
        label,
        aimed.bonus,
        swing.damage,
        swing.damage_bonus,
        aimed.ac,
        swing.multiplier,
        friend_ac,
    )
