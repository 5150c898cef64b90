"""Twine's `[[links]]`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gamebooks.twine.problems import Problems
from gamebooks.twine.story import quoted, tidy
from rules.gamebook import Link

_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


def pieces(line: str) -> Iterator[str | Link]:
    """The line from left to right, as text and links."""
    at = searched = 0
    while (close := line.find("]]", searched)) != -1:
        # The nearest opening, because Harlowe wraps links in brackets of its own: [[[Door]]]
        opening = line.rfind("[[", searched, close)
        searched = close + 2
        if opening != -1:
            yield line[at:opening]
            yield _link(line[opening + 2 : close])
            at = searched
    yield line[at:]


def links_in(text: str) -> list[Link]:
    lines = (line for line in text.split("\n") if "[[" in line)
    return [piece for line in lines for piece in pieces(line) if isinstance(piece, Link)]


def _link(inside: str) -> Link:
    inside = inside.partition("][")[0]  # What follows is a setter.
    if "->" in inside:
        label, _, target = inside.rpartition("->")
    elif "<-" in inside:
        target, _, label = inside.partition("<-")
    else:
        label, _, target = inside.rpartition("|")
    return Link(tidy(label) or tidy(target), tidy(target))


class Targets:
    """The passages that a link can lead to."""

    def __init__(self, names: Iterable[str], problems: Problems) -> None:
        self._names = dict.fromkeys(names)
        self._loosely = {loose(name): name for name in reversed(self._names)}
        self._problems = problems

    def find(self, name: str) -> str | None:
        """The passage of that name, ignoring case if need be."""
        return name if name in self._names else self._loosely.get(loose(name))

    def resolve(self, link: Link, passage: str, line: int) -> Link | None:
        """The link with its target's true name, or None, with a problem, if it leads nowhere."""
        target, written = self.find(link.target), quoted(link.target)
        if target == link.target:
            return link
        if target:
            message = f"The link to {written} is followed to {quoted(target)}. Spell them alike."
            self._problems.warn(passage, line, message)
            return replace(link, target=target)
        if _WEB_ADDRESS.match(link.target):
            self._problems.warn(passage, line, f"{written} is outside the book, so isn't offered.")
        else:
            hint = self._problems.hint(link.target, self._names)
            self._problems.error(
                passage, line, f"Broken link: no passage is called {written}.{hint}"
            )
        return None


def loose(name: str) -> str:
    # Normalising takes quadratic time over a long run of accents.
    return (unicodedata.normalize("NFC", name) if len(name) < 200 else name).casefold()
