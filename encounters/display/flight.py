"""What the GM is told of a side that is running away."""

from dataclasses import dataclass

from encounters.display import wording
from encounters.state.flight import flights, speeds_in
from encounters.state.roster import Roster
from rules import evasion
from rules.combat import flight
from rules.combat.declarations import DeclaredAction
from rules.combat.flight import Flight


@dataclass(frozen=True)
class Chase:
    """A side in flight, and what E5 offers it."""

    side: int
    name: str
    # Such as "20′ against 60′".
    speeds: str
    left_behind: str
    outruns: bool
    # Where the party is. In a safe place, both rules are offered.
    in_a_dungeon: bool
    outdoors: bool
    # Players decide for themselves whether to stop for something.
    baits: tuple[str, ...]
    # Each kind of ground, with the chance of evading on it.
    chances: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class CallToFlee:
    side: int
    name: str
    callers: str


def chases(roster: Roster) -> list[Chase]:
    return [_chase(roster, each) for each in flights(roster).values()]


def _chase(roster: Roster, running: Flight) -> Chase:
    speeds = speeds_in(roster)
    runners, pursuers = flight.bands(roster.battle, running, speeds)

    def speed(ids: tuple[int, ...], feet: int) -> str:
        is_known = any(speeds[pk] == feet for pk in ids)
        return wording.feet_a_round(feet) + ("" if is_known else " (a guess)")

    ours, theirs = speed(running.runners, runners.speed), speed(running.pursuers, pursuers.speed)
    outruns, place = evasion.outruns(runners, pursuers), roster.campaign.place
    by_players = any(roster.battle.fighters[pk].player_character for pk in running.pursuers)
    return Chase(
        running.side,
        roster.side(running.side).name,
        f"{ours} against {theirs}",
        wording.who(roster, running.left_behind) if running.left_behind else "",
        outruns,
        in_a_dungeon=place != "wilderness",
        outdoors=place != "dungeon",
        baits=() if outruns or by_players or place == "wilderness" else evasion.BAITS,
        chances=tuple(
            (ground, evasion.chance_outdoors(runners, pursuers, bonus))
            for ground, bonus in evasion.TERRAIN.items()
        ),
    )


def calls_to_flee(roster: Roster) -> list[CallToFlee]:
    """A player can run with their own, and only asks that the others do."""
    battle, callers = roster.battle, dict[int, list[int]]()
    for squad in battle.squads:
        if squad.intent.action == DeclaredAction.FLEE:
            for fighter in battle.standing(squad.members):
                callers.setdefault(fighter.side, []).append(fighter.id)
    calls = []
    for side, ids in callers.items():
        if not set(ids).issuperset(flight.who_can_run(battle, side, speeds_in(roster))):
            calls.append(CallToFlee(side, roster.side(side).name, wording.who(roster, ids)))
    return calls
