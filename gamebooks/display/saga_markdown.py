"""A saga as a Markdown file, in which whatever players and authors wrote is only text."""

import re
from collections.abc import Iterator
from html import unescape

from campaigns.exports.markdown import escape
from campaigns.log.lines import Line
from gamebooks.display import saga
from sheets.barbarians import display
from sheets.models import Barbarian

FACES = dict(zip("123456", "⚀⚁⚂⚃⚄⚅", strict=True))
_TAG = re.compile(r"<[^>]*>")
_BLOCK_END = re.compile(r"</(?:p|h3|li|pre)>")


def write(barbarian: Barbarian) -> str:
    return "\n\n".join(filter(None, _blocks(barbarian))) + "\n"


def _blocks(barbarian: Barbarian) -> Iterator[str]:
    card = display.card(barbarian)
    yield f"# The saga of {escape(barbarian.name)}"
    yield escape(card["about"])
    yield f"Barbarian, level {card['level']}, with {card['experience']} Experience."
    yield escape(f"{card['fate']}.") if card["dead"] else ""
    for chapter in saga.chapters(barbarian)[0]:
        yield f"## {escape(chapter.heading)}" if chapter.heading else ""
        # By way of the page's own HTML, which has already lost its links and raw tags.
        for paragraph in _BLOCK_END.split(chapter.prose):
            yield _paragraph(unescape(_TAG.sub("", paragraph)))
        yield "\n".join(f"- {_deed(line)}" for line in chapter.deeds)
        yield f"*{escape(chapter.way)}*" if chapter.way else ""
    if barbarian.notes.strip():
        yield "## Notes"
        yield from map(_paragraph, barbarian.notes.split("\n\n"))


def _deed(line: Line) -> str:
    spans = (f"{FACES[text]} " if style.startswith("die") else text for style, text, *_ in line)
    return escape("".join(spans))


def _paragraph(text: str) -> str:
    return "  \n".join(filter(None, map(escape, text.splitlines())))
