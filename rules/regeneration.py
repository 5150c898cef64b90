"""Regenerating, and the damage that is past it (F2)."""

from dataclasses import dataclass

from rules.defences import Defences
from rules.health import Health


@dataclass(frozen=True, slots=True)
class Injuries:
    """What regeneration needs to know of a creature's wounds."""

    # The reading of the clock at which it was first wounded, or at which it fell.
    since: int | None = None
    # Hit points that it will never regenerate.
    scars: int = 0

    def after(
        self, defences: Defences, threat: str, before: Health, hp: int, clock: int
    ) -> "Injuries":
        """With a wound that left it `hp`."""
        is_fresh = before.hp >= before.max_hp
        starts_again = self.since is None or is_fresh or hp <= 0 < before.hp
        scars = 0 if is_fresh else self.scars
        if threat in defences.scarred_by:
            scars += before.hp - hp
        return Injuries(clock if starts_again else self.since, scars)


UNINJURED = Injuries()


def survives_falling(defences: Defences, threat: str) -> bool:
    """A troll is only down at 0 HP, unless it was fire or acid that struck."""
    return defences.rises and threat not in defences.scarred_by


def begins_at(defences: Defences, injuries: Injuries) -> int:
    """The first reading of the clock at which it regains any."""
    return 0 if injuries.since is None else injuries.since + max(1, defences.regenerates_after)


def regained(defences: Defences, health: Health, injuries: Injuries, before: int, now: int) -> int:
    """In the rounds after `before`, up to `now`."""
    if health.dead or (health.hp <= 0 and not defences.rises):
        return 0
    rounds = now - max(before, begins_at(defences, injuries) - 1)
    return max(0, min(rounds * defences.regenerates, health.max_hp - injuries.scars - health.hp))
