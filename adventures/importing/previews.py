"""A module that waits for its GM to look it over. Each GM has one at a time in a campaign.

It is a folder and not rows, so that any worker finds it and none needs the write lock. It lies
among the uploaded campaigns, which are private and are cleared away a day after their last change.
"""

import hashlib
import json
import secrets
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO

from django.conf import settings

from adventures.importing import sources
from adventures.importing.sources import Source
from adventures.reading.found import FoundAdventure, FoundRoom
from campaigns.act import Stale
from campaigns.models import Member
from campaigns.system import private_files
from rules import random_tables
from rules.refusal import Refusal

GONE = "That preview is gone: it was added, thrown away or replaced, or it waited over a day."
KEYS_KEPT = 20


@dataclass
class Contents:
    title: str
    # In order. A room keeps its number whatever is done to others, and none is used twice.
    rooms: dict[int, FoundRoom]
    tables: tuple[random_tables.Table, ...]
    remarks: tuple[str, ...]
    last_number: int
    # Those of the latest changes, so that a tap which is sent again does nothing.
    retry_keys: list[str] = field(default_factory=list)

    def room(self, number: int) -> FoundRoom:
        if number not in self.rooms:
            raise Stale("That room has been joined to another. Reload the page to see it.")
        return self.rooms[number]

    def number_before(self, number: int) -> int:
        numbers = list(self.rooms)
        if numbers[0] == number:
            raise Refusal("There is nothing before it.")
        return numbers[numbers.index(number) - 1]

    def insert_after(self, number: int, room: FoundRoom) -> None:
        self.last_number += 1
        rooms = list(self.rooms.items())
        rooms.insert(list(self.rooms).index(number) + 1, (self.last_number, room))
        self.rooms = dict(rooms)

    def as_found(self) -> FoundAdventure:
        return FoundAdventure(self.title, tuple(self.rooms.values()), self.tables, self.remarks)


@dataclass(frozen=True)
class Preview:
    folder: Path
    source: Source

    @property
    def token(self) -> str:
        """So that a tap meant for one preview is never taken for the next."""
        return self.folder.name.rpartition("-")[2]

    @property
    def is_read(self) -> bool:
        return (self.folder / sources.FOUND).exists()

    def pasted_text(self) -> str:
        """It is kept until it has been read."""
        file = self.folder / sources.SOURCE
        return "" if self.source.file_name or not file.exists() else file.read_bytes().decode()

    def load(self) -> Contents:
        try:
            stored = json.loads((self.folder / sources.FOUND).read_bytes())
        except FileNotFoundError:
            raise Stale(GONE) from None
        rooms = {int(number): FoundRoom(**room) for number, room in stored["rooms"].items()}
        return Contents(
            title=stored["title"],
            rooms=rooms,
            tables=tuple(random_tables.from_stored(*table) for table in stored["tables"]),
            remarks=tuple(stored["remarks"]),
            last_number=stored.get("last_number", len(rooms)),
            retry_keys=stored.get("retry_keys", []),
        )

    def save(self, contents: Contents) -> None:
        stored = vars(contents) | {
            "rooms": {number: vars(room) for number, room in contents.rooms.items()},
            "tables": [[table.title, table.dice, table.stored_rows] for table in contents.tables],
            "retry_keys": contents.retry_keys[-KEYS_KEPT:],
        }
        try:
            private_files.write(self.folder / sources.FOUND, json.dumps(stored).encode())
        except FileNotFoundError:
            raise Stale(GONE) from None

    def discard(self) -> None:
        # First, so that what is left can't be taken for a preview.
        (self.folder / sources.ABOUT).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)


def every_folder() -> list[Path]:
    return list(_root().glob("module-*"))


def _root() -> Path:
    return Path(settings.DATA, "imports")


def _prefix(me: Member) -> str:
    # With the date, since an id can be given out again after a backup is restored.
    owner = f"{me.campaign_id} {me.user_id} {me.user.date_joined}"
    return f"module-{hashlib.sha256(owner.encode()).hexdigest()[:24]}-"


def create(me: Member, source: Source, data: IO[bytes]) -> Preview:
    _root().mkdir(mode=0o700, exist_ok=True)
    folder = _root() / f"{_prefix(me)}{secrets.token_hex(8)}"
    folder.mkdir(mode=0o700)
    try:
        with (folder / sources.SOURCE).open("wb") as file:
            shutil.copyfileobj(data, file)
        private_files.write(folder / sources.ABOUT, json.dumps(asdict(source)).encode())
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return Preview(folder, source)


def all_of(me: Member) -> list[Preview]:
    """The newest first. There are two only while a new one may yet be refused."""
    found = []
    for folder in _root().glob(f"{_prefix(me)}*"):
        try:
            made = (folder / sources.ABOUT).stat().st_mtime_ns
            found.append((made, Preview(folder, sources.source_in(folder))))
        except FileNotFoundError:
            continue
    return [preview for _, preview in sorted(found, key=lambda pair: -pair[0])]


def latest(me: Member) -> Preview | None:
    return next(iter(all_of(me)), None)


def find(me: Member, token: str) -> Preview:
    preview = next((each for each in all_of(me) if each.token == token), None)
    if preview is None:
        raise Stale(GONE)
    return preview
