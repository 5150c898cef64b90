"""Who has a shot or a blow to make, and at whom (P6, P9, P10)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from rules.combat import aiming, attack_rolls, special_attacks, tactics
from rules.combat.battle import Battle
from rules.combat.declarations import DeclaredAction, Squad
from rules.combat.deeds import Pair, Uses
from rules.combat.now_line import NowLine, Stage
from rules.dice import Dice

# In melee, weapons of medium length have this tier, and the others go before or after it (P10).
MIDDLE_TIER = 1


class CloseCombat(NowLine):
    """Whatever is done in the melee. A fighter has one of these a round."""

    stage = Stage.MELEE


class WeaponAttack(NowLine):
    uses = Uses.ACTION

    def forecast(self, battle: Battle, dice: Dice) -> None:
        # The list was drawn up before the earlier blows on it fell.
        fighters, intent = battle.fighters, self.squad.intent
        pairs = [pair for pair in self.pairs if fighters[pair[0]].able]
        if not all(fighters[target].is_a_target for _, target in pairs):
            foes = aiming.targets(battle, intent) or tactics.enemies(battle, fighters[pairs[0][0]])
            pairs = aiming.pair_off([attacker for attacker, _ in pairs], foes)
        if pairs:
            aimed = attack_rolls.aim(battle, intent, pairs)
            landed = attack_rolls.roll_attacks(battle, intent, aimed, dice)
            for exposure in special_attacks.riders(landed, dice) if battle.magic else ():
                special_attacks.play(exposure, battle, dice)
            battle.deeds.append(replace(self.done(battle), pairs=tuple(pairs)))


class Shoot(WeaponAttack):
    kind = "shoot"
    stage = Stage.MISSILES
    declared_as = DeclaredAction.SHOOT

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        squads = [squad for squad in battle.squads if squad.intent.shoots]
        spent = battle.spent_on(cls) if squads else set()
        for squad in squads:
            who, already = _within_reach(battle, squad, spent, battle.did(cls))
            if who:
                pairs = aiming.pair_off(who, aiming.targets(battle, squad.intent), already)
                yield cls(squad, who, pairs=tuple(pairs))


class Melee(WeaponAttack, CloseCombat):
    kind = "melee"
    declared_as = DeclaredAction.MELEE
    hand_to_hand = True

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        """Those who have declared nothing are listed too, so that the GM can aim them."""
        met = battle.met() if battle.options.weapon_lengths else set()
        for squad, who, pairs in closing(battle, cls, DeclaredAction.MELEE, DeclaredAction.NONE):
            if not pairs:
                yield cls(squad, who, MIDDLE_TIER)
            elif not battle.options.weapon_lengths:
                yield cls(squad, who, pairs=tuple(pairs))
            else:
                yield from cls._by_length(battle, squad, pairs, met)

    @classmethod
    def _by_length(
        cls, battle: Battle, squad: Squad, pairs: list[Pair], met: set[Pair]
    ) -> Iterator[Self]:
        tiers: dict[int, list[Pair]] = defaultdict(list)
        for pair in pairs:
            weapon = aiming.weapon_for(battle.fighters[pair[0]], squad.intent)
            tiers[aiming.melee_rank(weapon, opening=pair not in met)].append(pair)
        for tier, these in tiers.items():
            yield cls(squad, tuple(pk for pk, _ in these), tier, tuple(these))

    @property
    def idle(self) -> bool:
        return self.squad.intent.action == DeclaredAction.NONE


def closing(
    battle: Battle, kind: type[CloseCombat], *actions: DeclaredAction
) -> Iterator[tuple[Squad, tuple[int, ...], list[Pair]]]:
    """Each squad that declared one of `actions`, those of it still to strike, and at whom."""
    squads = [squad for squad in battle.squads if _closes_as(battle, squad) in actions]
    if not squads:
        return
    spent, struck = battle.spent_on(CloseCombat) | battle.clinging(), battle.did(kind)
    for squad in squads:
        who, already = _within_reach(battle, squad, spent, struck)
        if not who:
            continue
        foes = aiming.targets(battle, squad.intent)
        if squad.intent.action == DeclaredAction.SPECIAL:
            foes = special_attacks.foes_touched(battle, squad)
        if not foes and squad.intent.action != DeclaredAction.NONE:
            foes = aiming.at_close_quarters(battle, who)
        yield squad, who, aiming.pair_off(who, foes, already)


def _closes_as(battle: Battle, squad: Squad) -> DeclaredAction:
    """A basilisk bites those whom it stares at (F1)."""
    if squad.intent.action != DeclaredAction.SPECIAL:
        return squad.intent.action
    special = special_attacks.declared_special(battle.fighters[squad.members[0]], squad.intent)
    if special is None:  # It has since been edited away.
        return DeclaredAction.MELEE
    return DeclaredAction.MELEE if special.strikes_too else DeclaredAction.SPECIAL


def _within_reach(
    battle: Battle, squad: Squad, spent: set[int], struck: set[int]
) -> tuple[tuple[int, ...], int]:
    """Those who can still get at the enemy, and how many of the squad already have."""
    already = len(struck.intersection(squad.members))
    ready = battle.ready(squad, but=spent)
    reach = aiming.reach(battle, squad.intent) if ready else None
    if reach is None:
        return ready, already
    return ready[: max(0, reach - already)], already
