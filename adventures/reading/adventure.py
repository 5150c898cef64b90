"""Reading a whole module."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from adventures.reading import markup, obsidian
from adventures.reading.armour_scale import with_armour_settled
from adventures.reading.found import FoundAdventure, FoundRoom
from adventures.reading.headings import names_a_monster
from adventures.reading.limits import LONGEST_TITLE, MOST_CHARACTERS
from adventures.reading.line import Line
from adventures.reading.sections import INTRODUCTION, Section, check_count, sections_of
from adventures.reading.source import SourceLines, read_source
from adventures.reading.tables import take_out_tables
from adventures.reading.tidying import in_parts, tidy
from adventures.reading.wrapping import unwrap
from rules.random_tables import LONGEST_ROW, Table
from rules.refusal import Refusal

SET_ASIDE = "Page headers and notes"
SURELY_A_ROOM = re.compile(
    r"^(?:#{1,6} (?:Room |Area )?\d+\w?[.:)]|(?:Room|Area) \d+\w?[.:]|\d+\w?\. [A-Z]{3}.{0,40}:)",
    re.M,
)
DICE_IN_A_TITLE = re.compile(r"\b\d*d\d+\b")
# Is told how many steps are done, and of how many.
Progress = Callable[[int, int], None]


def read_adventure(text: str, progress: Progress | None = None) -> FoundAdventure:
    """Raises `Refusal` if there is no text, or more than a limit allows."""
    report = progress or (lambda done, total: None)
    check_count(len(SURELY_A_ROOM.findall(text, 0, MOST_CHARACTERS)))  # Before the long work.
    source = read_source(text)
    report(15, 100)
    lines = list(unwrap(source.lines))
    report(40, 100)
    lines, remarks = take_out_tables(lines)
    report(55, 100)
    title, sections = sections_of(lines)
    tables = _name_tables(sections, title)
    titles = {table.title.casefold() for table in tables}
    rooms: list[FoundRoom] = []
    for count, section in enumerate(sections):
        if count % 100 == 0:
            report(75 + 25 * count // len(sections), 100)
        if not _is_only_a_table(section):
            rooms += _rooms(section, tidy(section.lines, section.is_room, titles))
    if aside := [*source.front_matter, *source.set_aside]:
        listed = "\n".join(f"- {line.strip()}" for line in aside if line.strip())
        rooms += _rooms(Section("", SET_ASIDE, is_room=False, level=0), listed)
    if not rooms and not title and not tables:
        raise Refusal("There is no text in that.")
    check_count(len(rooms))
    rooms = list(with_armour_settled(rooms))
    report(100, 100)
    tidied = tuple(_without_links(table, titles) for table in tables)
    return FoundAdventure(title or _title_in(source), tuple(rooms), tidied, tuple(remarks))


def _is_only_a_table(section: Section) -> bool:
    """A table under a heading of its own is listed among the tables, and needs no section too."""
    lines = [line for line in section.lines if line.table or line.text.strip()]
    if section.is_room or len(lines) != 1 or not (table := lines[0].table):
        return False
    return _title_words(section.title) <= _title_words(table.title)


def _title_words(title: str) -> set[str]:
    return set(re.findall(r"\w+", DICE_IN_A_TITLE.sub("", title.casefold())))


def _rooms(section: Section, text: str) -> Iterator[FoundRoom]:
    first, *others = in_parts(text)
    yield FoundRoom(section.key, section.title, first, section.is_room)
    for number, part in enumerate(others, 2):
        yield FoundRoom("", _ending_in(section.title, f" (part {number})"), part, section.is_room)


def _title_in(source: SourceLines) -> str:
    title = re.search(r"(?m)^title: *(.+)", "\n".join(source.front_matter))
    return title[1].strip("\"' ")[:LONGEST_TITLE] if title else ""


def _name_tables(sections: Sequence[Section], module: str) -> list[Table]:
    """Give each a title of its own, in its line too."""
    printed = Counter(
        line.table.title.casefold() for section in sections for line in section.lines if line.table
    )
    taken: Counter[str] = Counter()
    tables = []
    for section in sections:
        own = "" if section.title == INTRODUCTION else section.title
        places = [own or (f"Room {section.key}" if section.key else module) or "Table"]
        for index, line in enumerate(section.lines):
            level = markup.heading_level(line.text)
            if level and not names_a_monster(section.lines[index + 1 : index + 3]):
                places = [*places[:level], *[places[-1]] * (level - len(places))]
                places.append(markup.plain(line.text))
            if not line.table:
                continue
            title = line.table.title or places[-1]
            place = next((each for each in reversed(places) if each != title), "")
            if line.table.title and printed[title.casefold()] > 1 and place:
                title = f"{title} ({place})"
            wanted = title = re.sub(r"[\[\]|#]", "", title)[:LONGEST_TITLE].strip() or "Table"
            while taken[title.casefold()]:
                taken[wanted.casefold()] += 1
                title = _ending_in(wanted, f" {taken[wanted.casefold()]}")
            taken[title.casefold()] += 1
            tables.append(replace(line.table, title=title))
            section.lines[index] = Line("", table=tables[-1])
    return tables


def _ending_in(title: str, ending: str) -> str:
    return (title[: LONGEST_TITLE - len(ending)] + ending).strip()


def _without_links(table: Table, titles: set[str]) -> Table:
    rows = []
    for row in table.rows:
        text = obsidian.without_links(obsidian.with_comments_in_brackets(row.text), titles)
        rows.append(replace(row, text=text) if len(text) <= LONGEST_ROW else row)
    return replace(table, rows=tuple(rows))
