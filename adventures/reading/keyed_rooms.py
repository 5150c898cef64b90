"""Which numbered lines are the module's rooms, and which are only lists."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from adventures.reading import markup
from adventures.reading.headings import Heading
from adventures.reading.keys import Opening, opening_of
from adventures.reading.line import Line
from adventures.reading.stat_lines import opens_with_figures
from adventures.reading.vocabulary import (
    BESTIARY,
    CHAPTER,
    KEY_HEADING,
    LIST_HEADING,
    PLACE,
    STEP,
    TOPIC,
)

# How much each line of a style says that the module keys its rooms so. Headings say most.
WEIGHTS = {"labelled": 10, "capitals": 4, "bold": 3, "plain": 1}
HEADING_WEIGHT = 10
LONGEST_LIST = 30


@dataclass(frozen=True)
class Candidate:
    index: int
    opening: Opening
    # The items of one list look alike.
    look: tuple[object, ...]
    # The last heading since the candidate before it, of any style.
    heading: str
    is_led_into: bool
    is_indented: bool


def keyed_rooms(lines: Sequence[Line], headings: dict[int, Heading]) -> dict[int, Opening]:
    """By the index of the line that opens each."""
    candidates = _candidates(lines, headings)
    styles = defaultdict(list)
    for each in candidates:
        opening = each.opening
        if not _is_like_a_chapter(opening):
            styles[opening.style, opening.is_lettered, bool(opening.mark)].append(each)
    runs = [_without_lists(run) for run in styles.values()]
    main = max(runs, key=_weight, default=[])
    if _weight(main) < 1:
        return {}
    rooms = {each.index: each.opening for each in main}
    return dict(sorted((rooms | _fitting_between(candidates, rooms)).items()))


def _candidates(lines: Sequence[Line], headings: dict[int, Heading]) -> list[Candidate]:
    found = []
    heading = ""
    for index, line in enumerate(lines):
        opening = None if line.is_verbatim else opening_of(line.text)
        below = lines[index + 1] if index + 1 < len(lines) else Line("")
        is_a_monster = index in headings and headings[index].names_a_monster
        if is_a_monster and BESTIARY.match(heading):
            continue
        if not opening or _is_no_room(opening, is_a_monster or opens_with_figures(below.text)):
            heading = headings[index].title if index in headings else heading
            continue
        item = opening.style == "plain" and not below.after_blank and opening_of(below.text)
        if item and item.mark and not opening.rest:  # A room has some text.
            opening = replace(opening, title="", rest=opening.title, is_titled=False)
        above = markup.plain(lines[index - 1].text[-200:]) if index else ""
        is_led_into = above.endswith(":") and not KEY_HEADING.search(above)
        is_indented = line.text.startswith(("  ", "\t"))
        look = (markup.is_title(opening.title), opening.mark, is_indented, line.after_blank)
        found.append(Candidate(index, opening, look, heading, is_led_into, is_indented))
        heading = opening.title if _is_like_a_chapter(opening) else ""
    return found


def _is_no_room(opening: Opening, is_over_figures: bool) -> bool:
    return not opening.mark and (not markup.is_title(opening.title) or is_over_figures)


def _is_like_a_chapter(opening: Opening) -> bool:
    """Then it is a room only if it stands between two others."""
    return bool(CHAPTER.match(opening.title) and not (opening.rest or PLACE.search(opening.title)))


def _weight(run: Sequence[Candidate]) -> float:
    if not run:
        return 0
    first = run[0].opening
    weight: float = HEADING_WEIGHT if first.level else WEIGHTS[first.style]
    numbers = [each.opening.number for each in run]
    if not first.mark or (first.is_lettered and not first.level):
        # "3 Bandits" and "J. Smith" are rooms only if they count up.
        counting = sum(b == a + 1 or (b > a > 99) for a, b in pairwise(numbers))  # Hexes skip.
        counting += sum(bool(re.fullmatch(r"[IVX]{2,}", each.opening.key)) for each in run)
        if counting < (len(run) - 1) / 2 or not counting:
            return 0
        weight /= 2
    openings = [each.opening for each in run]
    whole = {(each.number, not each.is_a_part and index) for index, each in enumerate(openings)}
    if sum(bool(STEP.match(each.title)) for each in openings) > len(run) / 2:
        return 0
    titled = sum(each.is_titled and not TOPIC.match(each.title) for each in openings) / len(run)
    is_wordy = sum(len(each.rest) for each in openings) > 50 * len(run)
    return weight * len(whole) * max(titled, 0.34 if is_wordy else 0) + first.level / 100


def _without_lists(run: list[Candidate]) -> list[Candidate]:
    if run[0].opening.level or run[0].opening.style == "labelled":
        return run
    rooms: list[Candidate] = []
    position = 0
    while position < len(run):
        each = run[position]
        if length := _length_of_list(run[position : position + LONGEST_LIST + 1], rooms):
            position += length
            continue
        last = rooms[-1].opening.last_number if rooms else each.opening.number
        if each.opening.is_titled or 0 <= each.opening.number - last <= 2 or each.heading:
            rooms.append(each)
        position += 1
    return rooms


def _length_of_list(ahead: list[Candidate], rooms: list[Candidate]) -> int:
    """How many of these are the items of a list. 0 if the first starts none."""
    first = ahead[0]
    if first.opening.key not in ("1", "A"):
        return 0
    length = 1
    while length < len(ahead) and ahead[length].opening.number == length + 1:
        length += 1
    if not rooms or (first.heading and not TOPIC.match(first.heading)):
        is_followed = length < len(ahead) and ahead[length].opening.number == 1
        is_weak = not any(each.opening.is_titled for each in ahead[:length])
        is_a_list = LIST_HEADING.search(first.heading) or (is_weak and first.is_led_into)
        if is_followed and (is_weak or first.is_led_into) and length < LONGEST_LIST:
            after = ahead[length]
            is_a_list = is_a_list or not (after.is_led_into or after.is_indented)
        return length if is_a_list else 0
    room = rooms[-1]
    next_room = room.opening.last_number + 1
    resumes = length < len(ahead) and 0 <= ahead[length].opening.number - next_room <= 1
    if not (resumes or first.is_led_into or first.look != room.look):
        return 0
    if next_room <= length and not (resumes and ahead[length].opening.number == next_room):
        # The list reaches the next room's number. That is the room, unless it looks like an item.
        item, previous = ahead[next_room - 1], ahead[next_room - 2]
        if item.look == room.look or item.look[:3] != previous.look[:3]:
            return next_room - 1
    return length


def _fitting_between(candidates: list[Candidate], rooms: dict[int, Opening]) -> dict[int, Opening]:
    """Those of other styles: a room that was typed differently, a part of one, a lettered lair."""
    found = {}
    following = iter(rooms.values())
    last, upcoming = None, next(following, None)
    listed: dict[str, int] = {}
    for each in candidates:
        opening = each.opening
        if each.index in rooms:
            last, upcoming, listed = opening, next(following, None), {}
        elif listed.get(opening.style) != opening.number - 1 and _fits(opening, last, upcoming):
            found[each.index] = opening
            last = last if opening.is_lettered and last and not last.is_lettered else opening
        else:
            listed[opening.style] = opening.number
    return found


def _fits(opening: Opening, last: Opening | None, upcoming: Opening | None) -> bool:
    neighbour = last or upcoming
    if not neighbour or not opening.is_titled:
        return False
    if _is_like_a_chapter(opening):
        return bool(last and upcoming and last.number + 1 == opening.number == upcoming.number - 1)
    if last and re.match(rf"{re.escape(last.key[0])}-?\d", opening.key) and last.key[0].isalpha():
        return bool(opening.mark and (opening.level or opening.style == last.style))  # B1, of B.
    if opening.is_lettered and not neighbour.is_lettered:
        is_a_lair = opening.style == neighbour.style == "capitals" and not opening.rest
        return is_a_lair or 0 < opening.level == neighbour.level
    if opening.is_lettered != neighbour.is_lettered:
        return not opening.is_lettered and opening.style == neighbour.style == "capitals"
    if not last:
        is_first = upcoming and opening.number + 1 == upcoming.number
        return bool(is_first and opening.mark)
    if opening.is_a_part:
        return opening.number in (last.number, last.last_number + 1)
    is_next = opening.number == last.last_number + 1
    if upcoming and upcoming.number > last.number:
        return is_next and (opening.number < upcoming.number or upcoming.is_a_part)
    is_alike = bool(opening.level) == bool(last.level) and re.search(r"\S", opening.mark)
    return is_next and bool(is_alike) and markup.is_title(opening.title)
