"""Finding a block's name among the lines above it."""

import re
from collections.abc import Sequence

from encounters.bestiary.statblocks.heading import MAX_NAME, SUBTITLE
from encounters.bestiary.statblocks.labels import ROOM_KEY
from encounters.bestiary.statblocks.outline import OutlineLine

MAX_WORDS = 7
HEADING = re.compile(r"[> ]*(#{1,6}) |\s*<h([1-6])")
DIVIDER = re.compile(r"\s*(?:@@+|[=~_]{3,}|-{3,}|(?:\* ?){3,})\s*")
NOT_A_NAME = re.compile(
    r"(?:(?:game |combat )?stat(?:s|istics| ?block)|combat|description|page \d+|\d+ .*\d)\W*", re.I
)
ITALIC = re.compile(r"\s*([*_])[^*_].*\1\s*|\s*\(.*\)\s*")
UNFINISHED = re.compile(r"(?:[.,;!?]|\b(?:and|or|of|the|an?|in|with|to|that|who))$")
NAME_AND_PROSE = re.compile(r"[A-Z][^\s:.]*(?: [^\s:.]+){0,3}: \w")
BULLET = re.compile(r"\s*(?:[▶►•●▪]|[*+-] )")


def heading_level(line: OutlineLine) -> int:
    """1 for the largest heading, and 0 for a line that is none."""
    found = HEADING.match(line.text)
    if not found or line.kinds:
        return 0
    return int(found[2]) if found[2] else len(found[1])


def names_itself(line: OutlineLine) -> bool:
    """Whether a line of figures opens with a name, and not with the end of something else."""
    lead = line.lead
    if not re.search(r"[^\W\d]{2}", lead) or NOT_A_NAME.fullmatch(lead) or lead[0] in "([":
        return False
    return not (lead[0].islower() and lead.endswith("."))


def find_title(above: Sequence[OutlineLine]) -> int | None:
    """The index of the line that names the block which follows these lines."""
    filled = [
        i for i, line in enumerate(above) if line.bare and not NOT_A_NAME.fullmatch(line.bare)
    ]
    fallback = None
    below = ""
    for i in reversed(filled[-30:]):
        line = above[i]
        if line.text.strip().startswith("@@"):
            break
        if heading_level(line) or _is_title(line, below):
            # Under a heading, a short line with no full stop is a subtitle.
            earlier = filled[filled.index(i) - 1] if i != filled[0] else i
            is_subtitle = not heading_level(line) and heading_level(above[earlier]) > 1
            is_in_a_room = ROOM_KEY.match(above[earlier].bare) or line.bare[:1].isdigit()
            return earlier if is_subtitle and not is_in_a_room else i
        leads_prose = NAME_AND_PROSE.match(line.bare) or ROOM_KEY.match(line.bare)
        if fallback is None and leads_prose and not BULLET.match(line.text):
            fallback = i
        below = line.bare
    if fallback is None and filled and len(above[filled[-1]].bare.split()) <= 3:
        return filled[-1]
    return fallback


def _is_title(line: OutlineLine, below: str) -> bool:
    bare = line.bare
    return bool(
        len(bare) <= MAX_NAME
        and len(bare.split()) <= MAX_WORDS
        and re.match(r"(?:[\d.)]+ )*[^\W\d_a-z]|\d+ [a-z]+(?: [a-z]+)?$", bare)
        and not (UNFINISHED.search(bare) or NAME_AND_PROSE.match(bare) or SUBTITLE.match(bare))
        and not (ITALIC.fullmatch(line.text) or re.match(r"\s*[▶►•●▪]", line.text))
        and not (below[:1].islower() and len(bare.split()) > 3)
    )
