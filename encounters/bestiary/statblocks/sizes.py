"""One block that describes several sizes of a creature."""

import re
from collections.abc import Sequence

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.tokens import Field, Tokens

MAX_ANSWERS = 12

_FIGURE = r"[-+]?\d[\dd+-]*+\**(?: ?\[[-+]?\d+\])?"
SLASHED = re.compile(rf"(?<![\dd]){_FIGURE}(?: ?/ ?{_FIGURE})+")

# A PDF's columns come as "4 2* 1 (+1)", with nothing between them.
SPACED = re.compile(rf"{_FIGURE}(?: \([^()]*\))?")
ROLL = re.compile(r"\d+d\d|\d+-(?:[3-9]|\d\d)|1-2")


def columns(value: str) -> list[str]:
    """The cells of "18 | 16 | 14", or nothing if the value is not a row of figures."""
    cells = [cell.strip() for cell in value.split("|")]
    if " ".join(spaced := SPACED.findall(value)) == value and not re.search(r" [-+]", value):
        # In "AC 6 1d10" the roll is an attack.
        cells = spaced if len({bool(ROLL.match(cell)) for cell in spaced}) == 1 else []
    return cells if len(cells) > 1 and all(re.match(r"-?[\d½]", cell) for cell in cells) else []


def ask_which_size(tokens: Tokens, field: Field, sizes: Sequence[str]) -> Question:
    """`sizes` are the values that `field` could take. Each answer narrows the other fields too."""
    answers = []
    for i, size in enumerate(sizes if len(sizes) <= MAX_ANSWERS else ()):
        values = {
            other: _pick(other, other.value, i, len(sizes)) for other in tokens.fields.values()
        }
        values[field] = _pick(field, size, i, len(sizes))
        changed = {other: value for other, value in values.items() if value != other.value}
        answers.append(Interpretation(f"{field.label} {values[field]}", tokens.rewrite(changed)))
    what = "size" if field.kind in (FieldKind.HIT_DICE, FieldKind.LEVEL) else "figure"
    return Question(f"“{field}” gives more than one {what}. Which do you want?", answers)


def _pick(field: Field, value: str, index: int, count: int) -> str:
    if field.kind is FieldKind.XP:
        value = re.sub(r"(?<=\d),(?=\d{3})", "", value)
    if len(cells := value.split("|")) == count:
        return cells[index].strip()
    if len(cells := columns(value)) == count:
        return cells[index]
    rolls = re.split(r"(?<!\bor)(?<![,+]) (?=\d+d\d)", value)
    if field.kind is FieldKind.DAMAGE and len(rolls) == count:
        return rolls[index]
    if field.kind is FieldKind.DAMAGE:  # Its slashes part the attacks of one routine.
        return value

    def choose(run: re.Match[str]) -> str:
        figures = run[0].split("/")
        return figures[index].strip() if len(figures) == count else run[0]

    return SLASHED.sub(choose, value)
