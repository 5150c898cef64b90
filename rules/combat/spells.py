"""Spells in a fight: beginning them, what interrupts them, and their going off (P8, P12, D5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules.combat.battle import Battle, BattleSpell, Duel, DuelState, Fighter, ForecastMagic
from rules.combat.declarations import DeclaredAction, Intent
from rules.combat.deeds import Uses
from rules.combat.now_line import LineId, NowLine, Stage
from rules.combat.options import Interruption, Options
from rules.dice import Dice
from rules.effects import Aim, Does

# What a hurt caster saves against (P12).
CONCENTRATION = "spells"


@dataclass(frozen=True, kw_only=True)
class SpellLine(NowLine):
    """`who` is the caster."""

    spell: BattleSpell

    @property
    def id(self) -> LineId:
        return replace(super().id, casting=self.spell.id)

    def forecast(self, battle: Battle, dice: Dice) -> None:
        # The list was drawn up before the earlier lines on it, which may have stopped the caster.
        spell, caster = self.spell, battle.fighters[self.spell.caster]
        if battle.magic is None or spell not in battle.spells or not (spell.begun or caster.able):
            return
        battle.deeds.append(self.done(battle))
        if _cannot_finish(caster, spell):
            battle.magic.finish(spell, dice, is_lost=True)
        else:
            self.play(battle.magic, dice)

    def play(self, magic: ForecastMagic, dice: Dice) -> None:
        """In a forecast, if the caster is still able to."""


class BeginSpell(SpellLine):
    kind = "begin"
    stage = Stage.BEGINNING_SPELLS
    uses = Uses.ACTION

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        """A caster stays still, so one who has moved or got up this round waits for the next."""
        for spell in battle.spells:
            if spell.begun or not battle.is_ready(battle.fighters[spell.caster]):
                continue
            if spell.caster not in battle.did(cls) | battle.used(Uses.ACTION | Uses.MOVEMENT):
                yield cls(battle.squad_of(spell.caster), (spell.caster,), spell=spell)

    def play(self, magic: ForecastMagic, dice: Dice) -> None:
        magic.begin(self.spell)


class SpellStep(SpellLine):
    """Saves come first, then duels, then spells. A spell shows only the next thing in its way."""

    stage = Stage.MAGIC

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for line in _next_steps(battle):
            if isinstance(line, cls) and line.spell.caster not in battle.did(cls):
                yield line


class OpenTheBook(SpellStep):
    """Where spells go off at once, a slow one takes a turn to begin."""

    kind = "open-book"
    uses = Uses.ACTION

    @property
    def cannot_be_passed(self) -> bool:
        return True

    def play(self, magic: ForecastMagic, dice: Dice) -> None:
        magic.begin(self.spell)


class Fizzle(SpellStep):
    """The caster is down, or can't speak."""

    kind = "fizzle"

    @property
    def cannot_be_passed(self) -> bool:
        return self.spell.begun


class Concentrate(SpellStep):
    """A hurt caster's save to keep the spell."""

    kind = "concentrate"

    @property
    def cannot_be_passed(self) -> bool:
        return True

    def play(self, magic: ForecastMagic, dice: Dice) -> None:
        magic.concentrate(self.spell, dice)


class RollDuel(SpellStep):
    """Its one pair is the countercaster and the caster."""

    kind = "duel"
    uses = Uses.ACTION

    @property
    def counter(self) -> int:
        return self.pairs[0][0]


@dataclass(frozen=True, kw_only=True)
class ReleaseSpell(SpellStep):
    kind = "spell"
    uses = Uses.ACTION

    # Those of its targets who are still there.
    targets: tuple[int, ...] = ()
    at_friends: bool = False

    @property
    def needs_a_decision(self) -> bool:
        """With no map, only the GM knows who is in an area, or whether a friend is fair game."""
        spell, effects = self.spell, self.spell.effects
        if effects is None or spell.offered:
            return True
        if not effects.needs_targets:
            return False
        is_for_the_gm = effects.aimed_at == Aim.AREA or (effects.is_hostile and self.at_friends)
        is_for_the_gm |= effects.does == Does.REVIVES
        return not self.targets or (is_for_the_gm and not spell.aimed_by_gm)

    def play(self, magic: ForecastMagic, dice: Dice) -> None:
        magic.finish(self.spell, dice)


def _cannot_finish(caster: Fighter, spell: BattleSpell) -> bool:
    return not caster.fighting or (caster.mute and not spell.steady)


def targets_left(battle: Battle, spell: BattleSpell) -> tuple[int, ...]:
    if spell.effects and spell.effects.aimed_at == Aim.CASTER:
        return (spell.caster,)
    for_the_dead = spell.effects is not None and spell.effects.does == Does.REVIVES
    here = (battle.fighters[pk] for pk in spell.targets if pk in battle.fighters)
    return tuple(each.id for each in here if each.health.dead == for_the_dead and not each.gone)


def _release(battle: Battle, spell: BattleSpell) -> ReleaseSpell:
    targets, side = targets_left(battle, spell), battle.fighters[spell.caster].side
    at_friends = any(battle.fighters[pk].side == side for pk in targets)
    squad, who = battle.squad_of(spell.caster), (spell.caster,)
    return ReleaseSpell(squad, who, 2, spell=spell, targets=targets, at_friends=at_friends)


def _next_steps(battle: Battle) -> Iterator[SpellStep]:
    if not battle.spells:
        return
    acted = battle.used(Uses.ACTION)
    cannot_counter = battle.busy_with_magic()
    if not battle.options.duels_cost_turns:
        cannot_counter |= acted
    for spell in battle.spells:
        caster, squad = battle.fighters[spell.caster], battle.squad_of(spell.caster)
        casts_at_once = battle.options.spells_begin_in is None
        may_start = casts_at_once and caster.id not in acted and battle.is_ready(caster)
        if not (spell.begun or may_start):
            continue
        duel = _duel_over(battle, spell)
        who = (caster.id,)
        if duel and duel.state == DuelState.LOCKED:
            yield RollDuel(squad, who, 1, ((duel.counter, caster.id),), spell=spell)
        elif _cannot_finish(caster, spell):
            yield Fizzle(squad, who, spell=spell)
        elif spell.steady:
            yield _release(battle, spell)
        elif owes_a_save(battle, caster.id) and not (duel and duel.state == DuelState.OVER):
            yield Concentrate(squad, who, spell=spell)
        elif spell.slow:
            if not spell.begun:
                yield OpenTheBook(squad, who, spell=spell)
        elif counter := _countercaster(battle, spell, cannot_counter):
            cannot_counter.add(counter)
            yield RollDuel(squad, who, 1, ((counter, caster.id),), spell=spell)
        else:
            yield _release(battle, spell)


def _duel_over(battle: Battle, spell: BattleSpell) -> Duel | None:
    return next((duel for duel in battle.duels if duel.spell == spell.id), None)


def _countercaster(battle: Battle, spell: BattleSpell, cannot: set[int]) -> int | None:
    """Whoever gave up an action for this spell, or else the first who declared a counter."""
    caster = battle.fighters[spell.caster]
    if caster.id in battle.did(RollDuel):
        return None
    if duel := _duel_over(battle, spell):
        waiting = duel.state == DuelState.WAITING and battle.standing([duel.counter])
        return duel.counter if waiting else None
    for squad in battle.squads:
        intent = squad.intent
        if intent.action != DeclaredAction.COUNTER or caster.id not in (
            intent.targets or [caster.id]
        ):
            continue
        for pk in battle.ready(squad, but=cannot):
            if battle.fighters[pk].side != caster.side and not battle.fighters[pk].mute:
                return pk
    return None


def owes_a_save(battle: Battle, caster: int) -> bool:
    """One save, however many hits (P12)."""
    return caster in battle.hurt and caster not in battle.did(Concentrate)


def interrupts(options: Options, what: Interruption) -> bool:
    """Whether it loses a spell that has been begun, and breaks a lock."""
    return what in options.spell_lost_when


def lost_by_declaring(battle: Battle, who: Sequence[int], intent: Intent) -> list[int]:
    """The casters among them who have begun a spell, if they are to move (P8)."""
    if not (intent.moves and interrupts(battle.options, Interruption.MOVED)):
        return []
    at_risk = (spell for spell in battle.spells if spell.begun and not spell.steady)
    return [spell.caster for spell in at_risk if spell.caster in who]


def too_late_to_begin(options: Options, phase: int) -> bool:
    """A spell that is declared now is for the next round."""
    return options.spells_begin_in is not None and phase > options.spells_begin_in
