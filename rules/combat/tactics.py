"""Plain tactics, for whoever has declared nothing or has run out of targets."""

from collections import Counter
from dataclasses import replace

from rules.combat import aiming
from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import DeclaredAction, Intent, Squad
from rules.defences import Defences
from rules.weapons import Weapon

IN_WORDS = (
    "Everyone attacks, spread evenly over the enemy, with no more than three on one foe. "
    "Those whose first weapon is a missile weapon shoot, and the rest close to melee. "
    "While a front rank stands, those who keep to the back only shoot, and aren't attacked. "
    "Anyone who has declared a retreat runs, and isn't followed."
)


def enemies(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those that it can get at: each other side's front rank, or all of one that has none left."""
    others = battle.fighters.values()
    foes = [f for f in others if f.side != fighter.side and f.fighting and not f.hidden]
    screened = {foe.side for foe in foes if not foe.keeps_back}
    return [foe for foe in foes if not (foe.keeps_back and foe.side in screened)]


def _has_a_front_rank(battle: Battle, side: int) -> bool:
    return any(f.side == side and f.fighting and not f.keeps_back for f in battle.fighters.values())


def least_beset(battle: Battle, attackers: list[int]) -> list[int]:
    """For those who will take any foe: one each, of those that the fewest others are after."""
    others = (squad for squad in battle.squads if attackers[0] not in squad.members)
    beset = Counter(foe.id for squad in others for foe in aiming.targets(battle, squad.intent))
    foes = (foe.id for foe in enemies(battle, battle.fighters[attackers[0]]))
    return sorted(foes, key=lambda pk: beset[pk])[: len(attackers)]


def is_out_of_targets(battle: Battle, squad: Squad) -> bool:
    """All that its shots or blows were aimed at are gone, and nobody has stepped up."""
    intent = squad.intent
    if not intent.action.uses_a_weapon or aiming.targets(battle, intent):
        return False
    members = [fighter.id for fighter in battle.standing(squad.members)]
    return bool(members) and (intent.shoots or not aiming.at_close_quarters(battle, members))


def at_new_targets(battle: Battle, squad: Squad) -> Intent | None:
    """The same attack with the same weapon. None if there is nobody to turn it on."""
    members = [fighter.id for fighter in battle.standing(squad.members)]
    targets = tuple(least_beset(battle, members))
    if not targets:
        return None
    was = squad.intent
    moving = was.moving and was.withdrawing
    return Intent(was.action, was.weapon, targets, moving=moving, withdrawing=was.withdrawing)


def charge(battle: Battle, squads: list[Squad]) -> list[tuple[Squad, Intent]]:
    """For those of them with nothing declared, or nobody left to attack."""
    idle = [squad for squad in squads if not squad.intent.action]
    planned = zip(idle, for_everyone(battle, idle), strict=True)
    chosen = {squad: intent for squad, intent in planned if intent.action}
    for squad in squads:
        if not is_out_of_targets(battle, squad):
            continue
        # With the choices made so far, so that they don't all pick the same foe.
        so_far = [each.declaring(chosen.get(each, each.intent)) for each in battle.squads]
        if intent := at_new_targets(replace(battle, squads=so_far), squad):
            chosen[squad] = intent
    return list(chosen.items())


def plain(battle: Battle, squad: Squad, before: int = 0) -> Intent:
    """`before` is how many of their side have already chosen, so that they fan out."""
    if squad.intent.action.runs or squad.intent.raging:
        return squad.intent
    members = battle.standing(squad.members)
    foes = enemies(battle, members[0]) if members else []
    if not foes:
        return Intent()
    first, weapon = members[0], members[0].weapons[0]
    if first.keeps_back and _has_a_front_rank(battle, first.side):
        if not (missiles := [each for each in aiming.usual_weapons(first) if each.missile]):
            return Intent(DeclaredAction.WAIT)
        weapon = missiles[0]
    chosen = tuple(foes[(before + n) % len(foes)].id for n in range(min(len(members), len(foes))))
    if (defences := battle.fighters[chosen[0]].defences).immune_to:
        weapon = _one_that_hurts(first, weapon, defences)
    if weapon.missile:
        return Intent(DeclaredAction.SHOOT, weapon.key, chosen)
    return Intent(DeclaredAction.MELEE, weapon.key, chosen)


def _one_that_hurts(fighter: Fighter, usual: Weapon, defences: Defences) -> Weapon:
    """A silver dagger, say, in place of a sword that would do nothing (F2)."""
    others = (w for w in aiming.usual_weapons(fighter) if w.missile or not fighter.keeps_back)
    hurting = (w for w in (usual, *others) if defences.percent_of_a_blow(w.swings[0].threat))
    return next(hurting, usual)


def for_everyone(battle: Battle, squads: list[Squad]) -> list[Intent]:
    chosen: dict[int, int] = {}
    intents = []
    for squad in squads:
        side = battle.fighters[squad.members[0]].side
        intents.append(plain(battle, squad, chosen.get(side, 0)))
        chosen[side] = chosen.get(side, 0) + len(intents[-1].targets)
    return intents
