"""From an upload or a paste to clean text."""

import re

from campaigns.system import text_files
from campaigns.system.text_files import TextFile
from gamebooks.twine.story import MAX_BYTES
from rules.refusal import Refusal

_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or a Word document",
    b"{\\rtf": "rich text (RTF)",
}
_UNWANTED = re.compile("[\ufeff\x00-\x08\x0e-\x1f\ud800-\udfff]")

WANTED = "Use Twee source, or the HTML that Twine 2 publishes."
TOO_LARGE = "This story is larger than 5 MB, which is the limit."


def read_upload(data: bytes) -> TextFile:
    """Refuses a file that is too large, or isn't text."""
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    for magic, kind in _OTHER_FILES.items():
        if data.startswith(magic):
            raise Refusal(f"This file is {kind}. {WANTED}")
    try:
        return text_files.decode(data)
    except text_files.NotText:
        raise Refusal(f"This file isn't text. {WANTED}") from None


def clean_text(text: str) -> str:
    """With "\\n" line ends. Refuses a text that is too long, or empty."""
    if len(text) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    text = printable(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise Refusal(f"This story is empty. {WANTED}")
    return text


def printable(text: str) -> str:
    """Without byte-order marks, control codes, or anything else that a database may reject."""
    return _UNWANTED.sub("", text)
