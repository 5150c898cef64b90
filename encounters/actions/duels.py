"""Wizard duels: countering, locks and their Effects (D1-D6)."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, die, gm_only, harm, strong
from campaigns.queries import prepared
from encounters.actions.spells import ensure_begun, lose
from encounters.models import Duel, Fight
from encounters.state.roster import Roster
from rules import duel as duelling
from rules.combat.tasks import Task
from rules.conditions import PRONE, RISING
from sheets.actions import afflictions, conditions, hit_points
from sheets.actions.afflictions import Affliction
from sheets.models import Creature, Wound
from spellbooks.actions import spellcasting
from spellbooks.models import Casting


def interrupt(act: Act, roster: Roster, creature_id: int, why: str) -> None:
    """Something has happened that no spell or lock outlasts."""
    break_locks(act, roster, {creature_id})
    for casting in roster.castings.values():
        if casting.creature_id == creature_id and casting.state == Casting.State.BEGUN:
            lose(act, roster, casting, why)


def counter(act: Act, roster: Roster, casting: Casting, pk: int, ruling: str = "") -> None:
    """Give up an action to counter. A spell of one's own that is begun is lost."""
    open_ = [duel for duel in roster.duels.values() if duel.state != Duel.State.OVER]
    duellists = {d.counter_id for d in open_} | {
        roster.castings[d.casting_id].creature_id for d in open_ if d.casting_id in roster.castings
    }
    if pk in duellists or pk == casting.creature_id:
        raise Stale(f"{roster.everyone[pk].creature} is already in a duel, or is the caster.")
    if any(duel.casting_id == casting.pk for duel in roster.duels.values()):
        raise Stale("That spell has already been challenged.")
    creature = roster.everyone[pk].creature
    act.add(Duel, fight=roster.fight, casting=casting, counter=creature)
    line: list[Part] = [creature.named, " turns to counter ", casting.creature.named, ".", ruling]
    act.say(line, secret=creature.secret)
    for own in roster.castings.values():
        if own.creature_id == pk and own.state == Casting.State.BEGUN:
            lose(act, roster, own, "breaks off")
        elif own.creature_id == pk:
            act.remove(own)


def duel(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    casting, ((counter_id, caster_id),) = roster.castings[task.subject], task.pairs
    ensure_begun(act, roster, casting)
    row = next((each for each in roster.duels.values() if each.casting_id == casting.pk), None)
    fighters = roster.battle.fighters
    if out := {pk for pk in task.pairs[0] if pk not in fighters or not fighters[pk].fighting}:
        break_locks(act, roster, out)
        return
    caster, rival = casting.creature, roster.everyone[counter_id].creature
    row = row or act.add(Duel, fight=roster.fight, casting=casting, counter=rival)
    levels = [roster.caster(pk).level for pk in (caster_id, counter_id)]
    first, second, outcome = duelling.contest(
        (roster.label(act, caster_id), levels[0]),
        (roster.label(act, counter_id), levels[1]),
        act.dice,
    )
    state = Duel.State.LOCKED if outcome == "locked" else Duel.State.OVER
    act.change(row, state=state, rolled_in=roster.fight.round)
    if not roster.phased:
        place = roster.places[counter_id]
        act.change(place, turns_lost=max(1, place.turns_lost))
    told = {"caster": "The spell holds.", "locked": "They are locked.", "counter": "Countered!"}
    act.say(
        [_duellist(caster, first, levels[0]), " duels ", _duellist(rival, second, levels[1])],
        [". ", strong(told[outcome])],
        secret=caster.secret and rival.secret,
    )
    if outcome == "counter":
        spellcasting.lose(act, casting, "is countered")
    elif outcome == "caster":
        _suffer(act, roster, row, rival)


def _duellist(creature: Creature, face: int, level: int) -> Part:
    rolled = gm_only(" ", die(face), when=creature.secret)
    return [creature.named, rolled, gm_only(f"+{level}", when=creature.is_monster)]


def break_locks(act: Act, roster: Roster, shaken: set[int]) -> None:
    """Each shaken duellist rolls an Effect. The spell survives only if its caster isn't one."""
    for row in roster.duels.values():
        casting = roster.castings.get(row.casting_id)
        if row.state != Duel.State.LOCKED or casting is None:
            continue
        if not (broken := [pk for pk in (casting.creature_id, row.counter_id) if pk in shaken]):
            continue
        act.change(row, state=Duel.State.OVER)
        act.say(
            strong("The duel breaks."), secret=roster.unseen([casting.creature_id, row.counter_id])
        )
        for pk in broken:
            if pk in roster.everyone and not roster.everyone[pk].creature.dead:
                _suffer(act, roster, row, roster.everyone[pk].creature)
        if casting.creature_id in broken:
            spellcasting.lose(act, casting, "loses hold")


@prepared
def _fights_with_locks(campaign_id: int) -> QuerySet[Fight]:
    locked = Duel.objects.filter(campaign=campaign_id, state=Duel.State.LOCKED)
    return Fight.objects.filter(pk__in=locked.values("fight"))


def break_on_damage(act: Act, hurt: Sequence[Creature]) -> None:
    for fight in _fights_with_locks(act.campaign.pk):
        break_locks(act, Roster(fight, act.campaign), {creature.pk for creature in hurt})


def _suffer(act: Act, roster: Roster, row: Duel, creature: Creature) -> None:
    effect = duelling.backlash(roster.label(act, creature.pk), act.dice)
    line: list[Part] = [creature.named, ", Effect ", die(effect.face), f": {effect.told}"]
    end: Part = "."
    if effect.damage:
        outcome = hit_points.wound(act, creature, effect.damage, Wound.Kind.MAGIC)
        end = [", for ", harm(f"{effect.damage} damage"), outcome]
    act.say(line, end, secret=creature.secret)
    if effect.blast:
        act.change(row, blast=creature)
    elif effect.condition == RISING and not roster.phased:
        place = roster.places[creature.pk]
        act.change(place, turns_lost=place.turns_lost + 1)
    elif effect.condition:
        rising = effect.condition == RISING
        conditions.begin(act, [creature], effect.condition, effect.rounds, top_of_round=rising)


def blast(act: Act, roster: Roster, task: Task, near: Sequence[int]) -> None:
    """Those near, and the one who rolled it, save against Breath or are knocked down."""
    act.change(roster.duels[task.subject], blast=None)
    act.say("The blast from ", roster.named(task.who), " spreads.", secret=roster.unseen(task.who))
    caught = [roster.everyone[pk] for pk in dict.fromkeys([*task.who, *near])]
    afflictions.afflict(act, caught, Affliction(condition=PRONE, against="breath"))
