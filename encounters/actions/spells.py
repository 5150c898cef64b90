"""Spells under way in a fight: begun, lost or released (P8, P12)."""

from collections.abc import Sequence

from campaigns.act import Act
from encounters.models import Duel
from encounters.state.roster import Roster
from rules.combat.tasks import Task
from sheets.actions import afflictions, rolls
from sheets.actions.afflictions import Affliction
from spellbooks.actions import spellcasting
from spellbooks.models import Casting


def ensure_begun(act: Act, roster: Roster, casting: Casting) -> None:
    if casting.state == Casting.State.DECLARED:
        spellcasting.begin(act, roster.caster(casting.creature_id), casting)


def begin(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    casting = roster.castings[task.subject]
    ensure_begun(act, roster, casting)
    caster = casting.creature
    act.say(caster.named, " begins ", spellcasting.titled(casting), ".", secret=caster.secret)


def lose(act: Act, roster: Roster, casting: Casting, why: str) -> None:
    ensure_begun(act, roster, casting)
    spellcasting.lose(act, casting, why)
    close_duels(act, roster, casting)


def close_duels(act: Act, roster: Roster, casting: Casting) -> None:
    for duel in roster.duels.values():
        if duel.casting_id == casting.pk:
            act.change(duel, state=Duel.State.OVER)


def fizzle(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    lose(act, roster, roster.castings[task.subject], "can't finish")


def concentrate(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    caster = roster.everyone[task.who[0]]
    if sure:
        act.say(caster.creature.named, " keeps the spell.", secret=caster.creature.secret)
    elif not rolls.save(act, [caster], "spells")[0]:
        lose(act, roster, roster.castings[task.subject], "is interrupted")


def release(
    act: Act, roster: Roster, casting: Casting, targets: Sequence[int], what: Affliction
) -> None:
    ensure_begun(act, roster, casting)
    spellcasting.finish(act, casting)
    close_duels(act, roster, casting)
    afflictions.afflict(act, [roster.everyone[pk] for pk in targets], what)


def abandon(act: Act, roster: Roster) -> None:
    """The fight is over: what was only declared is forgotten, and what was begun is lost."""
    for casting in list(roster.castings.values()):
        if casting.state == Casting.State.BEGUN:
            lose(act, roster, casting, "stops")
        else:
            act.remove(casting)
