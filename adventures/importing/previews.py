"""A module that waits for its GM to look it over. Each GM has one at a time in a campaign.

It is made of temporary values, so that any server finds it and none needs the write lock. It is
kept for a day after its last change.
"""

import hashlib
import json
import secrets
import time
from dataclasses import asdict, dataclass, field

from adventures.importing.sources import ModuleSource
from adventures.reading.found import FoundAdventure, FoundRoom
from campaigns.act import Stale
from campaigns.models import Member
from campaigns.system import reporting, temporary
from rules import random_tables
from rules.refusal import Refusal

GONE = "That preview is gone: it was added, thrown away or replaced, or it waited over a day."
KEYS_KEPT = 20
# The parts of a preview. It has a progress while it is being read, and then one of the last two.
ABOUT, PASTED, PROGRESS, FOUND, PROBLEM = "about", "pasted", "progress", "found", "problem"
ALL = "module/"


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
    owner: str
    # So that a tap meant for one preview is never taken for the next.
    token: str
    source: ModuleSource
    made: float

    def key(self, part: str = "") -> str:
        return f"{self.owner}{self.token}/{part}"

    def parts(self) -> set[str]:
        return {key.removeprefix(self.key()) for key in temporary.keys(self.key())}

    @property
    def is_read(self) -> bool:
        return FOUND in self.parts()

    def pasted_text(self) -> str:
        """It is kept until it has been read."""
        return (temporary.get(self.key(PASTED)) or b"").decode()

    def end_reading(self, part: str, outcome: bytes) -> None:
        temporary.put(self.key(part), outcome, temporary.DAY)
        temporary.delete(self.key(PROGRESS))
        if part == FOUND:
            temporary.delete(self.key(PASTED))

    def load(self) -> Contents:
        found = temporary.get(self.key(FOUND))
        if found is None:
            raise Stale(GONE)
        stored = json.loads(found)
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
        if not temporary.replace(self.key(FOUND), json.dumps(stored).encode(), temporary.DAY):
            raise Stale(GONE)
        temporary.replace(self.key(ABOUT), self.about(), temporary.DAY)

    def about(self) -> bytes:
        return json.dumps({"source": asdict(self.source), "made": self.made}).encode()

    def discard(self) -> None:
        temporary.delete(self.key())


def _owner(me: Member) -> str:
    # With the date, since an id can be given out again after a backup is restored.
    owner = f"{me.campaign_id} {me.user_id} {me.user.date_joined}"
    return f"{ALL}{hashlib.sha256(owner.encode()).hexdigest()[:24]}/"


def create(me: Member, source: ModuleSource, pasted: bytes) -> Preview:
    preview = Preview(_owner(me), secrets.token_hex(8), source, time.time())
    temporary.put(preview.key(PASTED), pasted, temporary.DAY)
    temporary.put(preview.key(PROGRESS), b"", reporting.SILENCE)
    # Last, so that half of one is never taken for a preview.
    temporary.put(preview.key(ABOUT), preview.about(), temporary.DAY)
    return preview


def being_read_for_others(me: Member) -> int:
    others = (key for key in temporary.keys(ALL) if not key.startswith(_owner(me)))
    return sum(key.endswith(PROGRESS) for key in others)


def all_of(me: Member) -> list[Preview]:
    """The newest first. There are two only while a new one may yet be refused."""
    owner, found = _owner(me), []
    for key in temporary.keys(owner):
        token, part = key.removeprefix(owner).split("/")
        if part == ABOUT and (stored := temporary.get(key)):
            about = json.loads(stored)
            found.append(Preview(owner, token, ModuleSource(**about["source"]), about["made"]))
    return sorted(found, key=lambda preview: preview.made, reverse=True)


def latest(me: Member) -> Preview | None:
    return next(iter(all_of(me)), None)


def find(me: Member, token: str) -> Preview:
    preview = next((each for each in all_of(me) if each.token == token), None)
    if preview is None:
        raise Stale(GONE)
    return preview
