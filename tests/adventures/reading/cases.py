"""Invented modules and tables in the shapes of real ones, model-labelled."""

import json
import re
import unicodedata
from collections import Counter
from pathlib import Path

from adventures.reading import read_room
from adventures.reading.found import StatLine


def load(*names):
    files = [Path(__file__).with_name(f"{name}.jsonl") for name in names]
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return {case["id"]: case for case in map(json.loads, lines)}


ADVENTURES = load("adventures", "more_adventures")
TABLES = load("tables", "more_tables")

# The only words that a module may lose. Each is markup, which becomes a key, a quotation or a link.
MARKUP = re.compile(
    r"""^[\s#*_-]*(?:room|area|location|hex|cave|chamber)s?\ (?=\#?\w{1,6}\b)
    | read[-\ ]?aloud | boxed\ text | \[!\w[^]]*\] | dice:
    | \[\[[^]|]*\\?\| | \]\([^)]*\) | <br\ ?/?> | (?<=\d)\ or\ (?:less|more)""",
    re.I | re.M | re.X,
)


def words(text):
    """Runs of letters in any case, and numbers by their value. A hyphen joins letters."""
    text = re.sub(r"(?<=[^\W\d])[-\x02]\s*(?=[^\W\d])", "", unicodedata.normalize("NFKC", text))
    text = text.replace("]]", "")
    found = re.findall(r"[^\W\d_]+|[0-9]+", text.casefold())
    return Counter(
        (100 if word == "00" else int(word)) if word[0] in "0123456789" else word for word in found
    )


def dropped_words(source, adventure):
    """Those that the source has more often than all that was read from it."""
    kept = [adventure.title]
    for room in adventure.rooms:
        kept += [room.key, room.title, room.text]
    for table in adventure.tables:
        if not any(f"[[{table.title}]]" in room.text for room in adventure.rooms):
            kept += [table.title, table.dice]
        kept += [f"{row.low} {row.high} {row.text}" for row in table.rows]
    return words(MARKUP.sub(" ", source)) - words(" . ".join(kept))


def stat_lines(text):
    return [block for block in read_room(text) if isinstance(block, StatLine)]
