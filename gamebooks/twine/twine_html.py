"""Twine 2 HTML: a published story, or an archive of several.

Twine escapes everything it stores, so finding its two elements needs no HTML parser. That is as
well, because `html.parser` takes quadratic time over some malformed files.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gamebooks.twine.source import printable
from gamebooks.twine.story import (
    MAX_PASSAGES,
    RawPassage,
    SeveralStories,
    Story,
    refuse_too_many,
    tidy,
)
from rules.refusal import Refusal

STORY_TAG = re.compile(r"<tw-storydata[\s>]", re.IGNORECASE)
_FLAGS = re.IGNORECASE | re.ASCII
_OPENING = re.compile(r"<(!--|(?:script|style|/?tw-storydata|tw-passagedata)(?=[\s>]))", _FLAGS)
_REST_OF_TAG = re.compile(r"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
_CLOSING = {
    "!--": re.compile("-->"),
    **{tag: re.compile(rf"</{tag}\s*+>", _FLAGS) for tag in ("script", "style", "tw-passagedata")},
}
# `html.unescape` raises on a number of thousands of digits.
_HUGE_ENTITY = re.compile(r"&#\d{10,}+;?")
_CUT_SHORT = "This HTML file stops in the middle of its story. Publish it from Twine again."


@dataclass
class _Stored:
    """One story of the file: its attributes, and each passage's attributes and text, unread."""

    attributes: dict[str, str]
    passages: list[tuple[str, str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return tidy(self.attributes.get("name", ""))


def read_html(text: str, story: int | None) -> Story:
    """`story` picks from an archive, counting from 0. It isn't needed for a lone story."""
    stored = _stories(text)
    if not stored:
        raise Refusal("This web page holds no Twine 2 story. In Twine, use Publish to File.")
    if len(stored) == 1:
        return _read(stored[0])
    if story is None or not 0 <= story < len(stored):
        raise SeveralStories([each.title or "Untitled" for each in stored])
    return _read(stored[story])


def _read(stored: _Stored) -> Story:
    passages, start = [], ""
    for tag, text in stored.passages:
        attributes = _attributes(tag)
        name = tidy(attributes.get("name", ""))
        tags = frozenset(attributes.get("tags", "").casefold().split())
        passages.append(RawPassage(name, tags, _unescape(text)))
        if "pid" in attributes and attributes["pid"] == stored.attributes.get("startnode"):
            start = name
    about = {key: stored.attributes.get(key, "") for key in ("format", "ifid")}
    return Story(tuple(passages), stored.title, start, **about)


def _stories(text: str) -> list[_Stored]:
    stories: list[_Stored] = []
    inside = False
    for name, tag, content in _elements(text):
        if name == "tw-storydata":
            stories.append(_Stored(_attributes(tag)))
            inside = True
            if len(stories) > MAX_PASSAGES:
                raise Refusal("This archive holds too many stories. Publish one by itself.")
        elif name == "/tw-storydata":
            inside = False
        elif name == "tw-passagedata" and inside:
            stories[-1].passages.append((tag, content))
            refuse_too_many(len(stories[-1].passages) - 3)
    if inside:
        raise Refusal(_CUT_SHORT)
    return stories


def _elements(text: str) -> Iterator[tuple[str, str, str]]:
    """Name, attributes and content. Scripts are stepped over whole: they mention these tags."""
    at = 0
    while opening := _OPENING.search(text, at):
        name, at, tag, content = opening[1].lower(), opening.end(), "", ""
        if name != "!--":
            if not (rest := _REST_OF_TAG.match(text, at)):
                return
            tag, at = rest[0], rest.end()
        if name in _CLOSING:
            if not (closing := _CLOSING[name].search(text, at)):
                return
            content, at = text[at : closing.start()], closing.end()
        yield name, tag, content


def _attributes(tag: str) -> dict[str, str]:
    return {name.lower(): _unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def _unescape(text: str) -> str:
    return printable(html.unescape(_HUGE_ENTITY.sub("\ufffd", text))) if "&" in text else text
