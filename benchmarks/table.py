"""A table in the sample fight, and the taps that are timed at it."""

import json
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.tab import Tab
from benchmarks.timing import Job
from tests.server import Server
from tests.visitor import Visitor

ROOT = Path(__file__).parents[1]
BROWSER = {"Accept-Encoding": "gzip"}
SEEN = r'name="seen"\s+value="(.+?)"'


@contextmanager
def serving(*options: str, database: str = "", root: Path = ROOT) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), *options, database=database, PYTHONPATH=str(root)) as server,
    ):
        yield server


def lay(server: Server, count: int = 1, log: int = 0) -> list["Table"]:
    script = f"from benchmarks import scenes; scenes.tables({count}, {log})"
    laid = json.loads(server.do("shell", "--no-imports", "--command", script))
    return [Table(server.url, **table) for table in laid]


class Table:
    def __init__(self, url: str, path: str, sessions: list[str]) -> None:
        self.path = path
        self.gm, *self.players = people = [Visitor(url, **BROWSER) for _ in sessions]
        for person, session in zip(people, sessions, strict=True):
            person.table = path
            person.cookies = {"wardrum_session": session, "wardrum_csrf": secrets.token_hex(16)}
        self.player = self.players[0]
        self.tracker = Tab(self.gm, f"{path}fight/")
        self.sheet = Tab(self.player, f"{path}sheets/mine/")

    def pick(self, name: str) -> str:
        return self.tracker.find(rf'value="(\d+)"[^>]*aria-label="{name}')

    def hurt(self, tab: Tab, name: str) -> Job:
        creature = self.pick(name)
        return lambda: tab.tap(f"{self.path}hp/", who=creature, amount=1)

    def press(self, button: str, **data: object) -> None:
        seen = self.tracker.find(SEEN)
        self.tracker.tap(f"{self.tracker.path}{button}/", seen=seen, **data)

    def roll_one(self) -> None:
        # The field's name is read too, so that earlier commits can be timed.
        field, key = self.tracker.find(r'/do/"\s+name="(\w+)"\s+value="(.+?)"')
        self.press("do", **{field: key})

    def undo(self) -> None:
        self.tracker.tap(self.tracker.find(r'"(/c/\d+/[^"]*undo/[^"]*)"'))

    def in_a_melee(self) -> dict[str, Job]:
        return {
            "Tracker: roll an attack": self.roll_one,
            "Tracker: undo it": self.undo,
            "Tracker: roll a whole melee": lambda: self.press("resolve"),
            "Tracker: undo all that": self.undo,
        }

    def everyday(self) -> dict[str, Job]:
        """Each page is asked for after a write, as it is in play."""
        return {
            "Open a sheet": lambda: self.sheet.visit(self.sheet.path),
            "HP tap on a sheet": self.hurt(self.sheet, "Ysolde"),
            "Tracker: damage": self.hurt(self.tracker, "Grukk"),
            "Tracker: next phase": lambda: self.press("next"),
        }
