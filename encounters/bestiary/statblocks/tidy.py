"""Undoing what Markdown, web pages and PDFs do to a stat block."""

import html
import re
import unicodedata
from typing import Any

from encounters.bestiary.statblocks.obsidian import unfence
from rules.refusal import Refusal

MAX_TEXT = 5000

# Spelt out because NFKC would turn 1½ into 11⁄2.
CHARACTERS = str.maketrans(
    dict.fromkeys("−–—‑‐", "-")
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x00\x1a†‡", "")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "⁄": "/"}
    | {"⅓": "1/3", "⅔": "2/3", "¾": "3/4", "⅛": "1/8"}
    | dict(zip("（）［］：，", "()[]:,", strict=True))
)
TABBED_COLUMNS = re.compile(r"^([A-Za-z. ]+:\t)([^\t\n:]+(?:\t[^\t\n:]+)+)$", re.M)
CUT_WORD = re.compile(r"(?<![^\W\d])([^\W\d]{2,20})- ?\n(?=[a-z]{2})")
OTHER_DICE = re.compile(r"\b(\d+)[wktкд](?=\d+(?![^\W]))", re.I)  # 1W6 is German, and 1k6 Polish.
TIGHT_COMMA = re.compile(r",(?=\d\d? ?[^\W\d]|\d+ ?×|\d-\d|[^\W\d])")
COMPOUNDS = ("one", "two", "half", "non", "magic", "self")
BOX = r"[☐□❑❏❒▢◻]"
MARKUP: list[tuple[re.Pattern[str], Any]] = [
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in (
        (r"\x1b\[[\d;]*m", ""),  # A terminal's colours.
        (r"(?i)<(?:br|/p|/li|/tr|/div|/h\d) ?/?>", "\n"),
        (r"</?[A-Za-z][^<>]*>|```", " "),
        (r"[^\S\n]+", " "),
        # Basic Fantasy's modules give each creature a line of boxes to tick off.
        (
            rf" ?{BOX}(?:\s{{0,3}}{BOX})*\s{{0,3}}(?=(\d+ ?{BOX})?)",
            lambda run: ", " if run[1] else "\n",
        ),
        (r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|\[![a-z]+\][-+]?", ""),  # Images, callouts.
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1"),
        (r"\[([^\[\]]+)\]\((?:https?:|[/#.])[^()]*\)", r"\1"),
        # Only pairs are emphasis: the asterisks of "HD 7**" count special abilities.
        (r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^\n]{1,200}?)\1", r"\2"),
        (r"\\(?=[*\[\]#+.-])", ""),
        (r":?[-=]{3,}:?", ""),
        (r"(?<!\S)#{2,6} ", "\n"),
        (r"^(?:[ >|]|[#*+-] )+|(?<![ |])[ |]+$", ""),
        (r"(?<!\n)\n{2,}(?=[a-z(])", "\n"),  # A double-spaced paste, broken in mid-sentence.
    )
]


def tidy(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is over {MAX_TEXT:,} characters. Paste one monster at a time.")
    text = OTHER_DICE.sub(r"\1d", TIGHT_COMMA.sub(", ", plain(text)))
    if re.search(r"\d{30}", text):
        raise Refusal("One of those numbers is far too long.")
    return text


def plain(text: str) -> str:
    """The text without its markup, and with one spelling for each dash, quote and line break."""
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").translate(CHARACTERS)
    text = TABBED_COLUMNS.sub(lambda row: row[1] + row[2].replace("\t", " | "), unfence(text))
    for pattern, replacement in MARKUP:
        text = pattern.sub(replacement, text)
    return rejoin(text).strip()


def is_cut(line: str, following: str) -> bool:
    """Whether a narrow column broke a word between these lines."""
    return line.endswith(("-", "- ")) and bool(CUT_WORD.search(f"{line[-22:]}\n{following[:2]}"))


def rejoin(text: str) -> str:
    return CUT_WORD.sub(lambda cut: f"{cut[1]}-" if cut[1].lower() in COMPOUNDS else cut[1], text)
