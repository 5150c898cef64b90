import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adventures.importing import reshaping
from adventures.reading.found import FoundRoom
from adventures.reading.limits import LONGEST_ROOM
from rules.refusal import Refusal

LINES = ["## 5. Ossuary", "**6a. Pit.** Deep.", "7: Hall. It is long.", "> Cold air", "", "# B"]
LINES += ["Bones lie here. 8. Crypt. More bones.", "### Notes", "**Trap:** a pit", "  - a ring"]
rooms = st.builds(
    FoundRoom,
    st.sampled_from(["", "4", "A2"]),
    st.sampled_from(["", "Old Hall"]),
    st.lists(st.sampled_from(LINES), max_size=6).map("\n".join),
    st.booleans(),
)


def words(*rooms):
    return Counter(re.findall(r"\w+", " ".join(f"{r.key} {r.title} {r.text}" for r in rooms)))


@settings(max_examples=60)
@given(rooms, rooms)
def test_no_word_is_lost_by_splitting_joining_or_renaming(first, second):
    joined = reshaping.join(first, second)
    assert words(joined) == words(first, second)
    for piece in reshaping.pieces(joined.text):
        assert not words(joined) - words(*reshaping.split(joined, piece.start, []))
    assert not words(first) - words(reshaping.rename(first, "9", "Hall", keep_words=True))


def test_the_pieces_show_every_word():
    text = "\n".join(LINES)
    assert " ".join(piece.text for piece in reshaping.pieces(text)).split() == text.split()


def test_a_split_takes_back_a_join():
    first, second = FoundRoom("4", "Hall", "Long."), FoundRoom("4b", "St. Ebb's Cell", "Cold.")
    joined = reshaping.join(first, second)
    assert reshaping.split(joined, joined.text.index("###"), []) == (first, second)


@pytest.mark.parametrize(
    ("rest", "second"),
    [
        ("\n\n**6a. Pit.** Deep.", FoundRoom("6a", "Pit", "Deep.")),
        (" 8. Crypt. More bones.", FoundRoom("8", "Crypt", "More bones.")),
        ("\n## Cellar\nDamp.", FoundRoom("4a", "Cellar", "Damp.")),
        ("\nA door stands open.", FoundRoom("4a", "", "A door stands open.")),
    ],
)
def test_the_new_room_is_named_by_its_first_line_or_gets_a_free_key(rest, second):
    room = FoundRoom("4", "Hall", f"Long.{rest}")
    at = reshaping.pieces(room.text)[1].start
    assert reshaping.split(room, at, ["4", "5"]) == (FoundRoom("4", "Hall", "Long."), second)


def test_a_name_is_kept_only_if_asked_and_if_it_would_lose_a_word():
    room = FoundRoom("4", "Hall", "Long.")
    assert reshaping.rename(room, "4", "Great Hall", keep_words=True).text == "Long."
    assert reshaping.rename(room, "4", "Nave", keep_words=False).text == "Long."
    assert reshaping.rename(room, "4", "Nave", keep_words=True).text == "**4. Hall**\n\nLong."


def test_a_word_is_never_split_and_a_room_never_grows_past_the_limit():
    room = FoundRoom("4", "Hall", "x" * (LONGEST_ROOM // 2))
    with pytest.raises(Refusal, match="no longer the start of a line"):
        reshaping.split(room, 3, [])
    with pytest.raises(Refusal, match="over 50,000 characters"):
        reshaping.join(room, room)


@pytest.mark.parametrize(
    ("key", "taken", "following"),
    [("4", "4", "5"), ("4a", "4a 5", "4b"), ("B9", "", "B10"), ("C", "", "D"), ("", "1 2", "3")],
)
def test_the_next_key(key, taken, following):
    assert reshaping.next_key(key, taken.split()) == following
