"""Which spell a caster chooses in a forecast, and at whom. Worth is counted in hit points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from rules import conditions, odds
from rules.combat.battle import Battle, Fighter
from rules.dice import parse
from rules.effects import Aim, Does, Effects, Power, Target
from rules.effects.durations import read_duration
from rules.effects.formulas import work_out
from rules.effects.targets import is_lone, why_immune, within_reach
from rules.effects.vocabulary import OnASave
from rules.forecast.magic import helps

IN_WORDS = (
    "Each round a caster casts whichever ready spell should do most, if that beats their weapon. "
    "Spells reach the back rank. An area catches half of the foes, ten at most, and no friend. "
    "A spell that can heal is kept for a friend who is down to a third. A wizard rolls two magic "
    "dice at a time. The helpless die if their side loses."
)

MOST_IN_AN_AREA = 10
MAGIC_DICE = 2
# A usual blow, its chance to land, and the rounds that a usual fight has left.
BLOW, CHANCE_TO_HIT, ROUNDS_AHEAD = 4, 0.4, 3
# What a point on a d20 is worth.
PIP = 0.05


@dataclass(frozen=True)
class Aiming:
    worth: float
    targets: Sequence[Target]


NOBODY = Aiming(0, ())


@dataclass(frozen=True)
class Means:
    """A spell's figures, on average."""

    amount: float
    hits: int
    most: int | None
    hit_dice: int | None
    rounds: float
    # What its condition adds to d20 rolls for its bearer or takes from those against them.
    pips: float
    damage: float
    each_round: float
    extra_hp: float


@lru_cache(maxsize=1024)
def _means(effects: Effects, power: Power) -> Means:
    def mean(formula: str) -> float:
        return float(work_out(formula, power).mean) if formula else 0

    lasts = read_duration(effects.lasts)
    return Means(
        amount=mean(effects.amount),
        hits=round(mean(effects.hits)),
        most=ceil(mean(effects.most)) if effects.most else None,
        hit_dice=round(mean(effects.hit_dice)) if effects.hit_dice else None,
        rounds=min(lasts.rounds(round(mean(lasts.count))), ROUNDS_AHEAD) if lasts else ROUNDS_AHEAD,
        pips=mean(effects.ac) + mean(effects.attack) + mean(effects.saves) / 2,
        damage=mean(effects.damage) + mean(effects.extra_damage),
        each_round=mean(effects.each_round),
        extra_hp=mean(effects.extra_hp),
    )


def worth_of_a_blow(fighter: Fighter) -> float:
    swings = (swing for swing in fighter.weapons[0].swings if swing.damage)
    return CHANCE_TO_HIT * sum(_mean(swing.damage) + swing.damage_bonus for swing in swings)


@lru_cache(maxsize=1024)
def _mean(dice: str) -> float:
    return float(parse(dice).mean)


@dataclass(frozen=True)
class Tactician:
    battle: Battle
    caster: Fighter
    target: Callable[[Fighter], Target]
    has_spells: Callable[[int], bool]

    def aim(self, effects: Effects, power: Power) -> Aiming:
        """The best use of these effects just now."""
        if power.sum is None:
            power = Power(power.level, power.dice, round(3.5 * power.dice))
        means = _means(effects, power)
        choices = self._friends(effects, means) if helps(effects) else self._foes(effects, means)
        return max(choices, key=lambda aiming: aiming.worth, default=NOBODY)

    def _friends(self, effects: Effects, means: Means) -> Iterator[Aiming]:
        side = (each for each in self.battle.fighters.values() if each.side == self.caster.side)
        near = [self.caster] if effects.aimed_at == Aim.CASTER else side
        scored = [
            (worth, target)
            for friend in near
            if not friend.gone and (worth := _good(effects, means, friend)) > 0
            if _is_open(effects, target := self.target(friend), lone=False)
        ]
        one_at_a_time = effects.amount and effects.aimed_at != Aim.AREA
        yield _best_of(effects, means, scored, 1 if one_at_a_time else MOST_IN_AN_AREA)

    def _foes(self, effects: Effects, means: Means) -> Iterator[Aiming]:
        everyone = self.battle.fighters.values()
        foes = [each for each in everyone if each.side != self.caster.side and each.fighting]
        scored = self._scored(effects, means, foes, lone=False)
        if effects.aimed_at == Aim.AREA:
            # Who stands together isn't the caster's to choose.
            caught = min(ceil(len(foes) / 2), MOST_IN_AN_AREA)
            yield _best_of(effects, means, scored[:caught], caught)
        elif means.hits:
            yield _share_out(means, scored, self.battle)
        elif (many := _best_of(effects, means, scored, 1)) and not is_lone(effects, many.targets):
            yield many
        if effects.lone_hit_dice or effects.lone_save_bonus:
            alone = self._scored(effects, means, foes, lone=True)
            yield from (Aiming(worth, [target]) for worth, target in alone)

    def _scored(
        self, effects: Effects, means: Means, foes: Sequence[Fighter], *, lone: bool
    ) -> list[tuple[float, Target]]:
        scored = []
        for foe in foes:
            if _is_open(effects, target := self.target(foe), lone=lone):
                fails = _chance_to_fail(effects, target, lone=lone)
                worth = _harm(effects, means, foe, fails, casts=self.has_spells(foe.id))
                scored += [(worth, target)] if worth > 0 else []
        return scored


def _is_open(effects: Effects, target: Target, *, lone: bool) -> bool:
    has_it_already = effects.condition in target.conditions and not effects.amount
    return not (has_it_already or why_immune(effects, target, lone=lone))


def _best_of(
    effects: Effects, means: Means, scored: list[tuple[float, Target]], unstated: int
) -> Aiming:
    """It is aimed at all whom it might touch, or at `unstated` if it sets no limit."""
    ranked = sorted(scored, key=lambda each: -each[0])
    if means.most is None and means.hit_dice is None:
        ranked = ranked[:unstated]
    targets = [target for _, target in ranked]
    touched = {each.id for each in within_reach(effects, targets, means.most, means.hit_dice)}
    return Aiming(sum(worth for worth, target in ranked if target.id in touched), targets)


def _share_out(means: Means, scored: list[tuple[float, Target]], battle: Battle) -> Aiming:
    """Bolts go to the weakest, and on to another only if there are more than it takes to fell."""
    hp = {target.id: battle.fighters[target.id].health.hp for _, target in scored}
    left, targets = means.amount * means.hits, []
    for _, target in sorted(scored, key=lambda each: (-each[0], hp[each[1].id]))[: means.hits]:
        if left > 0:
            targets.append(target)
            left -= hp[target.id]
    return Aiming(means.amount * means.hits - max(0, left), targets)


def _chance_to_fail(effects: Effects, target: Target, *, lone: bool) -> float:
    if not effects.save:
        return 1
    needs, adds = target.saves[effects.save]
    bonus = effects.lone_save_bonus if lone and effects.lone_save_bonus else effects.save_bonus
    return 1 - _chance_to_save(needs, adds + bonus)


@lru_cache(maxsize=1024)
def _chance_to_save(needs: int, adds: int) -> float:
    return float(odds.save(needs, adds))


def _harm(effects: Effects, means: Means, foe: Fighter, fails: float, *, casts: bool) -> float:
    hp, names = foe.health.hp, [effects.condition]
    if effects.does == Does.KILLS:
        return fails * hp
    if effects.drains:
        return fails * min(hp, hp * effects.drains / foe.level)
    if conditions.out(names) or conditions.delayed(names):
        lasting = hp * means.rounds / ROUNDS_AHEAD
    elif conditions.cannot_cast(names) and casts:
        lasting = hp * means.rounds / ROUNDS_AHEAD / 2
    else:
        lasting = -_gain(means, means.pips)
    amount = means.amount * foe.defences.percent(effects.resisted_as) / 100
    on_a_save = amount / 2 if effects.on_a_save == OnASave.HALF else 0
    return fails * min(hp, amount + lasting) + (1 - fails) * min(hp, on_a_save)


def _good(effects: Effects, means: Means, friend: Fighter) -> float:
    health = friend.health
    if effects.does == Does.HEALS:
        # Twice over, since it keeps someone in the fight.
        return 2 * min(means.amount, health.max_hp - health.hp) if health.low else 0
    if effects.does == Does.KILLS or not friend.fighting:
        return 0
    pips = means.pips + max(0, effects.least_ac - friend.ac)
    return _gain(means, pips) + means.extra_hp / 2 - means.amount


def _gain(means: Means, pips: float) -> float:
    """What a condition is worth to its bearer."""
    return means.rounds * (pips * PIP * BLOW + means.damage * CHANCE_TO_HIT - means.each_round)
