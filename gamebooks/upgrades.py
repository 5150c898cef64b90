"""Wardrum 0.1 stored and exported a story in its upload's encoding. Now every story is UTF-8.

A game names its passages, so such a story must give exactly the text that 0.1 made of it. This is
that release's rule, for a migration and for old exports. It must never change.
"""

import base64
import codecs
from contextlib import suppress

from campaigns.exports.shapes import Tables

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# Where "surrogateescape" leaves each byte that isn't UTF-8, and what Windows meant by it.
_STRAYS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def as_utf8(source: bytes) -> bytes:
    """A story that is UTF-8 already is left as it is."""
    return _text(source).encode()


def convert_export(tables: Tables) -> None:
    for row in tables.get("gamebooks.edition", {}).values():
        with suppress(KeyError, TypeError, ValueError):  # Checking the row names the fault.
            source = base64.b64decode(row["source"], validate=True)
            row["source"] = base64.b64encode(as_utf8(source)).decode()


def _text(source: bytes) -> str:
    for marks, encoding in _MARKS:
        if source.startswith(marks):
            return source.decode(encoding, "replace")
    # In UTF-16 every digit, space and line end has a zero byte, all on the same side.
    even, odd = source[:4096:2].count(0), source[1:4096:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + 3:
        return source.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    valid = source.decode(errors="ignore")
    stray_bytes = len(source) - len(valid.encode())
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    if accented >= stray_bytes or source.startswith(codecs.BOM_UTF8):
        return source.decode(errors="surrogateescape").translate(_STRAYS)
    return source.decode("cp1252", "replace")
