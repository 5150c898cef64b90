"""Lines that may open a room: "### 1. Guard Room", "**2. Store.** Shelves…", "Room 12a: Sump"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from adventures.reading import figures, markup
from adventures.reading.limits import LONGEST_TITLE

_ONE = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:\.\d{1,2})?[a-zA-Z]?"
_LETTERS = r"[A-Z](?:[-–][A-Z](?=[.:)]))?"
KEYED = re.compile(
    r"(?P<bold>[*_]{0,3})"
    r"(?P<label>(?i:room|area|location|hex|cave|chamber|encounter area)(?:[sS]? |(?=\d)))?"
    rf"#?[(\[]?(?P<key>{_ONE}(?:(?:[-–/]|, ?| & | and ){_ONE})?|[IVX]{{2,5}}|{_LETTERS})(?![\w'’])"
    r"(?P<closed>[*_]{0,3})(?P<mark>[.:)\]]{1,2}(?!\d)(?: [-–—](?= ))?| ?[-–—]{1,2}(?= )|[–—]|)"
    r"(?P<shut>[*_]{1,3}(?=\s|$)|)(?:\s+|$|(?<=[.:)–—])(?=[A-Z][A-Za-z]))"
)
KEY_LAST = re.compile(r"(.{1,100}) \((?:Room |Area |#)?(\d{1,3}[a-z]?)\)")
EDITORS_MARKS = re.compile(r"(?: #[a-z][\w/-]*| \^[\w-]+| ?%%[^%]*%%| ?<!--[^>]*-->)+$")
STRESSED = re.compile(r"(\*{1,3}|_{1,3})([^*_]{1,130})\1")
TITLE_ENDS = re.compile(
    r"(?:(?<!\b[SMD][trTR])(?<!\bM[rR][sS])\.|[:!?])(?:\s+|$)|\s[-–—]{1,2}\s|—|\t"
)
CAPITALS = re.compile(r"[A-Z][A-Z'’/&,-]{2,}(?: [A-Z'’/&,-]+){0,7}(?= [A-Z][a-z]| A [a-z]| \()")
AFTER_A_TITLE = " \t.:–—-"
MOST_WORDS = 5


@dataclass(frozen=True)
class Opening:
    key: str
    title: str
    # The text that follows the title on its line.
    rest: str
    # "#" for each level of a heading, or "labelled", "capitals", "bold" or "plain".
    style: str
    # What parts the key from the title. "3 Bandits" has nothing.
    mark: str = ""
    is_titled: bool = True

    @property
    def level(self) -> int:
        return self.style.count("#")

    @property
    def is_lettered(self) -> bool:
        return not re.search(r"\d", self.key)

    @property
    def number(self) -> int:
        """The 12 of "12a" and "B12". A is 1."""
        digits = re.search(r"\d+", self.key)
        return int(digits[0]) if digits else ord(self.key[0]) - ord("A") + 1

    @property
    def last_number(self) -> int:
        """The 17 of "16-17"."""
        return max([self.number, *map(int, re.findall(r"(?<![.\d])\d+", self.key))])

    @property
    def is_a_part(self) -> bool:
        """As 12a is of 12."""
        return bool(re.search(r"\d[a-zA-Z]$|\.\d", self.key))


@lru_cache(maxsize=64)  # Each step asks of a line and its neighbours several times.
def opening_of(text: str) -> Opening | None:
    level = markup.heading_level(text)
    bullet = markup.BULLET.match(text)
    text = markup.plain(text) if level else text[bullet.end() if bullet else 0 :].strip()
    if level and (last := KEY_LAST.fullmatch(text)) and not KEYED.match(text):
        return Opening(last[2], last[1], "", "#" * level)
    keyed = KEYED.match(text)
    if not keyed or (re.fullmatch(r"\d*[dD]\d+", keyed["key"]) and not keyed["mark"]):
        return None
    key, mark, rest = keyed["key"], keyed["mark"].strip(), text[keyed.end() :]
    is_closed = keyed["closed"] or keyed["shut"]
    if keyed["bold"] and not is_closed:
        rest = keyed["bold"] + rest
    if not mark and re.search(r"[A-Z]\d|\d[a-z]", key) and re.match(r"[*_]*[A-Z](?!\d)", rest):
        mark = "."  # "B2 Crypt" counts nothing, though "W13 P14" are saves.
    if keyed["label"] and not mark and (not rest or not rest.lstrip("*_")[:1].islower()):
        mark = ":"
    if not mark and (key.isalpha() or keyed["label"]):
        return None
    if text[0].islower() and mark != ":" and not level:  # The end of "it leads to / room 10."
        return None
    rest = re.sub(r"^\(([^()]{1,60})\)$", r"\1", rest)
    if level:
        title, rest = _fitted(rest)
        return Opening(key, title, rest, "#" * level, mark)
    title, after = split_title(rest)
    if title and figures.LABELLED.match(after.lstrip("(*_")) and not (mark and title.isupper()):
        title, after = "", rest  # It is a creature's name.
    is_stressed = keyed["bold"] or (title and rest.startswith(("*", "_")))
    if keyed["label"]:
        style = "labelled"
    else:
        style = "capitals" if title.isupper() else "bold" if is_stressed else "plain"
    return Opening(key, title, after, style, mark, bool(title) or style == "labelled")


def split_title(text: str) -> tuple[str, str]:
    """The title that a line starts with, if any, and the rest."""
    if stressed := STRESSED.match(text):
        title, rest = markup.plain(stressed[2]), text[stressed.end() :]
        is_set_off = not rest.lstrip()[:1].islower() or title.endswith((".", ":"))
        if is_set_off and len(title) <= LONGEST_TITLE:
            return title.rstrip(AFTER_A_TITLE), _after_a_title(rest)
        return "", text
    end = TITLE_ENDS.search(text, 0, LONGEST_TITLE)
    words, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    title = markup.plain(words) if len(words) <= LONGEST_TITLE else ""
    capitals = CAPITALS.match(text)
    if capitals and not title.isupper() and not markup.is_title(title):
        return capitals[0], text[capitals.end() :].strip()
    # Most sentences have a plural or a verb that ends in s.
    most_words = MOST_WORDS if re.search(r"s\b|\bare\b", title) else MOST_WORDS + 1
    is_short = len(title.split()) <= most_words and title[:1].isupper()
    if markup.is_title(title) or (is_short and (rest or not end or ":" in end[0])):
        return title, _after_a_title(rest)
    return "", text


def _after_a_title(rest: str) -> str:
    return re.sub(r"^[\s.:]*(?:[-–—]+\s*)?", "", rest)


def _fitted(title: str) -> tuple[str, str]:
    """A heading's tags and comments go to the text, as does all of one that is too long."""
    if tags := EDITORS_MARKS.search(title[: LONGEST_TITLE + 1]):
        return title[: tags.start()].strip(AFTER_A_TITLE), title[tags.start() :].strip()
    if len(title) <= LONGEST_TITLE:
        return title.strip(AFTER_A_TITLE), ""
    return title[: LONGEST_TITLE - 1].rpartition(" ")[0] + "…", title
