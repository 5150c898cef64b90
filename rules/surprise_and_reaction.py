"""Surprise and reaction (X10), and how far off monsters are met (E4)."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice import Ask, Dice, Faces

REACTIONS = ("They attack", "Hostile", "Unsure", "Indifferent", "Friendly")
SURPRISED_ON = 2


@dataclass(frozen=True)
class Meeting:
    """How the party and some monsters come upon each other."""

    # In feet in a dungeon, and in yards outdoors.
    distance: int
    party_surprised: bool
    foes_surprised: bool
    # On 2d6, before anyone speaks.
    reaction: int


def roll_surprise(
    unaware: Mapping[int, str], sides: int, dice: Dice
) -> tuple[dict[int, int], set[int]]:
    """Each unaware side's d6, and the sides that lose the first round."""
    rolls = dice.roll_all([Ask(f"{name}: surprise", 6) for name in unaware.values()])
    faces = {side: face for side, (face,) in zip(unaware, rolls, strict=True)}
    surprised = {side for side, face in faces.items() if face <= SURPRISED_ON}
    return faces, surprised if len(surprised) < sides else set()


def roll_reaction(dice: Dice, modifier: int = 0) -> tuple[Faces, str]:
    faces = dice.roll_sum("Reaction", 6, 2)
    return faces, attitude(sum(faces) + modifier)


def attitude(total: int) -> str:
    return REACTIONS[bisect_right((3, 6, 9, 12), total)]


def roll_meeting(dice: Dice, *, outdoors: bool) -> Meeting:
    asks = [
        Ask("The party: surprise", 6),
        Ask("The monsters: surprise", 6),
        Ask("Reaction", 6, 2, summed=True),
    ]
    if not outdoors:
        asks.append(Ask("Distance, in tens of feet", 6, 2, summed=True))
    ours, theirs, reaction, *distance = map(sum, dice.roll_all(asks))
    surprised = (ours <= SURPRISED_ON, theirs <= SURPRISED_ON)
    if outdoors:
        sides, count = (4, 1) if any(surprised) else (6, 4)
        distance = [sum(dice.roll_sum("Distance, in tens of yards", sides, count))]
    return Meeting(distance[0] * 10, *surprised, reaction)


def loses_the_first_round(surprised: bool, other_side_surprised: bool) -> bool:
    return surprised and not other_side_surprised
