import random
import textwrap

import pytest

from adventures.reading import limits, read_adventure, read_room, read_tables
from adventures.reading.found import TableLine
from adventures.reading.markup import plain
from rules.random_tables import check
from rules.refusal import Refusal
from tests.adventures.reading.cases import ADVENTURES, TABLES, dropped_words, stat_lines

pytestmark = pytest.mark.same_on_any_database

TABLE = "| d4 | Result |\n|-|-|\n| 1-2 | Rain |\n| 3-4 | Sun |\n"


def text_of(case, key):
    rooms = read_adventure(ADVENTURES[case]["text"]).rooms
    return next(room.text for room in rooms if key in (room.key, room.title))


def room_with(text):
    return read_adventure(f"## 1. Hall\n{text}\n## 2. Cell\nBare.").rooms[0].text


def test_a_page_break_comes_out_of_a_sentence_and_a_stat_line():
    assert text_of("a07", "23") == (
        "Cold water stands chest deep here. A ledge on the far side holds a lunch pail with 35 sp "
        "and a garnet in it. Wading across takes a full turn and wakes what lives under the ledge."
        "\n\nBlind Cave Eel: AC 14, HD 3, #At 1 bite, Dam 1d8, Mv 40' swim, Sv F3, ML 8, XP 145"
        "\nHP 13 ☐☐☐☐☐ ☐☐☐☐☐ ☐☐☐"
    )
    assert "Dam 2d4, Mv 10'" in text_of("a07", "24")
    assert text_of("a07", "Page headers and notes").count("Harrowgill") == 3


def test_what_is_no_room_is_kept_as_a_section():
    adventure = read_adventure(ADVENTURES["a01"]["text"])
    assert adventure.title == "The Salt Widow's Cellar"
    sections = [room.title for room in adventure.rooms if not room.is_room]
    assert sections == ["Before you begin", "Appendix: Other Monsters"]


def test_a_new_level_parts_the_rooms():
    rooms = read_adventure(ADVENTURES["m09"]["text"]).rooms
    assert [room.key or room.title for room in rooms[3:6]] == ["3", "Level 2", "1"]


@pytest.mark.parametrize(
    "printed",
    [
        "> Water drips from the low roof.",
        "> Water drips from\n> the low roof.",
        "Read aloud: Water drips from the low roof.",
        "**Boxed text:**\n\nWater drips from the low roof.",
        "*Water drips from the low roof.*",
        "> [!quote] Read aloud\n> Water drips from the low roof.",
        "+------------------+\n| Water drips from |\n| the low roof.    |\n+------------------+",
    ],
)
def test_read_aloud_becomes_a_quotation(printed):
    assert (
        room_with(f"{printed}\n\nIt is safe.") == "> Water drips from the low roof.\n\nIt is safe."
    )


@pytest.mark.parametrize(
    "printed", ["> [!warning] Trap\n> The floor tips.", "> **GM note:** The floor tips."]
)
def test_a_note_to_the_gm_is_not_read_aloud(printed):
    assert ">" not in room_with(printed)


def test_an_editors_marks_become_plain_text():
    printed = "[[Ann Reed|Ann]] has `dice: 2d6` sp. %% a lie %% ![[ann.png]]"
    assert room_with(printed) == "Ann has 2d6 sp. %% a lie %% (See ann.png)"


def test_a_word_that_a_column_cut_is_mended():
    printed = "The altar is old and very well-\nkept, and is covered in cob\x02webs and dust."
    assert room_with(printed).endswith("well-kept, and is covered in cobwebs and dust.")


def test_each_table_gets_a_title_of_its_own_and_leaves_a_mark():
    text = (
        f"## 1. Hall\n{TABLE}\n{TABLE}\n## 2. Roof\n### Weather\n{TABLE}\n"
        f"## 3. Yard\n### Weather\n{TABLE}"
    )
    adventure = read_adventure(text)
    titles = ["Hall", "Hall 2", "Weather (Roof)", "Weather (Yard)"]
    assert [table.title for table in adventure.tables] == titles
    blocks = [block for room in adventure.rooms for block in read_room(room.text)]
    assert [block.title for block in blocks if isinstance(block, TableLine)] == titles


@pytest.mark.parametrize(("case", "cause"), [("t28", "no row for 4-5"), ("t29", "two rows for 3")])
def test_a_faulty_table_stays_as_text_with_a_remark(case, cause):
    printed = TABLES[case]["text"]
    adventure = read_adventure(f"# 1. Hall\n\n{printed}\n# 2. Cell\nBare.")
    assert adventure.tables == ()
    assert cause in adventure.remarks[0]
    assert [room.key for room in adventure.rooms] == ["1", "2"]
    assert printed.splitlines()[-1] in adventure.rooms[0].text


def test_a_long_room_is_split():
    text = f"## 1. {'Long ' * 40}\n\n" + "Dust lies on the floor of the hall.\n\n" * 3000
    adventure = read_adventure(text)
    assert [room.key for room in adventure.rooms] == ["1", "", ""]
    assert max(len(room.text) for room in adventure.rooms) <= limits.LONGEST_ROOM
    assert max(len(room.title) for room in adventure.rooms) <= limits.LONGEST_TITLE
    assert not dropped_words(text, adventure)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no text"),
        ("a" * (limits.MOST_CHARACTERS + 1), "5,000,000 characters"),
        ("a\n" * (limits.MOST_LINES + 1), "200,000 lines"),
        ("".join(f"## {n}. Cell\n" for n in range(limits.MOST_ROOMS + 1)), "5,000 rooms"),
        (f"{TABLE}\n" * (limits.MOST_TABLES + 1), "1,000 tables"),
    ],
    ids=["empty", "characters", "lines", "rooms", "tables"],
)
def test_past_a_limit_it_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_adventure(text)


def test_progress_runs_to_the_end():
    told = []
    read_adventure(ADVENTURES["a01"]["text"], lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert told[0] < told[-1] == 1


def shuffled_module(dice):
    """Pieces of the cases, cut anywhere and perhaps wrapped, so that no shape is whole."""
    texts = [case["text"] for case in (ADVENTURES | TABLES).values()]
    lines = []
    for text in dice.sample(texts, 5):
        own = [line for line in text.splitlines() if dice.random() > 0.1]
        start = dice.randrange(len(own) or 1)
        piece = own[start : start + dice.randint(1, 25)]
        if dice.random() < 0.3 and not any("[" in line for line in piece):
            piece = [part for line in piece for part in textwrap.wrap(line, 45)]
        lines += piece
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_read_within_the_limits_and_loses_no_word(seed):
    dice = random.Random(seed)
    for _ in range(25):
        text = shuffled_module(dice)
        adventure = read_adventure(text)
        assert not dropped_words(text, adventure), text
        marked = "\n".join(room.text for room in adventure.rooms)
        for table in adventure.tables:
            check(table)
            assert f"[[{table.title}]]" in marked
        assert all(len(room.key) <= limits.LONGEST_KEY for room in adventure.rooms)


def test_several_tables_are_read_from_one_paste():
    cases = [TABLES[name] for name in ("t01", "t06", "t15", "t19", "t21", "t26")]
    tables = read_tables("\n".join(case["text"] for case in cases))
    assert [table.title for table in tables] == [case["expect"]["title"] for case in cases]


@pytest.mark.parametrize(("other", "settled"), [(5, "AC 9 [10]"), (14, "AC 10 [9]")])
def test_the_rest_of_a_module_says_which_way_its_armour_counts(other, settled):
    room = room_with(f"Cultist: AC 9, HD 1\n\nPriest: AC {other}, HD 3")
    assert room == f"Cultist: {settled}, HD 1\n\nPriest: AC {other}, HD 3"


def rooms_and_figures(text):
    def figures(line):
        block = line.foes.block
        return line.count, block.ac, block.hp, block.attacks, block.saves, block.morale, block.xp

    rooms = [room for room in read_adventure(text).rooms if room.is_room]
    return [(room.key, room.title, [*map(figures, stat_lines(room.text))]) for room in rooms]


@pytest.mark.parametrize("width", range(36, 80, 6))
@pytest.mark.parametrize("case", ["a01", "a02", "a03", "a04", "a05", "a06", "m09", "m16"])
def test_a_module_reads_the_same_as_plain_pages_of_any_width(case, width):
    printed = ADVENTURES[case]["text"]
    unmarked = [plain(line).lstrip("> ") for line in printed.splitlines() if "|" not in line]
    lines = [part for line in unmarked for part in textwrap.wrap(line, width) if part != "---"]
    pages = ["\n".join(lines[start : start + 13]) for start in range(0, len(lines), 13)]
    text = "".join(f"Tales of the Marsh\n{page}\n{n}\n" for n, page in enumerate(pages, 60))
    assert rooms_and_figures(text) == rooms_and_figures(printed)


def test_a_room_that_a_sentence_names_opens_no_room():
    text = (
        "1. HALL: Water stands here, and runs off toward\nroom 2. Nothing else is of interest to"
        "\nRoom 3. It is cold here.\n2. CELL: Bare."
    )
    assert [room.title for room in read_adventure(text).rooms] == ["HALL", "CELL"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("## Hall (1)\nBig.\n## Cell (2)\nSmall.", ["1", "2"]),
        ("## A. Hall\nBig.\n## B-C. Cells\nSmall.\n## D. Pit\nDeep.", ["A", "B-C", "D"]),
        ("[1] Hall: big\n[2] Cell: small", ["1", "2"]),
        ("I. Hall\nIt is big.\n\nII. Cell\nIt is small.", ["I", "II"]),
        ("## 1. Hall\nBig.\n### 1. Lever\nPull.\n## 2. Cell\nSmall.\n## 3. Pit", ["1", "2", "3"]),
        (
            "Contents\n1. Hall ... 3\n2. Cell ... 4\n\nKey\n\n1. Hall. Big.\n\n2. Cell. Wet.",
            ["1", "2"],
        ),
    ],
)
def test_other_ways_of_keying_rooms(text, keys):
    assert [room.key for room in read_adventure(text).rooms if room.is_room] == keys


def test_monsters_after_the_last_room_are_not_in_it():
    text = "1. HALL: Big.\n\n2. CELL: Small.\n\nMONSTERS\n\nMudling: AC 5, HD 1"
    assert [room.is_room for room in read_adventure(text).rooms] == [True, True, False]


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        (
            "Whoever opens it must save against\nBreath or take 1d6.",
            "Whoever opens it must save against Breath or take 1d6.",
        ),
        ('Read aloud:\n"Bottles tick.\nOne has a face."', '> "Bottles tick. One has a face."'),
        ("_(Make no encounter rolls in here.)_", "_(Make no encounter rolls in here.)_"),
        ("Dust.\n\n%%\n### 2. Cut\nUnused.\n%%", "Dust.\n\n%% ### 2. Cut Unused. %%"),
    ],
)
def test_a_short_room_is_tidied(typed, tidied):
    (room,) = read_adventure(f"### 1. Hall\n{typed}").rooms
    assert room.text == tidied


def test_a_header_that_numbers_its_page_is_set_aside():
    text = (
        "The Stair Page 11\n1. CAVE: The tide comes in twice a day.\n"
        "The Stair Page 12\nA boat is tied up.\n2. LOOKOUT: Empty."
    )
    cave, _, aside = read_adventure(text).rooms
    assert "Page" not in cave.text
    assert aside.text == "- The Stair Page 11\n- The Stair Page 12"


@pytest.mark.parametrize(
    ("above", "title"),
    [
        ("#### 3 Wreckers\nAC 7 [12], HD 1, ML 7", "Oil Store"),
        ("> [!danger] 3 Wreckers\n> AC 7 [12], HD 1, ML 7", "Oil Store"),
        ("#### Casks\nCheck every 3 turns, then roll 1d4:", "Casks"),
        ("#### Casks\nWhat is in this one?", "Casks"),
    ],
)
def test_a_table_is_not_titled_by_a_monster_or_a_sentence(above, title):
    text = f"### 2. Oil Store\n{above}\n\n| d4 | Result |\n|-|-|\n| 1-3 | Oil |\n| 4 | Brandy |"
    assert [table.title for table in read_adventure(text).tables] == [title]


def test_a_room_may_start_with_a_number():
    rooms = [
        ("Hall", "Empty and cold."),
        ("Roof", "3 stirges nest here."),
        ("Cellar", "6 goblins wait here."),
        ("Vault", "200 gp lie in a heap."),
        ("Pit", "2-8 rats."),
        ("Exit", "8 Orcs: AC 14, HD 1, ML 8"),
    ]
    printed = "\n".join(f"{n}. {title}\n{text}" for n, (title, text) in enumerate(rooms, 1))
    assert [(room.title, room.text) for room in read_adventure(printed).rooms] == rooms


@pytest.mark.parametrize("dash", ["–\n", "-\n", "\x02"])
def test_a_range_may_wrap_in_its_cell(dash):
    text = f"Wandering Monsters\nd6 Encounter\n1{dash}2\n2d4 rats\n3 Bats\n4{dash}5\nFog\n6 A ghoul"
    adventure = read_adventure(text)
    assert [table.stored_rows for table in adventure.tables] == [
        [[1, 2, "2d4 rats"], [3, 3, "Bats"], [4, 5, "Fog"], [6, 6, "A ghoul"]]
    ]
    assert (adventure.remarks, len(adventure.rooms)) == ((), 1)


@pytest.mark.parametrize("comma", [",", ";", "\t", "|"])
def test_an_empty_result_is_no_gap(comma):
    (table,) = read_tables("d4,Result\n1,Rain\n2,\n3-4,Sun\n".replace(",", comma))
    assert [row.text for row in table.rows] == ["Rain", "", "Sun"]
    with pytest.raises(Refusal, match="results is empty"):
        read_tables("d4,Result\n1,\n2,\n3-4,\n".replace(",", comma))


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Bone Golem of the Third", "Bone Golem of the Third Abbot"),
        ("Tomb of the Kings", "Abbot"),
        ("Wrath of the Abbot", "Abbot"),
        ("Tactics", "Abbot"),
    ],
)
def test_a_name_may_wrap_but_takes_in_no_heading(above, name):
    text = room_with(f"It waits.\n{above}\nAbbot: AC 18, HD 8, ML 12")
    assert [line.name for line in stat_lines(text)] == [name]


def test_a_narrow_cell_may_wrap_before_a_number():
    (table,) = read_tables("Loot (d4)\n1-2 Rags\n3 A ring worth\n4 gp\n4 A key")
    assert [row.text for row in table.rows] == ["Rags", "A ring worth 4 gp", "A key"]


def test_a_towers_floors_are_its_rooms():
    text = (
        "# Tower\n## Porch\nWet.\n## First Floor\nBare.\n## Second Floor\nDusty.\n## Roof\nWindy."
    )
    titles = [room.title for room in read_adventure(text).rooms if room.is_room]
    assert titles == ["Porch", "First Floor", "Second Floor", "Roof"]


@pytest.mark.parametrize(
    ("printed", "columns"),
    [
        (f"### Weather\n{TABLE}", ("Result",)),
        (f"**Weather (d4):**\n{TABLE}", ("Result",)),
        ("Weather\nd4 Sky\n1-2 Rain\n3-4 Sun", ("Sky",)),
        ("Weather (d4): 1-2 rain, 3-4 sun", ()),
        ("### Weather\n|d4|Sky|Wind|\n|-|-|-|\n|1-2|Rain|Low|\n|3-4|Sun|High|", ("Sky", "Wind")),
    ],
)
def test_a_table_takes_in_its_heading_and_its_columns_names(printed, columns):
    text = room_with(printed)
    assert read_room(text) == (TableLine(text, "Weather", columns),)


@pytest.mark.parametrize("above", ["### Weather (roll at dawn)", "(Roll twice.)", "### Altar"])
def test_a_table_leaves_what_says_more_than_its_title(above):
    assert [block.text for block in read_room(f"{above}\n\n[[Weather]]")] == [above, "[[Weather]]"]


@pytest.mark.parametrize(
    ("ending", "sections"),
    [
        ("Things in the Wax (d4)\n{}", []),
        ("Things in the Wax (d4)\n{}\nEach is sticky.", ["Things in the Wax (d4)"]),
    ],
)
def test_a_table_alone_under_its_heading_is_no_section_as_well(ending, sections):
    rooms = "".join(f"{key}. Wick Loft\n\nIt is bare.\n\n" for key in (1, 2, 3))
    found = read_adventure(rooms + ending.format("1 A bone\n2 A coin\n3 A ring\n4 A moth\n"))
    assert [table.title for table in found.tables] == ["Things in the Wax"]
    assert [room.title for room in found.rooms if not room.is_room] == sections
