"""The log, read as the story of one barbarian: what was undone never happened."""

from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from campaigns.log import lines
from campaigns.log.history import undone_since
from campaigns.log.lines import Line
from campaigns.models import Entry
from gamebooks import twine
from gamebooks.actions.playthroughs import SCENE, WAY, playthroughs, span_of
from gamebooks.library import shelf
from sheets.models import Barbarian


@dataclass
class SagaChapter:
    """A passage, what was done there, and the way out. Free play has only `deeds`."""

    heading: str = ""
    source: str = ""
    deeds: list[Line] = field(default_factory=list)
    way: str = ""

    @property
    def prose(self) -> SafeString:
        return SafeString(twine.render(self.source))

    @property
    def told(self) -> list[SafeString]:
        return [lines.html(line) for line in self.deeds]


def chapters(barbarian: Barbarian, last: int | None = None) -> tuple[list[SagaChapter], bool]:
    """The saga, or its `last` entries, and whether that is all of it."""
    entries = Entry.objects.filter(
        campaign=barbarian.campaign_id, changes__has_key=barbarian.ref, quiet=False
    )
    entries = entries.filter(targets__isnull=True)  # Not the undoing and redoing.
    found = list(entries.order_by("-pk").values_list("pk", "player_lines")[:last])
    undone = undone_since(barbarian.campaign_id, found[-1][0]) if found else set()
    digests = {p.ref: p.edition.digest for p in playthroughs().filter(barbarian=barbarian)}
    saga = [SagaChapter()]
    for line in (line for pk, told in reversed(found) if pk not in undone for line in told or ()):
        if scene := span_of(line, SCENE):
            _, name, ref = scene
            way = span_of(line, WAY)
            saga[-1].way = way[1] if way else ""
            saga.append(SagaChapter(name, _prose(digests.get(ref), name)))
        else:
            saga[-1].deeds.append(line)
    return saga, len(found) != last


def _prose(digest: str | None, name: str) -> str:
    passage = shelf.parsed(digest).book.passages.get(name) if digest else None
    return passage.prose if passage else ""
