"""Searching the log.

It looks at the very words that the reader would be shown, so it can find no secret. That is done
here and not in SQL, where each database has its own idea of case and accents.
"""

import json
import re
from collections.abc import Collection, Iterable

from campaigns.log import lines
from rules.slips import Vocabulary, unaccented

LONGEST_QUERY = 200
# A phone types curly quotes, and a laptop straight ones.
QUOTES = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
TERM = re.compile(r'"([^"]+)"|(\S+)')


def simplified(text: str) -> str:
    if not text.isascii():
        text = unaccented(text.translate(QUOTES))
    return " ".join(text.casefold().split())


class Search:
    """Every word must be in an entry, in any order. Words in double quotes must be together."""

    def __init__(self, query: str, hidden: Collection[str]) -> None:
        self.query, self.hidden = query, hidden
        self.terms = [phrase or word for phrase, word in TERM.findall(simplified(query))]
        # Any entry that matches has these letters in its JSON, unless a name is blanked out.
        letters = re.findall("[a-z]+|[0-9]+", " ".join(self.terms))
        self._clues = [each for each in letters if each not in lines.UNSEEN.casefold()]

    def finds(self, text: str) -> bool:
        """`text` is an entry's lines, as JSON."""
        # Most entries can be ruled out without being parsed.
        if text.isascii() and "\\u" not in text:
            stored = text.lower()
            for clue in self._clues:
                if clue not in stored:
                    return False
        words = simplified(" ".join(self._told(text)))
        return all(term in words for term in self.terms)

    def lines_found(self, text: str) -> list[int]:
        """Which of a long entry's lines to point out."""
        told = [simplified(line) for line in self._told(text)]
        found = [n for n, line in enumerate(told) if any(term in line for term in self.terms)]
        return found if len(told) > 1 else []

    def corrected(self, texts: Iterable[str]) -> str:
        """The query, with its slips put right from the words of those entries."""
        told = (line for text in texts for line in self._told(text))
        return Vocabulary(told).corrected(self.query)

    def _told(self, text: str) -> list[str]:
        return [
            lines.plain(lines.blank_hidden_names(line, self.hidden)) for line in json.loads(text)
        ]
