"""The text of an uploaded file, in whatever encoding a spreadsheet or an editor saved it."""

from dataclasses import dataclass

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A table of figures gives a detector little to go on, so it chooses among only these.
LEGACY = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "mac-roman": "Mac Roman",
}


class NotText(ValueError):
    pass


@dataclass(frozen=True)
class TextFile:
    text: str
    # For whoever sent the file, since any encoding but Unicode is a guess. Otherwise "".
    warning: str = ""


def decode(data: bytes) -> TextFile:
    encoding = chardet.detect(
        data, include_encodings=[*UNICODE, *LEGACY], max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    if encoding is None:
        raise NotText
    text = data.decode(encoding, errors="replace").replace("\0", "")  # PostgreSQL takes none.
    if encoding not in LEGACY:
        return TextFile(text)
    return TextFile(
        text, f"Read as {LEGACY[encoding]}. If any letters look wrong, save the file as UTF-8."
    )
