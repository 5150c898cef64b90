"""Markdown as our own tags and spans of plain words. Its HTML, links and images stay text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from django.utils.html import escape
from markdown_it import MarkdownIt
from markdown_it.token import Token

PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    # A module indents its text for many reasons, and none is that it is code.
    .disable(["link", "image", "autolink", "reference", "code", "lheading"])
)
WIKI_LINK = re.compile(r"(?<!!)\[\[([^\[\]|\n]{1,200})(?:\\?\|([^\[\]\n]{1,200}))?]]")
DICE_ROLLER = re.compile(r"dice(?:-mod|[-+])?: *", re.I)
# The room's own title is the page's first heading.
HEADINGS = dict.fromkeys(("h1", "h3", "h4", "h5", "h6"), "h2")


@dataclass(frozen=True)
class StyledSpan:
    start: int
    end: int
    tags: tuple[str, ...]
    # What it names, if it was a [[link]].
    target: str = ""


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, a heading or a cell. A phrase can be found whatever emphasis cuts across it."""

    text: str
    spans: tuple[StyledSpan, ...]

    def html(self, start: int, end: int) -> str:
        pieces = []
        first = bisect_right(self.spans, start, key=attrgetter("end"))
        last = bisect_left(self.spans, end, key=attrgetter("start"))
        for span in self.spans[first:last] if start < end else ():
            piece = escape(self.text[max(start, span.start) : min(end, span.end)])
            opening = "".join(f"<{tag}>" for tag in span.tags)
            closing = "".join(f"</{tag}>" for tag in reversed(span.tags))
            pieces.append(opening + piece.replace("\n", "<br>\n") + closing)
        return "".join(pieces)


@lru_cache(maxsize=1024)
def read_markdown(text: str) -> tuple[str | Paragraph, ...]:
    """Each string is safe HTML."""
    return tuple(part for token in PARSER.parse(text) for part in _parts(token))


def plain_text(text: str) -> str:
    return "\n\n".join(part.text for part in read_markdown(text) if isinstance(part, Paragraph))


def _parts(token: Token) -> Iterator[str | Paragraph]:
    tag = HEADINGS.get(token.tag, token.tag)
    if token.type == "inline":
        yield _paragraph(token.children or [])
    elif token.type == "fence":
        yield f"<pre>{escape(token.content)}</pre>"
    elif start := token.attrGet("start"):
        yield f'<ol start="{int(start)}">'
    elif not token.hidden:
        yield f"</{tag}>\n" if token.nesting < 0 else f"<{tag}>"


def _paragraph(tokens: Sequence[Token]) -> Paragraph:
    text, spans = "", []
    for piece, tags, target in _pieces(tokens):
        if piece:
            spans.append(StyledSpan(len(text), len(text) + len(piece), tags, target))
            text += piece
    return Paragraph(text, tuple(spans))


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, tuple[str, ...], str]]:
    tags: tuple[str, ...] = ()
    for token in tokens:
        if token.nesting:
            tags = (*tags, token.tag) if token.nesting > 0 else tags[:-1]
        elif token.type in ("softbreak", "hardbreak"):
            yield "\n", tags, ""
        elif token.type == "code_inline" and (roller := DICE_ROLLER.match(token.content)):
            yield from _with_links(token.content[roller.end() :], tags)
        elif token.type == "code_inline":
            yield token.content, (*tags, "code"), ""
        else:
            yield from _with_links(token.content, tags)


def _with_links(text: str, tags: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...], str]]:
    last = 0
    for link in WIKI_LINK.finditer(text):
        # In "Note#Heading^block", the heading is what an adventure can have.
        target = link[1].partition("^")[0].rstrip("#").rpartition("#")[2].strip() or link[1]
        yield text[last : link.start()], tags, ""
        yield link[2] or target, tags, target
        last = link.end()
    yield text[last:], tags, ""
