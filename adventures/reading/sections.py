"""Cutting a module's lines into its rooms, and the sections round them."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from adventures.reading.headings import BOLD, PLAIN, RUN_IN, Heading, headings_of
from adventures.reading.keyed_rooms import keyed_rooms
from adventures.reading.keys import Opening
from adventures.reading.limits import LONGEST_KEY, LONGEST_TITLE, MOST_ROOMS
from adventures.reading.line import Line
from adventures.reading.unkeyed_rooms import beside_keyed_rooms, unkeyed_rooms
from adventures.reading.vocabulary import CHAPTER, KEY_HEADING, TOPIC
from rules.refusal import Refusal

INTRODUCTION = "Before you begin"
# Outside the rooms, a section takes in the headings below its own until it is this long.
LONG_ENOUGH = 2500


@dataclass
class Section:
    key: str
    title: str
    is_room: bool
    level: int
    lines: list[Line] = field(default_factory=list)
    length: int = 0

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.length += len(line.text)


def sections_of(lines: Sequence[Line]) -> tuple[str, list[Section]]:
    """The module's title, if it opens with one, and its sections."""
    headings = headings_of(lines)
    rooms = _rooms(lines, headings)
    check_count(len(rooms))
    starts = sorted(rooms)
    title_at = _title_at(lines, headings, rooms)
    titles = Counter(heading.title.casefold() for heading in headings.values())
    sections = [Section("", INTRODUCTION, is_room=False, level=0)]
    for index, line in enumerate(lines):
        section, heading = sections[-1], headings.get(index)
        if index == title_at:
            continue
        if opening := rooms.get(index):
            sections.append(_room(opening))
        elif heading and len(heading.title) <= LONGEST_TITLE:
            position = bisect(starts, index)
            upcoming = rooms[starts[position]] if position < len(starts) else None
            is_a_bestiary = not upcoming and _is_a_bestiary(heading, section, titles)
            if is_a_bestiary or _starts_a_section(heading, section, upcoming):
                sections.append(Section("", heading.title, is_room=False, level=heading.level))
            elif heading.level == PLAIN and not heading.names_a_monster:
                section.add(Line(f"### {line.text.strip()}", after_blank=True))
            else:
                section.add(line)
        else:
            section.add(line)
    title = headings[title_at].title if title_at is not None else ""
    return title, sections if sections[0].lines else sections[1:]


def check_count(rooms: int) -> None:
    if rooms > MOST_ROOMS:
        raise Refusal(f"That has over {MOST_ROOMS:,} rooms. Bring it in a part at a time.")


def _rooms(lines: Sequence[Line], headings: dict[int, Heading]) -> dict[int, Opening]:
    keyed = keyed_rooms(lines, headings)
    is_doubtful = all(room.style in ("plain", "bold") for room in keyed.values())
    unkeyed = unkeyed_rooms(lines, headings) if is_doubtful else {}
    if not keyed:
        return unkeyed
    # A numbered list that lies within one of several headed rooms is no key.
    starts = sorted(index for index, room in unkeyed.items() if room.level)
    is_within_one = len({bisect(starts, index) for index in keyed}) == 1
    if len(starts) > 2 and is_within_one and len(keyed) <= len(starts):
        return unkeyed
    return keyed | beside_keyed_rooms(lines, headings, keyed)


def _title_at(
    lines: Sequence[Line], headings: dict[int, Heading], rooms: dict[int, Opening]
) -> int | None:
    for index in range(min(3, len(lines), *rooms)):
        heading = headings.get(index)
        if heading and (heading.level == 1 or not index) and len(heading.title) <= LONGEST_TITLE:
            title = heading.title
            is_other = CHAPTER.match(title) or TOPIC.match(title) or KEY_HEADING.match(title)
            return None if (is_other and heading.level > 1) or heading.names_a_monster else index
    return None


def _room(opening: Opening) -> Section:
    room = Section(opening.key[:LONGEST_KEY], opening.title, True, opening.level or RUN_IN)
    if len(opening.key) > LONGEST_KEY:
        room.add(Line(opening.key))
    if opening.rest:
        room.add(Line(opening.rest))
    return room


def _is_a_bestiary(heading: Heading, section: Section, titles: Counter[str]) -> bool:
    """Where only the last room has "Monsters", they are the whole module's."""
    title = heading.title.casefold()
    stands_apart = heading.is_sure and heading.level <= section.level
    return stands_apart and title in ("monsters", "creatures", "npcs") and titles[title] == 1


def _starts_a_section(heading: Heading, section: Section, upcoming: Opening | None) -> bool:
    is_a_chapter = bool(CHAPTER.match(heading.title))
    if not section.is_room:
        is_a_peer = heading.level <= section.level and (heading.level < BOLD or is_a_chapter)
        is_due = section.length > LONG_ENOUGH and (heading.level <= 3 or heading.level == PLAIN)
        is_only_a_label = KEY_HEADING.search(heading.title) and upcoming
        return (is_a_peer or is_due) and not heading.names_a_monster and not is_only_a_label
    if heading.level > section.level or (heading.names_a_monster and not is_a_chapter):
        return False
    if is_a_chapter or heading.level < section.level < BOLD:
        return True
    if not upcoming:
        is_a_part = TOPIC.match(heading.title) and heading.level >= min(3, section.level + 1)
        return not is_a_part and (heading.is_sure or heading.level == section.level)
    # Amid the rooms, it heads a monster or a thing, unless the numbers start again after it.
    starts_again = upcoming.key in ("1", "A") or (section.level == RUN_IN and heading.level <= 2)
    return starts_again and not TOPIC.match(heading.title)
