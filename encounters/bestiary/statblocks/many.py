"""Several kinds of foe in the tracker's box at once."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from encounters.bestiary.statblocks.excerpts import Excerpt
from encounters.bestiary.statblocks.foes import Foes, read_foes
from encounters.bestiary.statblocks.labels import LABEL
from encounters.bestiary.statblocks.names import find
from encounters.bestiary.statblocks.near_names import JOINED, is_known
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.sentences import COUNT
from encounters.bestiary.statblocks.splitting import split_blocks
from encounters.bestiary.statblocks.tidy import MAX_TEXT
from rules.refusal import Refusal
from rules.stat_block import StatBlock

MAX_KINDS = 30

# How many, of what, and then perhaps a few figures.
ORDER = re.compile(rf"(?i)(?:hidden )?(?:({COUNT}) ?[x×]? ?|an? )?([^\W\d][^\d:;(.]*?)(?: hidden)?")
BETWEEN_KINDS = re.compile(rf"(?i){JOINED.pattern}(?=(?:{COUNT}|an?) [^\W\d])")


def read_many_foes(text: str, bestiary: Sequence[StatBlock]) -> list[Foes]:
    """Read "8 gob, 2 ogres", a line for each kind, or any number of pasted blocks.

    It is all or nothing: a `Question` or `Refusal` names the foe that it is about, and a
    question's answers rewrite the whole text.
    """
    if len(text) > MAX_KINDS * MAX_TEXT:
        raise Refusal(f"That is over {MAX_KINDS * MAX_TEXT:,} characters. Try the bestiary.")
    parts = list(_parts(text, bestiary))
    if len(parts) > MAX_KINDS:
        raise Refusal(f"Add {MAX_KINDS} kinds of foe at a time at most. The bestiary takes more.")
    # One foe is read from the whole text, unless a room or a table surrounds it.
    if not parts or (
        len(parts) == 1 and parts[0].source.split() == text.split() and len(text) <= MAX_TEXT
    ):
        return [read_foes(text, bestiary)]
    foes = []
    for i, part in enumerate(parts):
        try:
            foes.append(_read(part, bestiary))
        except Question as question:
            answers = (
                Interpretation(answer.label, _whole(parts, i, answer.text))
                for answer in question.answers
            )
            raise Question(f"{part.title}: {question}", answers) from None
        except Refusal as refusal:
            raise Refusal(f"{part.title}: {refusal}") from None
    return foes


def _parts(text: str, bestiary: Sequence[StatBlock]) -> Iterator[Excerpt]:
    lines = [line.strip(" ") for line in text.strip().splitlines()]
    counted = [piece for line in lines for piece in BETWEEN_KINDS.split(line) if piece.strip()]
    listed = [kind for piece in counted for kind in _known_kinds(piece, bestiary)]
    if len(listed) < 2 and len(split_blocks(text)) < 2:
        return
    if all(_is_order(piece, bestiary, strangers=True) for piece in listed):
        yield from (Excerpt(piece, "", piece) for piece in listed)
        return
    # "8 gob" may stand among pasted blocks, but above figures it is their title.
    titles = {block.place for block in split_blocks("\n".join(lines))}
    alone = [
        line[:1].isdigit() and f"line {number}" not in titles and _is_order(line, bestiary)
        for number, line in enumerate(lines, 1)
    ]
    for is_order, group in groupby(zip(lines, alone, strict=True), key=lambda pair: pair[1]):
        chunk = [line for line, _ in group]
        if is_order:
            yield from (Excerpt(line, "", line) for line in chunk)
        elif joined := "\n".join(chunk).strip():
            yield from split_blocks(joined) or [Excerpt(joined, "", joined)]


def _known_kinds(piece: str, bestiary: Sequence[StatBlock]) -> list[str]:
    """With no count between them, "ogres, troll" is two kinds, but "rats, giant" is one."""
    kinds = JOINED.split(piece)
    apart = len(kinds) > 1 and all(_is_order(kind, bestiary, strangers=True) for kind in kinds)
    return kinds if apart and not _is_order(piece, bestiary) else [piece]


def _is_order(line: str, bestiary: Sequence[StatBlock], *, strangers: bool = False) -> bool:
    """Whether this calls for a known monster or, with `strangers`, for so many of a new one.

    Those may also be the first words of a known monster's name.
    """
    label = next((m for m in LABEL.finditer(line[:80]) if line[m.end() :][:1].isdigit()), None)
    order = len(line) < 80 and ORDER.fullmatch(line[: label.start() if label else None].strip(" ,"))
    if not order or re.search(r"[:;]", line):
        return False
    if strangers:
        return bool(order[1]) or is_known(order[2], bestiary)
    return bool(find(order[2], bestiary))


def _read(part: Excerpt, bestiary: Sequence[StatBlock]) -> Foes:
    if part.problem:
        raise Refusal(part.problem)
    return read_foes(_figures(part), bestiary, part.notes)


def _figures(part: Excerpt) -> str:
    apart = {"Move": part.move, "No. Appearing": part.appearing, "Treasure": part.treasure}
    lines = (f"{label}: {value}" for label, value in apart.items() if value)
    text = "\n".join(filter(None, (part.name, part.text, *lines)))
    return re.sub(r"\n(?=x\d)", " ", text, count=1)  # A row's count goes beside its name.


def _whole(parts: Sequence[Excerpt], changed: int, text: str) -> str:
    return "\n\n".join(
        f"{text if i == changed else _figures(part)}\n\n{part.notes}".strip()
        for i, part in enumerate(parts)
    )
