"""The spells of one playout: choosing them, paying for them, losing them and landing them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from rules import checks, health, levels, magic_dice
from rules.combat.battle import Battle, BattleSpell, Fighter
from rules.combat.options import Interruption
from rules.combat.spells import CONCENTRATION, interrupts, targets_left, too_late_to_begin
from rules.dice import Dice
from rules.effects import Does, Effects, Power, Target, resolve
from rules.effects.resolving import as_magic
from rules.forecast.bearers import Bearer
from rules.forecast.magic import Castable, FightMagic, helps, why_left_out
from rules.forecast.spell_tactics import MAGIC_DICE, Tactician, worth_of_a_blow


class PlayoutSpells:
    """It is the battle's `magic`. `usual` has the fighters as they were at the start."""

    def __init__(self, magic: FightMagic, battle: Battle, usual: Mapping[int, Fighter]) -> None:
        self.magic, self.battle, self.usual = magic, battle, usual
        # By caster: the castings that are left of each spell.
        self.left = {
            pk: {spell: spell.castings for spell in spells}
            for pk, spells in magic.ready.items()
            if pk in battle.fighters
        }
        self.declared = dict(magic.declared)
        self.waiting = [spell for spell in magic.waiting if spell.caster in battle.fighters]
        self.ids = count(max(self.declared, default=0) + 1)
        self.bearers: dict[int, Bearer] = {}
        # The hit points of those with a spell declared, when they were last looked at.
        self.watched = {spell.caster: usual[spell.caster].health.hp for spell in battle.spells}
        # Each caster, and a spell of theirs that went off.
        self.cast: set[tuple[int, str]] = set()

    # Round by round

    def declare_spells(self) -> None:
        battle = self.battle
        if too_late_to_begin(battle.options, battle.position.phase):
            return
        busy = battle.busy_with_magic() | battle.had_their_go()
        for pk in self.left:
            caster = battle.fighters[pk]
            is_free = pk not in busy and battle.is_ready(caster) and not caster.mute
            is_free &= not battle.squad_of(pk).intent.action.runs
            if is_free and (chosen := self._choose(caster)):
                spell = BattleSpell(next(self.ids), pk, False, chosen.effects, slow=chosen.slow)
                self.declared[spell.id] = chosen
                battle.spells.append(spell)
        self.watched = {s.caster: battle.fighters[s.caster].health.hp for s in battle.spells}

    def notice_harm(self, dice: Dice) -> None:
        """After each line, since any may have hurt a caster (P12, S2)."""
        battle = self.battle
        for spell in list(battle.spells):
            hp = battle.fighters[spell.caster].health.hp
            if hp < self.watched[spell.caster]:
                if battle.position.phase in battle.options.save_if_hurt_in:
                    battle.hurt |= {spell.caster}
                self._interrupt(spell.caster, Interruption.HIT, dice)
            self.watched[spell.caster] = hp

    def begin_a_round(self, dice: Dice) -> None:
        battle = self.battle
        battle.hurt = frozenset()
        battle.spells = [
            replace(spell, slow=spell.slow and not spell.begun)
            for spell in [*battle.spells, *self.waiting]
            if battle.fighters[spell.caster].fighting
        ]
        self.waiting = []
        for bearer in self.bearers.values():
            bearer.begin_a_round(battle, dice)

    # What the lines of the Now list call

    def begin(self, spell: BattleSpell) -> None:
        if spell.begun:
            return
        spells, castable = self.battle.spells, self.declared[spell.id]
        spells[spells.index(spell)] = replace(spell, begun=True)
        if not castable.takes_dice:
            self._spend(spell.caster, castable, 1)

    def concentrate(self, spell: BattleSpell, dice: Dice) -> None:
        needs, adds = self._target(self.battle.fighters[spell.caster]).saves[CONCENTRATION]
        if not checks.saves([checks.Saver("", needs, adds)], dice)[0].passed:
            self.finish(spell, dice, is_lost=True)

    def finish(self, spell: BattleSpell, dice: Dice, *, is_lost: bool = False) -> None:
        """One that is lost costs the same, and rolls its magic dice all the same (M4)."""
        self.begin(spell)
        self.battle.spells = [each for each in self.battle.spells if each.id != spell.id]
        castable, caster = self.declared[spell.id], self.battle.fighters[spell.caster]
        power, rolled = castable.power, None
        if castable.takes_dice:
            rolled = magic_dice.roll(power.dice, dice, "")
            power = replace(power, sum=rolled.sum)
            self._spend(caster.id, castable, rolled.spent)
        if spell.effects and not is_lost and (targets := self._aim(spell, spell.effects, power)):
            self.cast.add((caster.id, castable.spell_name))
            self._land(as_magic(spell.effects), power, targets, dice)
        if rolled and rolled.is_a_mishap and castable.mishaps:
            mishap = castable.mishaps[magic_dice.roll_mishap(dice, "") - 1]
            self._land(mishap, power, [self._target(caster)], dice)

    def afflict(
        self, effects: Effects, level: int, ids: Sequence[int], dice: Dice, clinger: Fighter | None
    ) -> None:
        """A special attack lands as a spell does (F1)."""
        targets = [self._target(self.battle.fighters[pk]) for pk in ids]
        self._land(effects, Power(level), targets, dice, clinger)

    # Choosing

    def _choose(self, caster: Fighter) -> Castable | None:
        ready = {spell: left for spell, left in self.left[caster.id].items() if left > 0}
        if not ready:
            return None
        healing = [s for s in ready if s.effects and s.effects.does == Does.HEALS]
        kept = {pool for spell in healing if not spell.takes_dice for pool in spell.draws_on}
        tactician, best, to_beat = self._tactician(caster), None, worth_of_a_blow(caster)
        for spell, left in ready.items():
            if spell.effects is None or why_left_out(spell):
                continue
            if kept & spell.draws_on and not helps(spell.effects):
                continue
            power = spell.power
            if spell.takes_dice:
                power = replace(power, dice=min(left, MAGIC_DICE))
            worth = tactician.aim(as_magic(spell.effects), power).worth / (2 if spell.slow else 1)
            if worth > to_beat:
                best, to_beat = replace(spell, power=power), worth
        return best

    def _tactician(self, caster: Fighter) -> Tactician:
        return Tactician(self.battle, caster, self._target, self._has_spells)

    def _has_spells(self, pk: int) -> bool:
        return pk in self.left and any(left > 0 for left in self.left[pk].values())

    def _aim(self, spell: BattleSpell, effects: Effects, power: Power) -> Sequence[Target]:
        """At those whom it was declared at, or else at whoever is best by now."""
        fighters = self.battle.fighters
        if declared := targets_left(self.battle, spell):
            return [self._target(fighters[pk]) for pk in declared]
        if why_left_out(self.declared[spell.id]):
            return []
        return self._tactician(fighters[spell.caster]).aim(effects, power).targets

    def _target(self, fighter: Fighter) -> Target:
        bearer = self.bearers.get(fighter.id)
        target = bearer.target if bearer else self.magic.targets[fighter.id]
        is_as_it_was = target.dead == fighter.health.dead
        return target if is_as_it_was else replace(target, dead=fighter.health.dead)

    # Paying and landing

    def _spend(self, pk: int, spent: Castable, castings: int) -> None:
        left = self.left.get(pk, {})
        for spell in left:
            if spell.draws_on & spent.draws_on:
                left[spell] -= castings

    def _land(
        self,
        effects: Effects,
        power: Power,
        targets: Sequence[Target],
        dice: Dice,
        clinger: Fighter | None = None,
    ) -> None:
        battle = self.battle
        outcome = resolve(effects, power, targets, dice)
        for result in outcome.results:
            fighter = battle.fighters[pk := result.target.id]
            fighter.take(result.damage, battle.house, battle.clock, effects.resisted_as)
            for _ in range(result.drained):
                self._drain(fighter)
            if result.healing:
                healed = health.heal(fighter.health, result.healing)
                fighter.become(healed, battle.house, battle.clock)
            if result.dies:
                fighter.become(health.slain(fighter.health), battle.house, battle.clock)
            if result.ended and pk in self.bearers:
                self.bearers[pk].lose(result.ended)
            if outcome.condition and result.gains_the_condition:
                bearer = Bearer(fighter, self.usual[pk], self.magic.targets[pk])
                self.bearers.setdefault(pk, bearer).gain(outcome.condition, battle, clinger)
            if result.save and not result.save.passed:
                self._interrupt(pk, Interruption.FAILED_SAVE, dice)

    def _drain(self, fighter: Fighter) -> None:
        """It costs a level's share of hit points. Its other figures stay as they are."""
        was = fighter.health
        if levels.survives_a_drain(fighter.level):
            left = was.drained(was.max_hp // fighter.level)
        else:
            left = health.slain(was)
        fighter.level = max(1, fighter.level - 1)
        fighter.become(left, self.battle.house, self.battle.clock)

    def _interrupt(self, pk: int, what: Interruption, dice: Dice) -> None:
        for spell in self.battle.spells:
            is_at_risk = spell.caster == pk and spell.begun and not spell.steady
            if is_at_risk and interrupts(self.battle.options, what):
                self.finish(spell, dice, is_lost=True)
