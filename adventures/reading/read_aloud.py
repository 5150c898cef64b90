"""The ways in which modules mark what is to be read to the players."""

import re

_NAMES = r"read[- ]?(?:aloud|out)|boxed(?: text)?|box text|flavou?r text|players?'?s? description"
_ORDER = r"read (?:or paraphrase )?(?:this|the following)(?: aloud| text| to the players){0,2}"
LABEL = re.compile(
    rf"\s{{0,3}}[*_\[(]{{0,3}}(?:{_NAMES}|{_ORDER})(?: text| to (?:the )?players)?"
    r"(?:[*_]{0,3}(?:[:.\])]| [-–—])[:*_]{0,4}\s*|[*_]{0,3}\s*$)",
    re.I,
)
CALLOUT_TYPE = re.compile(r"quote|cite|read.*|box.*|flavou?r.*|descri.*|narrat.*", re.I)
FOR_THE_GM = re.compile(
    r"[*_]{0,3}(?:\([^()]*\)[*_]*$|(?:gm|dm|referee|warden|note|tip|trap|secret)\b[^:]{0,12}:)",
    re.I,
)
IN_ITALICS = re.compile(r"([*_])(?![*_\s])((?:(?!\1).|\1\1)+?)(?<!\s)\1")
IN_QUOTES = re.compile(r"[\"“][^\"“”]{20,}[\"”]")
FEWEST_WORDS = 5


def split_read_aloud(paragraph: str) -> tuple[str, str]:
    """What of a paragraph is read aloud, and what follows that."""
    if label := LABEL.match(paragraph):
        said = paragraph[label.end() :]
        quoted = IN_QUOTES.match(said)
        return (quoted[0], said[quoted.end() :].strip()) if quoted else (said, "")
    if len(paragraph.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS and not FOR_THE_GM.match(
        paragraph
    ):
        if italic := IN_ITALICS.fullmatch(paragraph):
            return italic[2], ""
        if IN_QUOTES.fullmatch(paragraph):
            return paragraph, ""
    return "", paragraph
