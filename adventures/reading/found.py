"""What the readers find."""

from dataclasses import dataclass

from encounters.bestiary.statblocks import Foes
from rules.random_tables import Table


@dataclass(frozen=True)
class FoundRoom:
    """`text` is tidy Markdown, as `read_room` reads it and the GM edits it."""

    key: str
    title: str
    text: str
    # False for an introduction, an appendix and the like.
    is_room: bool = True


@dataclass(frozen=True)
class FoundAdventure:
    """Each table has a title of its own, and the line `[[Its title]]` marks where it stood."""

    title: str
    rooms: tuple[FoundRoom, ...]
    tables: tuple[Table, ...] = ()
    # What the GM should know, such as a table with a gap, which is left in its room's text.
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Block:
    """A part of a room. `text` is its share of the room's Markdown."""

    text: str


class Prose(Block):
    """A paragraph, a heading or a list."""


class ReadAloud(Block):
    """Its text is without the marks of a quotation."""


class Comment(Block):
    """An author's note to themselves, in brackets. What it tells of isn't in the room."""


@dataclass(frozen=True)
class TableLine(Block):
    """Its text takes in a heading that only repeats its title, and its columns' names."""

    title: str
    # Less the column of rolls.
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class StatLine(Block):
    """Creatures with figures. If those can't be read, `foes` is None and `problem` says why."""

    name: str
    # None for dice, or no number.
    count: int | None
    foes: Foes | None
    problem: str = ""
    # If so, the prose before it holds this text too.
    is_in_a_sentence: bool = False
