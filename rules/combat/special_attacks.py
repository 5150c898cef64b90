"""Special attacks in a fight (F1): riders that hits bring, breath and gazes, and the saves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules import conditions
from rules.combat import aiming
from rules.combat.attack_rolls import Landed
from rules.combat.battle import Battle, Fighter, Save
from rules.combat.declarations import DeclaredAction, Intent, Squad
from rules.combat.deeds import Pair, Uses
from rules.combat.now_line import URGENT, LineId, NowLine, Stage
from rules.dice import Ask, Dice, parse
from rules.effects import Aim, Effects, Power
from rules.effects.formulas import work_out
from rules.effects.resolving import Roll
from rules.special_attacks import SpecialAttack


@dataclass(frozen=True)
class Exposure:
    """A special attack has reached its victims, who have yet to save."""

    source: Fighter
    special: SpecialAttack
    victims: tuple[Fighter, ...]
    # Its effects, with any damage already rolled, so that all who save face the same.
    effects: Effects
    damage: Roll | None = None


def riders(landed: Sequence[Landed], dice: Dice) -> list[Exposure]:
    """What a volley's hits bring with them. A blow that couldn't harm its victim brings nothing."""
    hits: Counter[tuple[int, SpecialAttack, int]] = Counter()
    fighters: dict[int, Fighter] = {}
    for each in landed:
        if each.aimed.swing.riders and each.victim and each.percent:
            attacker = each.aimed.attacker
            fighters |= {attacker.id: attacker, each.victim.id: each.victim}
            hits.update((attacker.id, rider, each.victim.id) for rider in each.aimed.swing.riders)
    reached = []
    for (source, rider, victim), count in hits.items():
        times = min(count, 1) if rider.clings else count // rider.hits_needed
        reached += [(fighters[source], rider, fighters[victim])] * times
    chancy = [Ask(f"{r.name}: 1 in {r.one_in}", r.one_in) for _, r, _ in reached if r.one_in > 1]
    faces = iter(dice.roll_all(chancy))
    took_hold = [each for each in reached if each[1].one_in == 1 or next(faces) == (1,)]
    return [
        _expose(source, rider, (victim,), dice)
        for source, rider, victim in _one_save_each(took_hold)
    ]


def _one_save_each(
    reached: Sequence[tuple[Fighter, SpecialAttack, Fighter]],
) -> Iterator[tuple[Fighter, SpecialAttack, Fighter]]:
    """However many hits of one kind there were. With no save, as for a drain, each hit counts."""
    saving = set()
    for source, special, victim in reached:
        if (special.name, victim.id) in saving or has_done_its_worst(special, victim):
            continue
        if special.effects.save and not (special.declared and special.does_damage):
            saving.add((special.name, victim.id))
        yield source, special, victim


def has_done_its_worst(special: SpecialAttack, victim: Fighter) -> bool:
    """One who is paralysed or stone already has nothing more to fear from it."""
    if conditions.PETRIFIED in victim.conditions:
        return True
    effects = special.effects
    adds_up = special.does_damage or effects.drains or effects.saps or effects.fatal
    is_lasting = effects.condition in victim.conditions and conditions.out([effects.condition])
    return bool(is_lasting) and not adds_up


def _expose(
    source: Fighter, special: SpecialAttack, victims: tuple[Fighter, ...], dice: Dice
) -> Exposure:
    effects, damage = special.effects, None
    if special.does_damage:
        amount = parse(str(source.health.hp)) if special.by_current_hp else None
        amount = amount or work_out(effects.amount, Power(source.level))
        damage = Roll(amount, amount.roll(dice, f"Damage ({special.name})"))
        effects = replace(effects, amount=str(max(1, damage.total)), hits="")
    if special.clings and source.number:  # Two stirges drink twice as fast.
        effects = replace(effects, condition=f"{effects.condition[:32]} #{source.number}")
    # Whom it touches is settled.
    effects = replace(effects, aimed_at=Aim.FOES, most="")
    return Exposure(source, special, victims, effects, damage)


def declared_special(fighter: Fighter, intent: Intent) -> SpecialAttack | None:
    if intent.action != DeclaredAction.SPECIAL:
        return None
    return next((each for each in fighter.special_attacks if each.name == intent.special), None)


def foes_touched(battle: Battle, squad: Squad) -> list[Fighter]:
    """Friends may be caught in its breath, but it doesn't then bite them."""
    side = battle.fighters[squad.members[0]].side
    return [each for each in aiming.targets(battle, squad.intent) if each.side != side]


def uses_left(fighter: Fighter, special: SpecialAttack) -> int | None:
    """Today. None if there is no limit."""
    if not special.uses:
        return None
    return max(0, special.uses - fighter.special_uses.get(special.name, 0))


@dataclass(frozen=True, kw_only=True)
class UseSpecialAttack(NowLine):
    """Breath or a gaze. It comes when a spell would."""

    kind = "special"
    stage = Stage.MAGIC
    declared_as = DeclaredAction.SPECIAL
    uses = Uses.ACTION
    strikes_too: ClassVar[bool] = False

    special: SpecialAttack

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for squad in battle.squads:
            if squad.intent.action != cls.declared_as:
                continue
            special = declared_special(battle.fighters[squad.members[0]], squad.intent)
            if special is None or special.strikes_too != cls.strikes_too:
                continue
            spent = battle.did(cls) if cls.strikes_too else battle.spent_on(cls)
            who = battle.ready(squad, but=spent)
            pairs = _aim(battle, squad, special, who)
            # With nobody left to stare at, one that also strikes just strikes.
            if who and (pairs or not cls.strikes_too):
                yield cls(squad, who, 2, tuple(pairs), special=special)

    def exposures(self, battle: Battle, dice: Dice) -> list[Exposure]:
        fighters = battle.fighters
        reached = [(fighters[a], self.special, fighters[b]) for a, b in self.pairs]
        victims: dict[int, list[Fighter]] = {}
        for source, _, victim in _one_save_each(reached):
            if source.able and not victim.health.dead:
                victims.setdefault(source.id, []).append(victim)
        return [_expose(fighters[pk], self.special, tuple(v), dice) for pk, v in victims.items()]

    def afterwards(self, battle: Battle) -> Intent:
        """One that can be used only so often isn't used again unasked: they close instead."""
        if not self.special.uses:
            return self.squad.intent
        foes = tuple(foe.id for foe in foes_touched(battle, self.squad))
        return Intent(DeclaredAction.MELEE, targets=foes) if foes else Intent()

    def forecast(self, battle: Battle, dice: Dice) -> None:
        for exposure in self.exposures(battle, dice):
            source, name = exposure.source, self.special.name
            source.special_uses = {
                **source.special_uses,
                name: source.special_uses.get(name, 0) + 1,
            }
            play(exposure, battle, dice)
        battle.deeds.append(self.done(battle))


class UseSpecialAttackAndStrike(UseSpecialAttack):
    kind = "special-too"
    uses = Uses.NOTHING
    strikes_too = True


def _aim(battle: Battle, squad: Squad, special: SpecialAttack, who: Sequence[int]) -> list[Pair]:
    """It touches all who were named, the fallen too. If it has a limit, they are dealt out."""
    named = (battle.fighters[pk] for pk in squad.intent.targets if pk in battle.fighters)
    foes = [foe for foe in named if not (foe.health.dead or foe.gone)]
    foes = foes or aiming.targets(battle, squad.intent)
    foes = [foe for foe in foes if not has_done_its_worst(special, foe)]
    if not (who and foes):
        return []
    each = len(foes)
    if special.effects.most:
        most = work_out(special.effects.most, Power(battle.fighters[who[0]].level))
        each = min(each, max(1, round(most.mean)))
    return aiming.pair_off([pk for pk in who for _ in range(each)], foes)


def play(exposure: Exposure, battle: Battle, dice: Dice) -> None:
    """In a forecast, where the saves wait for nobody."""
    if battle.magic:
        clinger = exposure.source if exposure.special.clings else None
        victims = [victim.id for victim in exposure.victims]
        battle.magic.afflict(exposure.effects, exposure.source.level, victims, dice, clinger)


@dataclass(frozen=True, kw_only=True)
class SaveAgainst(NowLine):
    """One group's save against a special attack. It comes before anything else."""

    kind = "save"
    stage = Stage.AT_ONCE

    save: Save

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for save in battle.saves:
            here = (battle.fighters[pk] for pk in save.victims if pk in battle.fighters)
            if who := tuple(victim.id for victim in here if not victim.health.dead):
                yield cls(battle.squad_of(who[0]), who, URGENT, save=save)

    @property
    def id(self) -> LineId:
        return LineId(self.kind, self.tier, save=self.save.id)

    @property
    def cannot_be_passed(self) -> bool:
        return True

    def forecast(self, battle: Battle, dice: Dice) -> None:
        battle.saves = [save for save in battle.saves if save is not self.save]
        if battle.magic:
            battle.magic.afflict(self.save.effects, self.save.level, self.who, dice, None)
