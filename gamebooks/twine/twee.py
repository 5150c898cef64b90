"""Twee 3 source."""

import json
import re
from itertools import islice

from gamebooks.twine.problems import Problems
from gamebooks.twine.source import printable
from gamebooks.twine.story import MAX_PASSAGES, RawPassage, Story, refuse_too_many, tidy

HEADER = re.compile(r"^::(.*)", re.MULTILINE)
# Possessive throughout, so that no header is ever read twice.
_NAME_AND_TAGS = re.compile(r"((?:\\.|[^\[{])*+)(?:\[((?:\\.|[^\]])*+))?")
_ESCAPE = re.compile(r"\\(.)")


def read_twee(text: str, problems: Problems) -> Story:
    """Whatever stands before the first header is the author's own notes."""
    # Three more than the limit, for the title, the author and the data.
    headers = list(islice(HEADER.finditer(text), MAX_PASSAGES + 4))
    refuse_too_many(len(headers) - 3)
    passages = []
    line = text.count("\n", 0, headers[0].start()) + 1
    ends = [header.start() for header in headers[1:]] + [len(text)]
    for header, end in zip(headers, ends, strict=True):
        body = text[header.end() : end]
        passages.append(_passage(header[1], body.replace("\n\\::", "\n::")[1:], line + 1))
        line += body.count("\n")
    data = next((passage for passage in passages if passage.name == "StoryData"), None)
    return Story(tuple(passages), **(_about(data, problems) if data else {}))


def _passage(header: str, text: str, line: int) -> RawPassage:
    parts = _NAME_AND_TAGS.match(header)
    assert parts, "The pattern matches even an empty header."
    name, tags = (_ESCAPE.sub(r"\1", part) for part in parts.groups(""))
    return RawPassage(tidy(name), frozenset(tags.replace(",", " ").casefold().split()), text, line)


def _about(data: RawPassage, problems: Problems) -> dict[str, str]:
    try:
        stored = json.loads(data.text)
        about = {key: stored.get(key) for key in ("start", "format", "ifid")}
    except (ValueError, RecursionError, AttributeError):
        problems.warn(data.name, data.line, "This isn't a JSON object, so it is ignored.")
        return {}
    return {key: tidy(printable(value)) for key, value in about.items() if isinstance(value, str)}
