"""Who goes first: by side (P1), or each for themselves (C1). A greater rank is faster."""

from collections.abc import Iterable, Mapping

from rules.abilities import modifier
from rules.dice import Ask, Dice

Rank = tuple[int, ...]


def roll_sides(names: Mapping[int, str], ranks: Mapping[int, Rank], dice: Dice) -> dict[int, Rank]:
    """Roll a d6 for each side that has no rank, and again among the tied until none are.

    A rank is the side's roll and then its tie-breaks, so a newcomer never reorders the others.
    """
    ranks = {side: ranks.get(side, ()) for side in names}
    while rolling := [side for side in ranks if not ranks[side] or _tied(side, ranks)]:
        asks = [Ask(f"{names[s]}: {'tie-break' if ranks[s] else 'initiative'}", 6) for s in rolling]
        for side, faces in zip(rolling, dice.roll_all(asks), strict=True):
            ranks[side] += faces
    return ranks


def _tied(side: int, ranks: Mapping[int, Rank]) -> bool:
    mine = ranks[side]
    return any(theirs[: len(mine)] == mine for other, theirs in ranks.items() if other != side)


def roll_each(names: Mapping[int, str], dex: Mapping[int, int], dice: Dice) -> dict[int, Rank]:
    """d20 plus the DEX modifier; ties go to the higher score."""
    rolls = dice.roll_all([Ask(f"{name}: initiative", 20) for name in names.values()])
    return {
        who: (face + modifier(dex[who]), dex[who])
        for who, (face,) in zip(names, rolls, strict=True)
    }


def fastest_first(rank: Rank) -> tuple[int, ...]:
    """A key for sorting. One who won a tie-break goes before one who has none."""
    return (*(-number for number in rank), 0)


def deciding_dice(rank: Rank, others: Iterable[Rank]) -> int:
    """How many of a rank's dice it takes to tell it from all those others."""
    deciding = 1
    for other in others:
        while deciding < len(rank) and rank[:deciding] == other[:deciding]:
            deciding += 1
    return deciding
