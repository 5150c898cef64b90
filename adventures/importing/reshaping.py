"""Splitting, joining and renaming rooms, so that no word is lost. Nothing here knows Django."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import chain, count
from string import ascii_lowercase

from adventures.reading.found import FoundRoom
from adventures.reading.limits import LONGEST_KEY, LONGEST_ROOM, LONGEST_TITLE
from rules.refusal import Refusal

KEY = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3})?[a-zA-Z]?|[A-Z]"
KEYED = re.compile(rf"(?P<key>{KEY})(?:[.:)] +(?P<title>.+)|[.:)]?)")
# What may open a room: a Markdown heading, a bold run-in, or "5. Ossuary" with or without more.
HEADINGS = [
    re.compile(r"#{1,6} +(.+)"),
    re.compile(r"\*\*([^*\n]+?)[.:]?\*\*[.:]?"),
    re.compile(rf"((?:{KEY})[.:)] +[^.:\n]{{1,50}})(?:[.:](?=\s|$)|$)", re.M),
]
# Each line, and a key in the middle of one, as a PDF's lines are run together.
CUT = re.compile(r"^(?=[ \t]*\S)|(?<=[.!?] )(?=\d{1,3}[a-z]?[.:)] [A-Z])", re.M)


@dataclass(frozen=True)
class Piece:
    """Some of a room's text. It can be split at the `start` of any piece but the first."""

    start: int
    text: str


def heading(room: FoundRoom) -> str:
    return ". ".join(filter(None, (room.key, room.title)))


def pieces(text: str) -> list[Piece]:
    starts = [cut.start() for cut in CUT.finditer(text)]
    ends = [*starts[1:], len(text)]
    return [Piece(start, text[start:end].strip()) for start, end in zip(starts, ends, strict=False)]


def split(room: FoundRoom, at: int, keys: Collection[str]) -> tuple[FoundRoom, FoundRoom]:
    """The second is named by its first line if that is a heading. `keys` are those in use."""
    if at not in (piece.start for piece in pieces(room.text)):
        raise Refusal("Its text has changed, so that is no longer the start of a line.")
    first = replace(room, text=room.text[:at].rstrip())
    name, text = _take_heading(room.text[at:].strip())
    if keyed := KEYED.fullmatch(name):
        return first, FoundRoom(keyed["key"], keyed["title"] or "", text)
    if name and not room.is_room:
        return first, FoundRoom("", name, text, is_room=False)
    return first, FoundRoom(next_key(room.key, keys), name, text)


def _take_heading(text: str) -> tuple[str, str]:
    for pattern in HEADINGS:
        if (found := pattern.match(text)) and len(found[1]) <= LONGEST_TITLE:
            return found[1].strip(), text[found.end() :].strip()
    return "", text


def join(first: FoundRoom, second: FoundRoom) -> FoundRoom:
    name = heading(second)
    return _with_text(first, first.text, name and f"### {name}", second.text)


def rename(room: FoundRoom, key: str, title: str, *, keep_words: bool) -> FoundRoom:
    """A heading may be a misread sentence, so any that would lose a word can go into the text."""
    renamed = replace(room, key=key, title=title)
    if keep_words and words(heading(room)) - words(heading(renamed)):
        return _with_text(renamed, f"**{heading(room)}**", room.text)
    return renamed


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _with_text(room: FoundRoom, *paragraphs: str) -> FoundRoom:
    text = "\n\n".join(filter(None, paragraphs))
    if len(text) > LONGEST_ROOM:
        raise Refusal(f"That would make a room of over {LONGEST_ROOM:,} characters.")
    return replace(room, text=text)


def next_key(key: str, taken: Collection[str]) -> str:
    """After 4 comes 5, or 4a if there is a 5 already. After C comes D."""
    if numbered := re.fullmatch(r"(.*?)(\d+)([a-zA-Z]?)", key):
        prefix, number, letter = numbered.groups()
        letters = (each for each in ascii_lowercase if each > letter.lower())
        likely = [f"{prefix}{int(number) + 1}", *(f"{prefix}{number}{each}" for each in letters)]
    elif re.fullmatch(r"[A-Y]", key):
        likely = [chr(ord(key) + 1)]
    else:
        likely = []
    keys = chain(likely, map(str, count(1)))
    return next(each for each in keys if each not in taken and len(each) <= LONGEST_KEY)
