"""How a fight came out."""

from collections import Counter
from collections.abc import Iterable, Mapping

from campaigns.act import Act
from campaigns.log.lines import Part, Span, harm, strong
from encounters.actions.experience import xp_earned, xp_shared
from encounters.models import Fight
from encounters.state.fates import (
    LEFT_BEHIND,
    RAN,
    fate_of,
    flight_conditions,
)
from encounters.state.flight import flights
from encounters.state.foes import Foe, foes_of
from encounters.state.roster import Roster
from rules.combat import retreats
from rules.conditions import FLED
from rules.health import Health
from sheets.actions import conditions
from sheets.stats import Stats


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
    act.change(roster.fight, xp_at_the_end=xp_earned(roster.again()))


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
