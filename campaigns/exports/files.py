"""The file itself: its heading, its checksum, and what can be wrong with it as a whole."""

import hashlib
import json
from pathlib import Path
from typing import IO, Any

from rules.refusal import Refusal

FORMAT = "wardrum"
LOG = "campaigns.entry"
VERSION = 3
MOST_MB = 100
DEEPEST = 24
NOT_OURS = "This isn't a Wardrum export. Choose the .json file that Wardrum saved."
ANY_SIZE = "Whoever runs this Wardrum can use `wardrum import_campaign --any-size FILE`."
TOO_DEEP = f"This file is nested more than {DEEPEST} levels deep, which no export is."

Document = dict[str, Any]


def checksum(document: Document) -> str:
    """Of the content, so that indenting the file or changing its line ends does no harm."""
    content = {key: value for key, value in document.items() if key != "checksum"}
    plain = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(plain.encode()).hexdigest()


def write(content: Document) -> bytes:
    """A row to a line, so that two exports can be compared."""
    document: Document = {"format": FORMAT, "version": VERSION} | content
    document["checksum"] = checksum(document)
    tables = ",\n".join(
        f"{_json(name)}: [\n" + ",\n".join(map(_json, rows)) + "\n]"
        for name, rows in document.pop("tables").items()
    )
    return f'{_json(document)[:-1]}, "tables": {{\n{tables}\n}}}}\n'.encode()


def read(file: IO[bytes], kind: str, *, any_size: bool = False) -> Document:
    data = file.read(-1 if any_size else MOST_MB * 2**20 + 1)
    if len(data) > MOST_MB * 2**20 and not any_size:
        reason = f"This file is over the limit of {MOST_MB} MB."
        if kind == "campaign":
            reason += f" {ANY_SIZE}"
        raise Refusal(reason)
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(NOT_OURS)
    _check_depth(document)
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise Refusal(
            f"This file comes from a newer Wardrum: its format is version {version}, and this "
            f"one reads up to {VERSION}. Upgrade Wardrum, then import it."
        )
    try:
        intact = document.get("checksum") == checksum(document)
    except UnicodeError:
        intact = False
    if not intact or type(version) is not int or version < 1:
        raise Refusal(
            "This file has been edited or damaged since it was exported: its checksum doesn't "
            "match. Use the original, or export it again."
        )
    if document.get("kind") != kind:
        raise Refusal(
            "This file isn't a campaign. To bring in a character, open a campaign and choose "
            "“Export and print” from its menu."
            if kind == "campaign"
            else "This file isn't a character. To bring in a campaign, go to “Your tables”."
        )
    return document


def is_of_the_same_campaign(export: bytes, file: Path) -> bool:
    """A campaign can be renamed or copied, and two can share a name, so it is known by its log."""
    with file.open("rb") as opened:
        start = opened.read(200)
        if not _is_ours(start):
            return False
        earlier = start + opened.read()
    try:
        return _is_continued_by(json.loads(earlier), json.loads(export))
    except (ValueError, LookupError, TypeError, RecursionError):
        # Cut short, as by a full disk. Its heading is all that there is to go by.
        return earlier.startswith(export.partition(b'"checksum": ')[0])


def _is_continued_by(earlier: Document, export: Document) -> bool:
    if earlier["kind"] != export["kind"]:
        return False
    if LOG not in earlier["tables"]:  # Nothing had happened yet.
        return bool(earlier["name"] == export["name"])
    then, now = (
        [entry["at"] for entry in file["tables"].get(LOG, ())] for file in (earlier, export)
    )
    return now[: len(then)] == then


def _is_ours(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data[:200].replace(b"\0", b"")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _parse(data: bytes) -> object:
    if not data.strip():
        raise Refusal("This file is empty. Export it again.")
    try:
        return json.loads(data)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValueError as error:
        if not _is_ours(data):
            raise Refusal(NOT_OURS) from None
        if _cut_short(error):
            raise Refusal("This file is cut short. Download or copy it again.") from None
        if isinstance(error, UnicodeError):
            raise Refusal("This file has been saved in an encoding other than UTF-8.") from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"This file has been edited or damaged: it isn't JSON{where}.") from None


def _cut_short(error: ValueError) -> bool:
    if isinstance(error, json.JSONDecodeError):
        rest = error.doc[error.pos :].strip()
        return error.msg.startswith("Unterminated") or (len(rest) < 6 and "}" not in rest)
    return isinstance(error, UnicodeDecodeError) and error.end == len(error.object)


def _check_depth(document: Document) -> None:
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        below = []
        for each in level:
            parts = each.values() if isinstance(each, dict) else each
            below += [part for part in parts if isinstance(part, dict | list)]
        level = below
    if level:
        raise Refusal(TOO_DEEP)
