import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from adventures.reading import read_adventure
from tests.adventures.reading.cases import ADVENTURES, TABLES, dropped_words, stat_lines

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def run(tmp_path):
    def run(command, content):
        file = tmp_path / "module.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        printed = StringIO()
        call_command(command, str(file), stdout=printed, stderr=StringIO())
        return json.loads(printed.getvalue())

    return run


@pytest.mark.parametrize("case", ADVENTURES.values(), ids=ADVENTURES)
def test_an_adventure_is_read_as_labelled(case, run):
    assert run("read_adventure", case["text"]) == case["expect"]


@pytest.mark.parametrize("case", TABLES.values(), ids=TABLES)
def test_a_table_is_read_as_labelled(case, run):
    if case["expect"].get("refuse"):
        cause = "no table" if case["style"] == "refuse-prose" else "a gap|an overlap"
        with pytest.raises(CommandError, match=cause):
            run("read_tables", case["text"])
    else:
        assert run("read_tables", case["text"]) == [case["expect"]]


@pytest.mark.parametrize("case", (ADVENTURES | TABLES).values(), ids=ADVENTURES | TABLES)
def test_no_word_is_dropped(case):
    assert not dropped_words(case["text"], read_adventure(case["text"]))


def test_a_dropped_word_would_be_noticed():
    text = ADVENTURES["a01"]["text"]
    assert dropped_words(f"{text} goblins", read_adventure(text)) == {"goblins": 1}


@pytest.mark.parametrize("case", ADVENTURES.values(), ids=ADVENTURES)
def test_every_stat_line_can_be_fought(case):
    for room in read_adventure(case["text"]).rooms:
        assert [line.problem for line in stat_lines(room.text) if not line.foes] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_the_same(encoding, run):
    case = ADVENTURES["m01"]
    saved = case["text"].replace("\n", "\r\n").encode(encoding)
    assert run("read_adventure", saved) == case["expect"]


@pytest.mark.parametrize("command", ["read_adventure", "read_tables"])
def test_a_picture_is_no_text(command, run):
    with pytest.raises(CommandError, match="isn't text"):
        run(command, b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match=r"Can't read nowhere\.md"):
        call_command("read_adventure", "nowhere.md")
