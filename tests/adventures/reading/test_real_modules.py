"""Other people's modules. They can't be shipped, so WARDRUM_REAL_CASES names their folder."""

import os
from pathlib import Path

import pytest

from adventures.reading import read_adventure, read_tables
from tests.adventures.reading.cases import dropped_words, stat_lines

REAL = Path(os.environ.get("WARDRUM_REAL_CASES", ""))
pytestmark = [
    pytest.mark.skipif(not REAL.name, reason="WARDRUM_REAL_CASES is not set"),
    pytest.mark.same_on_any_database,
]
CAVES = "chaotic-caves/pages-22-24.txt"
CAIRN = "cairn/dungeon-seeds.md"
MICE = "mausritter/11-useful-tables.md"


def text_of(name):
    return (REAL / "adventures" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "numbered", "others", "creatures", "tables"),
    [(CAVES, 12, 4, 16, 0), (CAIRN, 9, 1, 3, 11), (MICE, 0, 0, 0, 12)],
)
def test_all_of_a_module_is_found(name, numbered, others, creatures, tables):
    adventure = read_adventure(text_of(name))
    rooms = [room for room in adventure.rooms if room.is_room]
    assert [int(room.key) for room in rooms if room.key.isdigit()] == [*range(1, numbered + 1)]
    assert len(rooms) == numbered + others
    assert len([line for room in rooms for line in stat_lines(room.text) if line.foes]) == creatures
    assert len({table.title for table in adventure.tables}) == tables
    assert not dropped_words(text_of(name), adventure)


def test_page_headers_leave_the_rooms():
    *rooms, aside = read_adventure(text_of(CAVES)).rooms
    assert not any("Chaotic" in room.text or "\x02" in room.text for room in rooms)
    assert aside.text.count("Chaotic") == 3


@pytest.mark.parametrize(("name", "count"), [(CAIRN, 11), (MICE, 12)])
def test_its_tables_are_found_alone(name, count):
    assert len(read_tables(text_of(name))) == count
