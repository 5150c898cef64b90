"""Choosing a file's reader by its content, since its extension is often wrong."""

import re
from dataclasses import replace
from pathlib import PurePath

from campaigns.system import text_files
from encounters.bestiary.importing import foundry, spreadsheets
from encounters.bestiary.statblocks import Excerpt, split_blocks
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, TooMany
from encounters.bestiary.statblocks.reader import NAMELESS
from encounters.bestiary.statblocks.tidy import MAX_TEXT
from rules.refusal import Refusal

MAX_BYTES = 10 * 2**20
TOO_BIG = f"That is over {MAX_BYTES // 2**20} MB. Bring it in parts."

UNREADABLE = {
    b"%PDF": "That is a PDF. Copy its stat blocks and paste them instead.",
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as xlsx, CSV or text.",
    b"{\\rtf": "That is rich text. Save it as plain text, or paste it.",
    b"\x1f\x8b": "That is compressed. Unpack it first.",
    b"\x89PNG": "That is a picture, and only text can be read.",
    b"\xff\xd8\xff": "That is a picture, and only text can be read.",
}
FENCED = re.compile(r"```(?:json|csv|tsv|text|)(\r?\n.+)```", re.S)
JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{\]])(?![^\W\d][^"\n]*\]\])')


def read_file(data: bytes, name: str = "") -> list[Excerpt]:
    """At least one excerpt, or a `Refusal` that says why there is none."""
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    for opening, reason in UNREADABLE.items():
        if data.startswith(opening):
            raise Refusal(reason)
    if data.startswith(b"PK\x03\x04"):
        return _within_limit(spreadsheets.read_workbook(data))
    try:
        file = text_files.decode(data)
    except text_files.NotText:
        raise Refusal("That isn't text, JSON, CSV or xlsx.") from None
    excerpts = read_text(file.text, PurePath(name).suffix.lower())
    if file.warning:
        excerpts = [_warned(excerpt, file.warning) for excerpt in excerpts]
    if len(excerpts) == 1 and name and excerpts[0].title == NAMELESS:
        return [replace(excerpts[0], name=PurePath(name).stem)]  # As Obsidian names its notes.
    return excerpts


def read_text(text: str, suffix: str = "") -> list[Excerpt]:
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if not text.strip():
        raise Refusal("There is nothing in it.")
    if fenced := FENCED.fullmatch(text.strip()):  # As a chat or a forum hands it over.
        text = text if "```" in fenced[1] else fenced[1]
    if JSON.match(text) or suffix == ".json":
        return _within_limit(foundry.read_json(text))
    sheet = suffix in (".csv", ".tsv")
    excerpts = spreadsheets.read_csv(text, surely=sheet) or split_blocks(text)
    if excerpts:
        return _within_limit(excerpts)
    if sheet:
        raise Refusal(spreadsheets.NO_HEADER)
    if len(text) > MAX_TEXT:
        raise Refusal("No stat block was found: nothing has both Hit Dice and an armour class.")
    return [Excerpt(text, "line 1", text.strip())]  # The reader says what it lacks.


def _warned(excerpt: Excerpt, warning: str) -> Excerpt:
    """A wrong guess at the encoding can spoil only what isn't ASCII."""
    if all(part.isascii() for part in (excerpt.source, excerpt.text, excerpt.name, excerpt.notes)):
        return excerpt
    return replace(excerpt, remark=f"{excerpt.remark} {warning}".strip())


def _within_limit(excerpts: list[Excerpt]) -> list[Excerpt]:
    if len(excerpts) > MAX_MONSTERS:
        raise TooMany
    return excerpts
