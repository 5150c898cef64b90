"""What a passage holds that is never shown: comments, scripts and styles."""

import re
from bisect import bisect_left
from collections.abc import Callable

from gamebooks.twine.at_lines import INSTRUCTION
from gamebooks.twine.problems import Problems
from gamebooks.twine.story import RawPassage

_START = re.compile(r"<!--|/\*|<script\b|<style\b|<<script>>", re.IGNORECASE | re.ASCII)
_END = {
    "<!--": re.compile("-->"),
    "/*": re.compile(r"\*/"),
    "<script": re.compile(r"</script\s*+>", re.IGNORECASE),
    "<style": re.compile(r"</style\s*+>", re.IGNORECASE),
    "<<script>>": re.compile("<</script>>", re.IGNORECASE),
}
_CODE = "Scripts and styles are left out, never run."
_LEFT_OUT = "This comment has a link or an @ line in it, which is left out too."
_KEPT = "“/* … */” has a link or an @ line in it, so is read as prose. A comment is <!-- … -->."
_IN_A_WORD = re.compile(r"(?<=[\w*])/\*\S")  # As in *yes*/*no*.

# Whether `/* … */` is a comment, given the text, its span, and if it holds a link or an @ line.
CommentRule = Callable[[str, int, int, bool], bool]


def comment_rule(story_format: str) -> CommentRule:
    """Only some formats have such comments. In the rest, one must be plainly meant."""
    if re.search("sugarcube|snowman", story_format, re.IGNORECASE):
        return always
    return _if_only_words if story_format else _if_only_words_or_whole_lines


def always(text: str, start: int, end: int, instructs: bool) -> bool:
    return True


def _if_only_words(text: str, start: int, end: int, instructs: bool) -> bool:
    return not instructs and not _IN_A_WORD.match(text, start)


def _if_only_words_or_whole_lines(text: str, start: int, end: int, instructs: bool) -> bool:
    before = text[max(start - 80, 0) : start].rpartition("\n")[2]
    after = text[end : end + 80].partition("\n")[0]
    return not (before + after).strip() or _if_only_words(text, start, end, instructs)


def without_hidden(raw: RawPassage, is_comment: CommentRule, problems: Problems) -> str:
    """The passage's text less its comments, scripts and styles, with every line where it was."""
    text, kept, at, searched = raw.text, [], 0, 0
    instructions = [found.start() for found in INSTRUCTION.finditer(text)]
    # The next end of each kind is remembered, or each start would search the text again.
    ends: dict[str, re.Match[str] | None] = {}
    warnings: dict[str, int] = {}
    while start := _START.search(text, searched):
        opener, searched = start[0].lower(), start.end()
        if opener not in ends or ((last := ends[opener]) and last.start() < searched):
            ends[opener] = _END[opener].search(text, searched)
        if not (end := ends[opener]):
            continue
        instructs = bisect_left(instructions, searched) < bisect_left(instructions, end.start())
        if opener == "/*" and not is_comment(text, start.start(), end.end(), instructs):
            if instructs:
                warnings.setdefault(_KEPT, start.start())
            continue
        if opener not in ("<!--", "/*"):
            warnings.setdefault(_CODE, start.start())
        elif instructs:
            warnings.setdefault(_LEFT_OUT, start.start())
        kept += [text[at : start.start()], "\n" * text.count("\n", start.start(), end.end())]
        at = searched = end.end()
    for message, place in warnings.items():
        problems.warn(raw.name, raw.line + text.count("\n", 0, place), message)
    return "".join(kept) + text[at:]
