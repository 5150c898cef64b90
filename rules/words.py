"""Magic Words (W1-W8)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.effects import Effects
from rules.refusal import Refusal

MOST_IN_A_SPELL = 3
LONGEST_WORD = 30


@dataclass(frozen=True)
class Guide:
    """For judging a spell: feet, feet, creatures and d6."""

    range: int
    area: int
    targets: int
    damage_dice: int


def capacity(level: int) -> int:
    return 2 + level


def check_memorising(words: Sequence[str], level: int, *, rested: bool) -> None:
    if not rested:
        raise Refusal("Words are memorised once for each night's rest, and today's are chosen.")
    if len(words) > capacity(level):
        raise Refusal(
            f"A level {level} caster memorises {capacity(level)} Words at most (2 + level), "
            f"and that is {len(words)}."
        )


def check_spell(words: Sequence[str], memorised: Iterable[str]) -> None:
    if len(words) > MOST_IN_A_SPELL:
        raise Refusal(f"A spell is one, two or three Words, and that is {len(words)}.")
    if missing := [word for word in words if word not in set(memorised)]:
        raise Refusal(f"A spell takes only memorised Words, and {missing[0]} isn't one just now.")


def crossed_off(words: Sequence[str], keep: str) -> list[str]:
    """What casting costs, whether or not the spell goes off (W4, W8)."""
    if len(words) > 1 and keep not in words:
        raise Refusal("Choose which one of the spell's Words to keep.", "keep")
    return [word for word in words if len(words) == 1 or word != keep]


def guide(level: int) -> Guide:
    return Guide(10 * level, max(1, 5 * (level - 1)), level, -(-level // 2))


def guided_effects(level: int) -> Effects:
    """Where a first ruling starts (M6)."""
    row = guide(level)
    return Effects(amount=f"{row.damage_dice}d6", most=str(row.targets))


def suggested_level(level: int, words: int) -> int:
    return level + max(0, words - 1)


def combination(words: Iterable[str]) -> str:
    """The same for the same Words in any order."""
    return " + ".join(sorted(word.casefold() for word in words))


_NUMBERING = re.compile(r"(?<!\w)\d+(?:\s*[-–]\s*\d+)?[.):]?(?!\w)")
_HEADINGS = re.compile(r"d\d+|d%|roll|no\.?|#|results?|(?:magic )?words?", re.I)


def read_words(text: str) -> list[str]:
    """Words from lines, commas or a numbered table, each once and in order."""
    found: dict[str, str] = {}
    cells = re.split(r"[\r\n,;|\t]", _NUMBERING.sub("\n", text))
    cells = [" ".join(cell.strip(' \ufeff\xa0*•·-–—_:."“”`#=').split()) for cell in cells]
    cells = [cell for cell in cells if any(letter.isalpha() for letter in cell)]
    # "Word" is a fine Word, but not at the top of a table.
    while _NUMBERING.search(text) and cells and all(map(_HEADINGS.fullmatch, _parts(cells[0]))):
        cells.pop(0)
    for cell in cells:
        if len(cell) > LONGEST_WORD:
            raise Refusal(f"“{cell[:40]}…” is too long for a Word. Put commas between Words.")
        found.setdefault(cell.casefold(), cell[0].upper() + cell[1:])
    if not found:
        raise Refusal("Type some Words, with commas or line breaks between them.")
    return list(found.values())


def _parts(cell: str) -> list[str]:
    return re.split(r"(?<!magic) ", cell, flags=re.I)
