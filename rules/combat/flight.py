"""A whole side's flight: who runs, who is left behind, and who could give chase (F3, E5)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules.combat import retreats
from rules.combat.battle import Battle, Fighter
from rules.evasion import USUAL_SPEED, Band

# Feet a turn, by fighter. None if it isn't known.
Speeds = Mapping[int, int | None]


@dataclass(frozen=True)
class Flight:
    side: int
    # Those who are running, or have run.
    runners: tuple[int, ...]
    left_behind: tuple[int, ...]
    pursuers: tuple[int, ...]


def _in_the_open(fighters: list[Fighter]) -> list[Fighter]:
    """What lies hidden neither runs nor gives chase, unless there is nobody else."""
    return [fighter for fighter in fighters if not fighter.hidden] or fighters


def _members(battle: Battle, side: int) -> list[Fighter]:
    living = (f for f in battle.fighters.values() if f.side == side and not f.health.dead)
    return _in_the_open(list(living))


def _can_run(fighter: Fighter, speeds: Speeds) -> bool:
    return fighter.able and not fighter.raging and speeds[fighter.id] != 0


def who_can_run(battle: Battle, side: int, speeds: Speeds) -> list[int]:
    return [fighter.id for fighter in _members(battle, side) if _can_run(fighter, speeds)]


def who_cannot_run(battle: Battle, side: int, speeds: Speeds) -> list[int]:
    """The down, the held, the paralysed, the raging and the overloaded."""
    return [f.id for f in _members(battle, side) if not (f.gone or _can_run(f, speeds))]


def flight_of(battle: Battle, side: int, speeds: Speeds, away: Collection[int]) -> Flight | None:
    """None unless all of the side who can run have done so. `away` are out of the fight by it."""
    running = retreats.on_their_way_out(battle)
    runners = [f.id for f in _members(battle, side) if f.id in running or f.id in away]
    if not runners or not running.issuperset(who_can_run(battle, side, speeds)):
        return None
    others = [f for f in battle.fighters.values() if f.side != side and f.fighting]
    pursuers = [f.id for f in _in_the_open(others) if f.id not in running]
    left = [pk for pk in who_cannot_run(battle, side, speeds) if pk not in runners]
    return Flight(side, tuple(runners), tuple(left), tuple(pursuers)) if pursuers else None


def bands(battle: Battle, flight: Flight, speeds: Speeds) -> tuple[Band, Band]:
    """Runners go as their slowest, and so does a party. Other pursuers go as their fastest."""

    def band(ids: tuple[int, ...], *, keeps_together: bool) -> Band:
        each = [USUAL_SPEED if (feet := speeds[pk]) is None else feet for pk in ids]
        sides = {battle.fighters[pk].side for pk in ids}
        surprised = battle.round == 1 and sides <= battle.surprised
        return Band(len(ids), min(each) if keeps_together else max(each), surprised)

    is_a_party = any(battle.fighters[pk].player_character for pk in flight.pursuers)
    runners = band(flight.runners, keeps_together=True)
    return runners, band(flight.pursuers, keeps_together=is_a_party)
