"""The XP that a fight earns, and how much of it has been shared."""

from collections.abc import Iterable

from campaigns.act import Act
from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from encounters.models import Combatant, Fight, Group, Side
from encounters.state.foes import foes_of
from encounters.state.roster import Roster
from rules.conditions import gone as is_gone
from sheets import stats
from sheets.models import Creature


def xp_earned(roster: Roster) -> int:
    """For every foe slain, routed or otherwise out of the fight (X8)."""
    beaten = (foe for foe in foes_of(roster) if foe.fate)
    # One that slipped away without ever showing itself wasn't routed.
    met = (foe for foe in beaten if not (foe.who.creature.hidden and is_gone([foe.fate])))
    return sum(foe.who.xp_for_beating for foe in met)


def xp_shared(roster: Roster) -> int:
    fight = roster.fight
    if fight.xp_shared is None:
        return xp_earned(roster) if fight.shared else 0
    return fight.xp_shared


def xp_owed(roster: Roster) -> int:
    return max(0, xp_earned(roster) - xp_shared(roster))


def record_sharing(act: Act, rosters: Iterable[Roster], xp: int) -> None:
    """Set `xp` against these fights, the oldest first. Any that gets none of its own still owes."""
    for roster in sorted(rosters, key=lambda roster: roster.fight.pk):
        owed = xp_owed(roster)
        paid = min(xp, owed)
        xp -= paid
        if paid or not owed:
            act.change(roster.fight, xp_shared=xp_shared(roster) + paid, shared=True)


def unshared(campaign: Campaign) -> list[Roster]:
    """Every fight whose XP is still to be given, the latest first."""
    snapshot, fights = campaign.snapshot, _unshared_fights(campaign)
    # Asked for together, so that each roster finds its rows in the snapshot.
    sides = snapshot.everything(Side, fight__in=[fight.pk for fight in fights])
    groups = snapshot.everything(Group, side__in=[side.pk for side in sides])
    places = snapshot.everything(Combatant, group__in=[group.pk for group in groups])
    stats.load(snapshot.everything(Creature, pk__in={p.creature_id for p in places}), campaign)
    return [Roster(fight, campaign) for fight in reversed(fights)]


@memo
def unshared_xp(campaign: Campaign) -> tuple[int, int]:
    """Quickly: the XP of unshared fights, and how many more are from before that was stored.

    Only the latest is loaded, since the GM may still be putting it right.
    """
    if not (fights := _unshared_fights(campaign)):
        return 0, 0
    *earlier, latest = fights
    owed = [
        max(0, f.xp_at_the_end - (f.xp_shared or 0)) for f in earlier if f.xp_at_the_end is not None
    ]
    return sum(owed) + xp_owed(Roster(latest, campaign)), len(earlier) - len(owed)


def _unshared_fights(campaign: Campaign) -> list[Fight]:
    return campaign.snapshot.filter(Fight, state=Fight.State.OVER, shared=False)
