"""Where a round stands, and whose turn it is."""

from dataclasses import dataclass, replace

from rules.initiative import Rank


@dataclass(frozen=True, slots=True)
class Actor:
    """One character, or a whole group of monsters."""

    group: int
    side: int
    rank: Rank
    # Whether any of it is on their feet and still in the fight.
    able: bool = True
    # It loses the first round.
    surprised: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    """Groups are held by id, so nobody's coming or going skips or repeats another's go."""

    round: int = 1
    phase: int = 0
    # A group that is taking its turn, and those that have had theirs.
    turn: int | None = None
    done: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Turn:
    """Those who act together. `holder` is the side or the group whose initiative it goes by."""

    holder: int
    actors: tuple[Actor, ...]

    @property
    def groups(self) -> frozenset[int]:
        return frozenset(actor.group for actor in self.actors)

    def waiting(self, position: Position) -> list[int]:
        """Its groups that can act, and have yet to."""
        return [a.group for a in self.actors if a.able and a.group not in position.done]


def current(position: Position, turns: list[Turn]) -> Turn | None:
    """The turn that is pinned; if all of it are gone, the first that is still waiting."""
    waiting = [turn for turn in turns if turn.waiting(position)]
    for turn in waiting:
        if position.turn in turn.groups:
            return turn
    return waiting[0] if waiting else None


def pinned(position: Position, turns: list[Turn]) -> Position:
    """Pin the turn on whoever is acting, so that a newcomer can't take it from them."""
    turn = current(position, turns)
    return replace(position, turn=turn.waiting(position)[0] if turn else None)


def handed_on(position: Position, turns: list[Turn]) -> Position:
    """Once the current turn is over. Its `turn` is None if that was the last."""
    if turn := current(position, turns):
        position = replace(position, done=position.done | turn.groups)
    return pinned(position, turns)
