"""The two kinds of list that a class is written with."""

import re

from rules.refusal import Refusal

MOST_LINES = 40


def read_lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines, and there is room for {MOST_LINES}.")
    return lines


def read_names(text: str) -> tuple[str, ...]:
    """Parted by commas. One that is repeated counts once."""
    names: dict[str, str] = {}
    for name in re.split(r"[,;\n]", text):
        if name := " ".join(name.split()):
            names.setdefault(name.casefold(), name)
    return tuple(names.values())
