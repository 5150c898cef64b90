import re
from collections.abc import Iterator

END = re.compile(r"(?<!\bvs)(?<!\bv)(?<!\bft)(?<!\bpts)(?<!\bno)[.!?][\"”’)]*\s+|\n\n", re.I)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each, and where it starts."""
    start = 0
    for end in END.finditer(text):
        yield start, text[start : end.end()]
        start = end.end()
    if start < len(text):
        yield start, text[start:]
