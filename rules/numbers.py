"""Whole numbers as people write them, with their thousands marked: 1,000, 1.000, 1'000 or 1 000."""

import re

# For a number among words, where a space may as well part two numbers.
WHOLE = r"(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:['’]\d{3})+)|\d+)"
# For a number that stands alone.
WHOLE_ALONE = rf"(?:[1-9]\d{{0,2}}(?:\s\d{{3}})+|{WHOLE})"


def digits_of(number: str) -> str:
    return re.sub(r"\D", "", number)
