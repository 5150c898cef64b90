"""Reading what a GM sent, inside its folder. Nothing here knows Django.

Run as a program, this is the low-priority process. Its argument is the folder.
"""

import json
import os
import sys
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from adventures.importing.reshaping import words
from adventures.reading import read_adventure
from adventures.reading.found import FoundAdventure, FoundRoom
from adventures.reading.limits import LONGEST_TITLE
from adventures.reading.sections import INTRODUCTION
from campaigns.system import private_files, text_files
from rules.refusal import Refusal

# The files of a folder. Reading ends with either of the last two.
SOURCE, ABOUT, PROGRESS = "source", "about.json", "progress"
FOUND, PROBLEM = "found.json", "problem"
# The stages of reading.
PAGES, ROOMS = "pages", "rooms"

NOT_TEXT = (
    "“{}” isn't text, Markdown or a PDF. Save it as one of those, or copy its text and paste that."
)


@dataclass(frozen=True)
class ModuleSource:
    # Empty for a paste.
    file_name: str = ""
    is_pdf: bool = False
    pages: str = ""
    # The adventure that it is to be added to, or None for a new one.
    adventure_id: int | None = None


def source_in(folder: Path) -> ModuleSource:
    return ModuleSource(**json.loads((folder / ABOUT).read_bytes()))


def read(folder: Path) -> None:
    try:
        found = _read(folder, source_in(folder))
    except Refusal as refusal:
        private_files.write(folder / PROBLEM, str(refusal).encode())
    else:
        private_files.write(folder / FOUND, json.dumps(_as_stored(found)).encode())
        (folder / SOURCE).unlink()


def _read(folder: Path, source: ModuleSource) -> FoundAdventure:
    file = _text_of(folder, source)
    if not file.text.strip():
        raise Refusal(f"There is no text in “{source.file_name}”.")
    found = read_adventure(file.text, partial(_report, folder, ROOMS))
    if source.adventure_id:
        found = _as_an_addition(found)
    # An Obsidian note's title is its file's name.
    title = found.title or Path(source.file_name).stem[:LONGEST_TITLE]
    remarks = (file.warning, *found.remarks) if file.warning else found.remarks
    return replace(found, title=title, remarks=remarks)


def _as_an_addition(found: FoundAdventure) -> FoundAdventure:
    """The adventure has a title, so this one heads a section. Tables alone need no section."""
    rooms = list(found.rooms)
    if rooms and rooms[0].title == INTRODUCTION:
        stand_in = found.tables[0].title if found.tables and len(rooms) == 1 else INTRODUCTION
        rooms[0] = replace(rooms[0], title=found.title or stand_in)
    elif found.title:
        rooms.insert(0, FoundRoom("", found.title, "", is_room=False))
    # "1d6" may have been printed as "d6".
    in_tables = words(" ".join(f"{t.title} {t.dice} {t.dice.lstrip('1')}" for t in found.tables))
    kept = (
        room for room in rooms if room.is_room or words(f"{room.title} {room.text}") - in_tables
    )
    return replace(found, rooms=tuple(kept))


def _text_of(folder: Path, source: ModuleSource) -> text_files.TextFile:
    data = (folder / SOURCE).read_bytes()
    if source.is_pdf:
        from adventures.reading.pdf import text_of_pdf  # The server itself never loads PDFium.

        text = text_of_pdf(data, source.pages or None, partial(_report, folder, PAGES))
        return text_files.TextFile(text.replace("\0", ""))
    if not source.file_name:
        return text_files.TextFile(data.decode())
    try:
        return text_files.decode(data)
    except text_files.NotText:
        raise Refusal(NOT_TEXT.format(source.file_name)) from None


def _report(folder: Path, stage: str, done: int, total: int) -> None:
    with suppress(OSError):  # Windows, while the server is reading it.
        (folder / PROGRESS).write_text(f"{stage} {done} {total}")


def _as_stored(found: FoundAdventure) -> dict[str, Any]:
    return {
        "title": found.title,
        "rooms": {number: asdict(room) for number, room in enumerate(found.rooms, start=1)},
        "tables": [[table.title, table.dice, table.stored_rows] for table in found.tables],
        "remarks": found.remarks,
    }


def _end_with_the_server() -> None:
    """It holds the other end of standard input, and writes nothing."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(FileNotFoundError):  # The GM has thrown it away.
        read(Path(sys.argv[1]))
