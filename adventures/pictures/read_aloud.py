"""A room's read-aloud, as the plain words that the GM would speak."""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt

from adventures.reading import read_room
from adventures.reading.found import ReadAloud

# Markdown is slow on long runs of brackets.
LONGEST_MARKDOWN = 10_000
# Of "[[The Secret Vault|a door]]", only "a door" is spoken.
WIKILINK = re.compile(r"(!?)\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)]]")
ASIDE = re.compile(r"%%.*?%%|<!--.*?-->", re.S)
BREAKS = {"softbreak": " ", "hardbreak": "\n"}
_markdown = MarkdownIt("commonmark", {"html": False}).disable("code")


@dataclass(frozen=True)
class ReadAloudText:
    text: str
    # A page sends it back, so that what is shown is what the GM was looking at.
    fingerprint: str


def read_aloud(room_text: str, index: int) -> ReadAloudText | None:
    """None unless that block of the room is a read-aloud with something in it."""
    blocks = read_room(room_text)
    if not 0 <= index < len(blocks) or not isinstance(blocks[index], ReadAloud):
        return None
    return _words(blocks[index].text)


@lru_cache(maxsize=256)
def _words(markdown: str) -> ReadAloudText | None:
    spoken = WIKILINK.sub(lambda link: "" if link[1] else link[2], ASIDE.sub("", markdown))
    text = (_plain(spoken) if len(spoken) <= LONGEST_MARKDOWN else spoken).strip()
    return ReadAloudText(text, hashlib.sha256(text.encode()).hexdigest()[:16]) if text else None


def _plain(markdown: str) -> str:
    paragraphs = []
    for block in _markdown.parse(markdown):
        if block.children:
            words = (token for token in block.children if token.type != "image")
            paragraphs.append("".join(BREAKS.get(token.type, token.content) for token in words))
        elif block.content:
            paragraphs.append(block.content.strip())
    return "\n\n".join(paragraphs)
