"""Things that happen to a caster or a duellist. The sequence says which of them lose a spell."""

from collections.abc import Sequence

from campaigns.act import Act
from encounters.actions import duels, spells
from encounters.models import Fight
from encounters.state.roster import Roster
from rules.combat.options import Interruption
from rules.combat.spells import interrupts
from sheets.models import Creature
from spellbooks.models import Casting


def interrupt(act: Act, roster: Roster, pk: int, what: Interruption) -> None:
    if not (roster.fight.running and interrupts(roster.sequence.options, what)):
        return
    duels.break_locks(act, roster, {pk})
    for casting in roster.castings.values():
        is_at_risk = casting.state == Casting.State.BEGUN and not casting.steady
        if casting.creature_id == pk and is_at_risk:
            spells.lose(act, roster, casting, what.value)


def after_harm(act: Act, hurt: Sequence[Creature]) -> None:
    """Any damage breaks a lock, whatever the sequence (D5)."""
    for roster in _fights_with_magic(act):
        duels.break_locks(act, roster, {creature.pk for creature in hurt})
        for creature in hurt:
            interrupt(act, roster, creature.pk, Interruption.HIT)


def after_failed_saves(act: Act, failed: Sequence[Creature]) -> None:
    for roster in _fights_with_magic(act):
        for creature in failed:
            interrupt(act, roster, creature.pk, Interruption.FAILED_SAVE)


def _fights_with_magic(act: Act) -> list[Roster]:
    """Most blows fall while nobody is casting, and need no fight loaded."""
    snapshot = act.campaign.snapshot
    if not snapshot.filter(Casting, state=Casting.State.BEGUN):
        return []
    under_way = snapshot.filter(Fight, state__in=Fight.UNDER_WAY)
    return [Roster(fight, act.campaign) for fight in under_way]
