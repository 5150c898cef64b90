"""The headings of a module, marked or not."""

from collections.abc import Sequence
from dataclasses import dataclass

from adventures.reading import figures, markup
from adventures.reading.line import Line
from adventures.reading.stat_lines import opens_with_figures
from adventures.reading.vocabulary import CHAPTER, KEY_HEADING

# Below Markdown's six levels.
BOLD, PLAIN, RUN_IN = 7, 8, 9
NO_HEADING = (">", "|", "[", "!", "(", "%%", "<!--", "Roll ")


@dataclass(frozen=True)
class Heading:
    level: int
    title: str
    names_a_monster: bool = False
    # False if it may only be a short line.
    is_sure: bool = True


def headings_of(lines: Sequence[Line]) -> dict[int, Heading]:
    is_markdown = sum(bool(markup.heading_level(line.text)) for line in lines) > 1
    found = {}
    for index, line in enumerate(lines):
        if line.is_verbatim or not (level := _level(line.text, is_markdown)):
            continue
        title = markup.plain(line.text).rstrip(":")
        is_sure = level < BOLD or (level == PLAIN and (line.after_blank or title.isupper()))
        found[index] = Heading(level, title, names_a_monster(lines[index + 1 : index + 3]), is_sure)
    return found


def _level(text: str, is_markdown: bool) -> int:
    if level := markup.heading_level(text):
        return level
    if len(text) > 100 or markup.BULLET.match(text) or text.startswith(NO_HEADING):
        return 0
    if figures.LABELLED.search(text) or figures.OPENS_WITH_A_LABEL.match(text):
        return 0
    words = markup.plain(text).rstrip(":")
    if markup.is_bold(text):
        return 0 if markup.is_finished(words) else BOLD
    is_known = (CHAPTER.match(words) or KEY_HEADING.search(words)) and len(words.split()) <= 6
    is_a_title = markup.is_title(words) or (is_known and words[:1].isupper())
    return PLAIN if is_a_title and not is_markdown and not markup.is_finished(words) else 0


def names_a_monster(below: Sequence[Line]) -> bool:
    """Figures with no name of their own follow it, perhaps after a description."""
    for line in below:
        if markup.heading_level(line.text) or markup.is_bold(line.text):
            return False
        if opens_with_figures(line.text):
            return True
    return False
