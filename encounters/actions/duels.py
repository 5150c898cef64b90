"""Wizard duels: countering, locks and their Effects (D1-D6)."""

from collections.abc import Sequence
from functools import partial

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, die, gm_only, harm, strong
from encounters.actions.spells import ensure_begun, lose
from encounters.display import wording
from encounters.models import Duel
from encounters.now_list.handlers import Button, LineHandler, fight_url
from encounters.now_list.results import Results, first_dice
from encounters.state.roster import Roster
from rules.combat import duels
from rules.combat.battle import DuelState
from rules.combat.duels import Blast
from rules.combat.spells import RollDuel
from rules.duel import backlash, contest
from rules.refusal import Refusal
from sheets.actions import conditions, effects, hit_points
from sheets.models import Creature, Wound
from spellbooks.actions import spellcasting
from spellbooks.models import Casting

OUTCOMES = {"caster": "The spell holds.", "locked": "They are locked.", "counter": "Countered!"}


class DuelHandler(LineHandler[RollDuel], handles=RollDuel):
    def describe(self, roster: Roster, line: RollDuel, *, for_players: bool = False) -> str:
        against = f"duels {wording.who(roster, [line.counter], for_players=for_players)}"
        if for_players:
            return against
        return f"{against}: {wording.duel_odds(roster, line.spell.caster, line.counter)}"

    def results(
        self, roster: Roster, line: RollDuel, *, for_players: bool = False
    ) -> Results | None:
        fighters = [roster.battle.fighters.get(pk) for pk in (line.spell.caster, line.counter)]
        duellists = [(each.name, 0) for each in fighters if each and each.fighting]
        if len(duellists) < len(fighters):
            return None
        caster, rival = duellists
        return first_dice(roster, partial(contest, caster, rival), for_players=for_players)

    def perform(self, act: Act, roster: Roster, line: RollDuel, *, sure: bool) -> None:
        casting, fighters = roster.castings[line.spell.id], roster.battle.fighters
        ensure_begun(act, roster, casting)
        if out := {pk for pk in line.pairs[0] if pk not in fighters or not fighters[pk].fighting}:
            break_locks(act, roster, out)
        else:
            _roll_duel(act, roster, casting, roster.everyone[line.counter].creature)


class BlastHandler(LineHandler[Blast], handles=Blast):
    def describe(self, roster: Roster, line: Blast, *, for_players: bool = False) -> str:
        return "a blast: who is within 20 ft?"

    def dialog(self, roster: Roster, line: Blast) -> Button:
        return Button("Resolve", fight_url(roster, "blast", line.duel))

    def skip(self, act: Act, roster: Roster, line: Blast) -> None:
        act.change(roster.duels[line.duel], blast=None)


def counter(act: Act, roster: Roster, casting: Casting, pk: int, ruling: str = "") -> None:
    """Give up an action to counter. A spell of one's own that is begun is lost."""
    creature = roster.everyone[pk].creature
    duelling = duels.duellists(roster.battle, DuelState.WAITING, DuelState.LOCKED)
    if pk in duelling or pk == casting.creature_id:
        raise Stale(f"{creature} is already in a duel, or is the caster.")
    if casting.steady:
        raise Refusal("That can't be countered.")
    if _duel_over(roster, casting):
        raise Stale("That spell has already been challenged.")
    act.add(Duel, fight=roster.fight, casting=casting, counter=creature)
    line: list[Part] = [creature.named, " turns to counter ", casting.creature.named, ".", ruling]
    act.say(line, secret=creature.secret)
    for own in roster.castings.values():
        if own.creature_id == pk and own.state == Casting.State.BEGUN:
            lose(act, roster, own, "breaks off")
        elif own.creature_id == pk:
            act.remove(own)


def _duel_over(roster: Roster, casting: Casting) -> Duel | None:
    return next((duel for duel in roster.duels.values() if duel.casting_id == casting.pk), None)


def _roll_duel(act: Act, roster: Roster, casting: Casting, rival: Creature) -> None:
    caster = casting.creature
    duel = _duel_over(roster, casting)
    if duel is None:
        duel = act.add(Duel, fight=roster.fight, casting=casting, counter=rival)
    caster_level, rival_level = roster.caster(caster.pk).level, roster.caster(rival.pk).level
    first, second, outcome = contest(
        (roster.label(act, caster.pk), caster_level),
        (roster.label(act, rival.pk), rival_level),
        act.dice,
    )
    state = Duel.State.LOCKED if outcome == "locked" else Duel.State.OVER
    act.change(duel, state=state, rolled_in=roster.fight.round)
    place = roster.places[rival.pk]
    turns_lost = duels.turns_lost_by_countering(roster.sequence.options, place.turns_lost)
    act.change(place, turns_lost=turns_lost)
    act.say(
        [_duellist(caster, first, caster_level), " duels ", _duellist(rival, second, rival_level)],
        [". ", strong(OUTCOMES[outcome])],
        secret=caster.secret and rival.secret,
    )
    if outcome == "counter":
        spellcasting.lose(act, casting, "is countered")
    elif outcome == "caster":
        _suffer_an_effect(act, roster, duel, rival)


def _duellist(creature: Creature, face: int, level: int) -> Part:
    """A monster's die and a tie would give its level away."""
    return [creature.named, gm_only(" ", die(face), f"+{level}", when=creature.is_monster)]


def break_locks(act: Act, roster: Roster, shaken: set[int]) -> None:
    for duel in roster.duels.values():
        casting = roster.castings.get(duel.casting_id)
        if duel.state != Duel.State.LOCKED or casting is None:
            continue
        broken = duels.break_lock(casting.creature_id, duel.counter_id, shaken)
        if broken is None:
            continue
        act.change(duel, state=Duel.State.OVER)
        unseen = roster.unseen([casting.creature_id, duel.counter_id])
        act.say(strong("The duel breaks."), secret=unseen)
        for pk in broken.suffering:
            if pk in roster.everyone and not roster.everyone[pk].creature.dead:
                _suffer_an_effect(act, roster, duel, roster.everyone[pk].creature)
        if broken.spell_is_lost:
            spellcasting.lose(act, casting, "loses hold")


def _suffer_an_effect(act: Act, roster: Roster, duel: Duel, creature: Creature) -> None:
    effect = backlash(roster.label(act, creature.pk), act.dice)
    line: list[Part] = [creature.named, ", Effect ", die(effect.face), f": {effect.told}"]
    end: Part = "."
    if effect.damage:
        outcome = hit_points.wound(act, creature, effect.damage, Wound.Kind.MAGIC)
        end = [", for ", harm(f"{effect.damage} damage"), outcome]
    act.say(line, end, secret=creature.secret)
    if effect.blast:
        act.change(duel, blast=creature)
    penalty, place = duels.penalty(roster.sequence.options, effect), roster.places[creature.pk]
    act.change(place, turns_lost=place.turns_lost + penalty.turns_lost)
    if penalty.condition:
        conditions.begin(
            act, [creature], penalty.condition, penalty.rounds, top_of_round=penalty.top_of_round
        )


def blast(act: Act, roster: Roster, line: Blast, near: Sequence[int]) -> None:
    act.change(roster.duels[line.duel], blast=None)
    act.say("The blast from ", roster.named(line.who), " spreads.", secret=roster.unseen(line.who))
    caught = [roster.everyone[pk] for pk in line.caught(near)]
    effects.apply(act, Blast.EFFECTS, caught, effects.Source())
