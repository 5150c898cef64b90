"""A Twine story as its file has it, before any of its text is understood."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.refusal import Refusal

MAX_BYTES = 5 * 1024 * 1024
MAX_PASSAGES = 5000


@dataclass(frozen=True)
class RawPassage:
    """`line` is where `text` starts: in the file for Twee, and 1 for HTML, as Twine shows it."""

    name: str
    tags: frozenset[str]
    text: str
    line: int = 1

    @property
    def heading_line(self) -> int:
        return max(self.line - 1, 1)

    @property
    def is_code(self) -> bool:
        return bool(self.tags & {"script", "stylesheet"})


@dataclass(frozen=True)
class Story:
    """Each is "" unless the file gives it. `ifid` is the id that a story keeps for life."""

    passages: tuple[RawPassage, ...]
    title: str = ""
    start: str = ""
    format: str = ""
    ifid: str = ""


class SeveralStories(Refusal):
    """An archive. Read it again with `story` set to a place in `titles`, counted from 0."""

    def __init__(self, titles: Sequence[str]) -> None:
        self.titles = tuple(titles)
        listed = ", ".join(map(quoted, titles[:10])) + (", …" if len(titles) > 10 else "")
        super().__init__(f"This archive holds {len(titles)} stories: {listed}. Pick one.", "story")


def refuse_too_many(passages: int) -> None:
    if passages > MAX_PASSAGES:
        raise Refusal(f"This story has more than {MAX_PASSAGES:,} passages, which is the limit.")


def tidy(name: str) -> str:
    """With every run of white space as one plain space."""
    return " ".join(name.split())


def quoted(text: str) -> str:
    """An author's words, cut short enough for a message."""
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
