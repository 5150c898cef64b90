"""Rooms that have a title and no number."""

import re
from collections import defaultdict
from collections.abc import Sequence

from adventures.reading import figures, markup
from adventures.reading.headings import BOLD, RUN_IN, Heading
from adventures.reading.keys import Opening, split_title
from adventures.reading.limits import LONGEST_TITLE
from adventures.reading.line import Line
from adventures.reading.vocabulary import (
    CHAPTER,
    FEATURE,
    KEY_HEADING,
    PLACE,
    ROOM,
    STEP,
    TOPIC,
    WAY_IN,
)


def beside_keyed_rooms(
    lines: Sequence[Line], headings: dict[int, Heading], keyed: dict[int, Opening]
) -> dict[int, Opening]:
    """Places that are set out as the keyed rooms are: "### Entrance", "JAIL AREA: The door…"."""
    first, last = min(keyed), max(keyed)
    model = keyed[last]
    found = {}
    if model.level:
        before = max(
            (i for i in headings if i < first and headings[i].level <= model.level), default=0
        )
        for index, heading in headings.items():
            is_placed = first < index < last or (index == before and WAY_IN.match(heading.title))
            is_a_place = _may_be_a_room(heading) and _is_a_place(heading.title)
            if heading.level == model.level and index not in keyed and is_placed and is_a_place:
                found[index] = Opening("", heading.title, "", model.style)
    elif model.style == "capitals":
        for index, line in enumerate(lines):
            title, rest = _run_in(line) if index not in keyed else ("", "")
            is_placed = index > first or WAY_IN.match(title)
            if title.isupper() and is_placed and _is_a_place(title) and not TOPIC.match(title):
                found[index] = Opening("", title, rest, model.style)
    return found


def unkeyed_rooms(lines: Sequence[Line], headings: dict[int, Heading]) -> dict[int, Opening]:
    """Of a module with no keys: the headings of that level which has most signs of being rooms."""
    levels: dict[int, dict[int, Opening]] = defaultdict(dict)
    signs: dict[int, set[int]] = defaultdict(set)
    under_a_key: dict[int, set[int]] = defaultdict(set)
    parents: list[tuple[int, Heading]] = []
    for index, line in enumerate(lines):
        heading, rest = headings.get(index), ""
        if not heading:
            if parents and (line.text.startswith(">") or figures.has_figures(line.text)):
                for start, parent in parents:
                    signs[parent.level].add(start)
            title, rest = _run_in(line)
            if not title or not (title.isupper() or line.text.startswith(("**", "__"))):
                continue
            heading = Heading(RUN_IN, title)
        parents = [each for each in parents if each[1].level < heading.level]
        above = parents[-1][1].title if parents else ""
        parents += [(index, heading)] if heading.level < RUN_IN else []
        has_text = rest or _has_text(lines, headings, index)
        is_in_a_chapter = (CHAPTER.match(above) or TOPIC.match(above)) and not any(
            word in above.casefold() for word in ("level", "floor", "part", "chapter")
        )
        is_in_the_key = heading.level < BOLD and KEY_HEADING.search(above)
        is_a_room = _may_be_a_room(heading) or (is_in_the_key and FEATURE.match(heading.title))
        is_a_floor = heading.title.casefold().endswith(" floor")  # A tower's are its rooms.
        if index and has_text and (is_a_room or is_a_floor) and not is_in_a_chapter:
            style = "#" * heading.level if heading.level < RUN_IN else "bold"
            levels[heading.level][index] = Opening("", heading.title, rest, style)
            if KEY_HEADING.search(above):
                under_a_key[heading.level].add(index)
            is_a_caption = any(each.table for each in lines[index + 1 : index + 4])
            if KEY_HEADING.search(above) or (PLACE.search(heading.title) and not is_a_caption):
                signs[heading.level].add(index)
    scores = {level: len(signs[level] & rooms.keys()) for level, rooms in levels.items()}
    best = max(scores, key=lambda level: (scores[level], len(levels[level])), default=0)
    has_signs = best and scores[best] >= max(2, len(levels[best]) / 4)
    # Failing those, it is rooms unless it is mostly tables.
    is_prose = 0 < best < BOLD and len(levels[best]) > max(2, sum(bool(x.table) for x in lines))
    if not has_signs and not is_prose:
        return {}
    if len(under_a_key[best]) > 1:
        return {index: levels[best][index] for index in sorted(under_a_key[best])}
    return levels[best]


def _has_text(lines: Sequence[Line], headings: dict[int, Heading], index: int) -> bool:
    """Whether it heads more than other headings, or a table."""
    if below := headings.get(index + 1):
        return below.names_a_monster or bool(TOPIC.match(below.title))
    return index + 1 < len(lines) and not lines[index + 1].table


def _run_in(line: Line) -> tuple[str, str]:
    if line.is_verbatim or markup.LIST_ITEM.match(line.text) or line.text[:1].isdigit():
        return "", ""
    title, rest = split_title(line.text)
    return (title, rest) if rest and not figures.LABELLED.match(rest.lstrip("(")) else ("", "")


def _is_a_place(title: str, places: re.Pattern[str] = ROOM) -> bool:
    """A "Hall of Bones" is. A "Hall Key" is not, and a "Pit" may lie within a room."""
    words = title.replace(":", " of ").lower().partition(" of ")[0].split()
    return bool(words and places.fullmatch(words[-1])) or bool(WAY_IN.match(title))


def _may_be_a_room(heading: Heading) -> bool:
    title = heading.title
    is_other = CHAPTER.match(title) or TOPIC.match(title) or KEY_HEADING.search(title)
    is_a_monster = heading.names_a_monster and not _is_a_place(title, PLACE)
    is_a_step = STEP.match(title) or markup.LIST_ITEM.match(title)
    return not (is_other or is_a_monster or is_a_step) and len(title) <= LONGEST_TITLE
