"""Obsidian's and other editors' own marks, put as plain Markdown."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from adventures.reading import markup, read_aloud
from adventures.reading.figures import has_figures

FRONT_MATTER = re.compile(r"\s*+--- *\n((?:[\w -]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.) *(?:\n|$)")
CALLOUT = re.compile(r"\s*\[!([\w -]{1,30})(?:\|[^\]]{0,40})?\][-+]?\s*(.*)")
BLOCK_ID = re.compile(r"\^[\w-]+\s*")
EMBED = re.compile(r"!\[\[([^\[\]\n]{1,200})\]\]")
PICTURE = re.compile(r"!\[([^\[\]\n]{0,200})\]\(([^()\n]{0,300})\)")
COMMENT = re.compile(r"%%\s?(.{0,2000}?)\s?%%|<!--\s?([^<]{0,2000}?)\s?-->", re.S)
BOX_EDGE = re.compile(r"\s*[+┌╔└╚╭╰][-=─═]{8,}[+┐╗┘╝╮╯]\s*")


def split_front_matter(text: str) -> tuple[list[str], str]:
    front = FRONT_MATTER.match(text)
    return (front[1].splitlines(), text[front.end() :]) if front else ([], text)


def with_comments_unbroken(text: str) -> str:
    """So that a heading or a table which was commented out is none."""
    return COMMENT.sub(lambda comment: " ".join(comment[0].split()), text)


def with_comments_apart(text: str) -> str:
    """Each becomes a paragraph of its own, after the one that it was in."""
    paragraphs = []
    for paragraph in with_comments_unbroken(text).split("\n\n"):
        paragraphs += [COMMENT.sub("", paragraph), *(c[0] for c in COMMENT.finditer(paragraph))]
    return "\n\n".join(paragraphs)


def with_comments_in_brackets(text: str) -> str:
    return COMMENT.sub(lambda comment: f"({comment[1] or comment[2] or ''})", text)


def without_callouts(lines: Iterable[str]) -> Iterator[str]:
    """Only what is read aloud stays a quotation."""
    for is_quoted, group in groupby(lines, lambda line: bool(markup.QUOTE.match(line))):
        if not is_quoted:
            yield from group
            continue
        parts: list[list[str]] = []
        for line in group:
            bare = markup.QUOTE.sub("", line, count=1)
            if not parts or CALLOUT.match(bare):
                parts.append([])
            parts[-1].append(bare)
        for part in parts:
            yield from ("", *_quotation(part), "")


def _quotation(lines: list[str]) -> list[str]:
    title, is_aloud = "", not read_aloud.FOR_THE_GM.match(lines[0])
    if callout := CALLOUT.match(lines[0]):
        kind, title, lines = callout[1], callout[2].strip(), lines[1:]
        is_aloud = bool(read_aloud.CALLOUT_TYPE.fullmatch(kind) or read_aloud.LABEL.match(title))
        if is_aloud and (not lines or markup.is_finished(title)):
            title, lines = "", [title, *lines]
        title = "" if read_aloud.LABEL.fullmatch(title) else title or ("" if is_aloud else kind)
    if title and not title.startswith("*") and not has_figures(title):
        title = f"**{title[0].upper()}{title[1:]}**"
    is_a_table = sum(line.startswith("|") for line in lines) > 2
    if not is_aloud or is_a_table or has_figures("\n".join(lines)):
        return [title, *lines]
    if lines and (label := read_aloud.LABEL.match(lines[0])):
        lines = [lines[0][label.end() :], *lines[1:]]
    return [title, *(f"> {line}" for line in lines)]


def unboxed(lines: list[str]) -> Iterator[str]:
    """Text with a box drawn round it is a quotation."""
    in_a_box = False
    for line in lines:
        if BOX_EDGE.fullmatch(line):
            in_a_box, line = not in_a_box, ""
        elif in_a_box and line.strip()[:1] in ("|", "│", "║"):
            line = "> " + line.strip().strip("|│║").strip()
        yield line


def without_links(text: str, tables: Collection[str]) -> str:
    """A link to one of `tables`, whose titles are in lower case, stays a link."""
    text = EMBED.sub(r"(See \1)", PICTURE.sub(r"(Picture: \1 \2)", text))
    text = markup.DICE_ROLLER.sub(r"\1", text)

    def shown(link: re.Match[str]) -> str:
        name = link[1].lstrip("#")
        return f"[[{name}]]" if name.casefold() in tables else name

    return markup.WIKI_LINK.sub(shown, text)
