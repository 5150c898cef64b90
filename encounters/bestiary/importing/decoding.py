"""Bytes to text, in whatever encoding a spreadsheet or an editor chose."""

import re

from charset_normalizer import from_bytes

from campaigns.decoding import as_unicode
from rules.refusal import Refusal

# A detector has little to go on in a table of figures, so it only chooses among the usual few.
LEGACY = ["cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp932", "gb18030"]
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
# What Western text has beyond ASCII: accented letters beside plain ones, and typography.
WESTERN = re.compile(
    r"[à-öø-ÿßœš]{1,2}|(?<![A-Za-z])[À-ÖØ-Þ]|(?<![a-z])[À-ÖØ-Þ](?![a-z])"
    r"|[×½¼¾°•…†‡£\xa0]|[–—‘“”](?![a-z])|’"
)


def decode(data: bytes) -> str:
    text = as_unicode(data) or _guess(data)
    if len(CONTROLS.findall(text[:2000])) > 20:
        raise Refusal("That isn't text, JSON, CSV or xlsx.")
    return text.replace("\x00", "")


def _guess(data: bytes) -> str:
    damaged = data.decode("utf-8-sig", errors="replace")
    sample = damaged[:100_000]
    if len(re.findall(r"[^\x00-\x7f\ufffd]", sample)) > sample.count("\ufffd"):
        return damaged  # UTF-8, with a stray byte or cut short.
    for encoding in LEGACY[:3]:
        text = data.decode(encoding, errors="replace")
        sample = text[:100_000]
        if WESTERN.sub("", sample).isascii() and not re.search(r"[^\x00-\x7f]{4}", sample):
            return text
    guess = from_bytes(data, cp_isolation=LEGACY).best()
    return str(guess) if guess else data.decode("cp1252", errors="replace")
