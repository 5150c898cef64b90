"""How a fight came out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from campaigns.act import Act
from campaigns.log.lines import Part, Span, harm, strong
from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from encounters.models import Combatant, Fight, Group, Side
from encounters.state.fates import (
    LEFT_BEHIND,
    RAN,
    SLAIN,
    fate_of,
    flight_conditions,
    recorded_fate,
)
from encounters.state.flight import flights
from encounters.state.roster import Roster
from rules.combat import retreats
from rules.conditions import FLED
from rules.conditions import gone as is_gone
from rules.health import Health
from sheets import stats
from sheets.actions import conditions
from sheets.models import Creature
from sheets.stats import Stats


@dataclass(frozen=True)
class Foe:
    who: Stats
    group: Group
    # Empty while it is unbeaten.
    fate: str


def record_fates(act: Act, roster: Roster, these: Iterable[Stats]) -> None:
    """Sleepers wake and holds end, but who was beaten when it left the fight stays so."""
    running = retreats.on_their_way_out(roster.battle)
    for who in these:
        pk = who.creature.pk
        fate = retreats.condition_once_away(roster.battle, pk).lower() if pk in running else ""
        if fate := fate_of(who) or fate:
            act.change(roster.places[pk], fate=fate)
        if roster.fight.running:
            _shed_flight(act, who)


def close(act: Act, roster: Roster) -> None:
    """Record how everyone stood at the end."""
    party = next((side.pk for side in roster.sides if side.is_party), 0)
    flight = flights(roster).get(party)
    record_fates(act, roster, roster.everyone.values())
    for pk, place in roster.places.items():
        if flight and pk in flight.runners:
            act.change(place, fate=FLED.lower())
        elif flight and pk in flight.left_behind and not place.fate:
            act.change(place, fate=LEFT_BEHIND)
    act.change(roster.fight, state=Fight.State.OVER)
    act.change(roster.fight, xp_at_the_end=experience(roster.again()))


def set_flight_aside(act: Act, roster: Roster) -> None:
    """While a fight is left for later, only it remembers which of the party ran from it."""
    for pk, who in roster.everyone.items():
        if not who.creature.is_monster and (ran := flight_conditions(who)):
            act.change(roster.places[pk], fate=ran[0].name.lower())
            _shed_flight(act, who)


def _shed_flight(act: Act, who: Stats) -> None:
    """Having fled is a fact about one fight, and nothing for a sheet to carry out of it."""
    if not who.creature.is_monster:
        for effect in flight_conditions(who):
            act.remove(effect)


def reopen(act: Act, roster: Roster) -> None:
    """The fight goes on: its outcome is open again, and more XP may come to be owed."""
    act.change(roster.fight, xp_shared=xp_shared(roster))
    for pk, place in roster.places.items():
        if roster.fight.state == Fight.State.PAUSED and place.fate in RAN:
            conditions.begin(act, [roster.everyone[pk].creature], RAN[place.fate], None, told=False)
        act.change(place, fate="")


def party_fled(roster: Roster) -> bool:
    """Of a fight that is over: some ran, and the rest were in no state to."""
    units = (unit for unit in roster.units.values() if unit.side.is_party)
    places = {who.creature: roster.places[who.creature.pk] for u in units for who in u.members}
    fates = [place.fate for creature, place in places.items() if not creature.away]
    foes = (unit for unit in roster.units.values() if not unit.side.is_party)
    has_foes = any(not roster.places[pk].fate for unit in foes for pk in unit.ids)
    is_over = roster.fight.state == Fight.State.OVER
    return is_over and has_foes and all(fates) and not RAN.keys().isdisjoint(fates)


def foes_of(roster: Roster) -> list[Foe]:
    """Those on the tracker, and the beaten who were taken off it."""
    foes = [
        Foe(who, unit.group, fate_of(who) or recorded_fate(roster.places[who.creature.pk], who))
        for unit in roster.units.values()
        for who in unit.members
        if not unit.side.is_party
    ]
    if party_fled(roster):  # Those who were only asleep or held are left to their friends.
        foes = [
            foe if foe.fate == SLAIN or is_gone([foe.fate]) else replace(foe, fate="")
            for foe in foes
        ]
    foes += [
        Foe(removed.who, removed.group, removed.fate)
        for removed in roster.removed.values()
        if removed.fate and not removed.side.is_party
    ]
    monsters = (foe for foe in foes if foe.who.creature.is_monster)
    return sorted(monsters, key=lambda foe: foe.who.creature.pk)


def experience(roster: Roster) -> int:
    """For every foe slain, routed or otherwise out of the fight (X8)."""
    beaten = (foe for foe in foes_of(roster) if foe.fate)
    # One that slipped away without ever showing itself wasn't routed.
    met = (foe for foe in beaten if not (foe.who.creature.hidden and is_gone([foe.fate])))
    return sum(foe.who.xp_for_beating for foe in met)


def xp_shared(roster: Roster) -> int:
    fight = roster.fight
    if fight.xp_shared is None:
        return experience(roster) if fight.shared else 0
    return fight.xp_shared


def xp_owed(roster: Roster) -> int:
    return max(0, experience(roster) - xp_shared(roster))


def record_sharing(act: Act, rosters: Iterable[Roster], xp: int) -> None:
    """Set `xp` against these fights, the oldest first. Any that gets none of its own still owes."""
    for roster in sorted(rosters, key=lambda roster: roster.fight.pk):
        owed = xp_owed(roster)
        paid = min(xp, owed)
        xp -= paid
        if paid or not owed:
            act.change(roster.fight, xp_shared=xp_shared(roster) + paid, shared=True)


def beaten(roster: Roster) -> list[tuple[Span, str]]:
    """By kind, such as Goblins and "3 slain, 27 fled". The hidden are counted apart."""
    kinds: dict[tuple[str, bool], list[Foe]] = {}
    for foe in foes_of(roster):
        if foe.fate:
            kinds.setdefault((foe.who.creature.name, foe.who.creature.secret), []).append(foe)
    return [_kind(roster, foes) for foes in kinds.values()]


def _kind(roster: Roster, foes: list[Foe]) -> tuple[Span, str]:
    creatures = [foe.who.creature for foe in foes]
    if len(foes) == 1:
        return creatures[0].named, foes[0].fate
    fates = Counter(foe.fate for foe in foes)
    named = roster.public_names.for_the_log(foes[0].group.name, creatures)
    return named, ", ".join(f"{count} {fate}" for fate, count in fates.items())


def toll(roster: Roster, before: Mapping[int, Health]) -> list[Part]:
    """What a phase cost, in one line for the GM to read out. The hidden are left out of it."""
    fates: dict[str, list[Part]] = {"Slain": [], "Down": [], "Hurt": []}
    for unit in roster.units.values():
        fell: dict[str, list[int]] = {}
        for creature in (who.creature for who in unit.visible):
            was = before[creature.pk]
            if creature.dead > was.dead or was.standing > creature.health.standing:
                fell.setdefault("Slain" if creature.dead else "Down", []).append(creature.pk)
            elif creature.hp < was.hp and not creature.is_monster:
                fates["Hurt"].append([creature.named, harm(f" {creature.hp - was.hp}")])
        for fate, ids in fell.items():
            how_many = f"{len(ids)} " if len(ids) > 1 else ""
            fates[fate].append([how_many, roster.named(ids)])
    return [
        [strong(f"{fate}: "), names[0], [[", ", name] for name in names[1:]], ". "]
        for fate, names in fates.items()
        if names
    ]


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
