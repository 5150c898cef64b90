"""Looking up what a text refers to, and writing it as HTML."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import urlencode

from django.db.models import Q
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from adventures.access import nearest_first
from adventures.live_text.hazards import Hazard, hazards_in
from adventures.live_text.markdown import Paragraph, read_markdown
from adventures.live_text.references import Reference, mentions_of, references_in
from adventures.live_text.rolls import Roll, rolls_in
from adventures.models import Adventure, RandomTable, Room

# Beyond these, a room's references stay text. A database takes only so long a query.
MOST_LOOKED_UP = 200
# Where something live starts and ends, and the tags that go round it.
Mark = tuple[int, int, str, str]


class LiveText:
    """Some texts of one adventure, whose references are looked up together."""

    def __init__(self, adventure: Adventure, texts: Sequence[str], room: Room | None = None):
        self.campaign_id, self.room = adventure.campaign_id, room
        paragraphs = [p for text in texts for p in read_markdown(text) if isinstance(p, Paragraph)]
        references = [each for paragraph in paragraphs for each in _found(paragraph)[0]]
        self.rooms = _rooms_named(adventure, references, room)
        said = " ".join(" ".join(texts).split() + [each.text for each in paragraphs]).casefold()
        titles = RandomTable.objects.filter(adventure=adventure.pk).values_list("title", "pk")
        named = [(title, pk) for title, pk in titles if title and title.casefold() in said]
        # The longest first, so that "Fen Omens" isn't taken for "Omens".
        self.tables = sorted(named, key=lambda table: (-len(table[0]), table[1]))

    def table_titled(self, title: str) -> int | None:
        return next((pk for own, pk in self.tables if own.casefold() == title.casefold()), None)

    def html(self, text: str) -> SafeString:
        parts = read_markdown(text)
        return SafeString("".join(p if isinstance(p, str) else self._paragraph(p) for p in parts))

    def _paragraph(self, paragraph: Paragraph) -> str:
        taken = bytearray(len(paragraph.text))
        marks = []
        for mark in self._marks(paragraph):
            start, end = mark[:2]
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                marks.append(mark)
        pieces, last = [], 0
        for start, end, opening, closing in sorted(marks):
            pieces += [paragraph.html(last, start), opening, paragraph.html(start, end), closing]
            last = end
        return "".join([*pieces, paragraph.html(last, len(paragraph.text))])

    def _marks(self, paragraph: Paragraph) -> Iterator[Mark]:
        """Where two overlap, the earlier of them here wins."""
        references, hazards, rolls = _found(paragraph)
        for each in references:
            if table_id := not each.key and self.table_titled(each.title):
                yield each.start, each.end, self._table_button(table_id), "</button>"
            elif room := self._room(each):
                url = reverse("room", args=[self.campaign_id, room.pk])
                link = format_html('<a class="live" href="{}" title="{}">', url, room)
                yield each.start, each.end, link, "</a>"
        for hazard in hazards:
            yield hazard.start, hazard.end, self._hazard_button(hazard), "</button>"
        for title, table_id in self.tables:
            for start, end in mentions_of(title, paragraph.text):
                yield start, end, self._table_button(table_id), "</button>"
        for roll in rolls:
            yield roll.start, roll.end, self._roll_button(roll), "</button>"

    def _room(self, reference: Reference) -> Room | None:
        key, title = reference.key.casefold(), reference.title.casefold()
        keyed = [room for room in self.rooms if key and room.key.casefold() == key]
        titled = [r for r in (keyed if key else self.rooms) if r.title.casefold() == title]
        found = next(iter((title and titled) or keyed), None)
        return None if found and self.room and found.pk == self.room.pk else found

    def _table_button(self, table_id: int) -> str:
        return format_html(
            '<button class="live" type="button" title="Roll on this table" hx-post="{}">',
            reverse("roll-on-table", args=[self.campaign_id, table_id]),
        )

    def _roll_button(self, roll: Roll) -> str:
        return format_html(
            '<button class="live" type="button" title="Roll in secret" hx-post="{}" hx-vals="{}">',
            reverse("roll", args=[self.campaign_id]),
            json.dumps({"roll": roll.dice, "secret": "on"}),
        )

    def _hazard_button(self, hazard: Hazard) -> str:
        query = hazard.effects.written | ({"guess": "yes"} if hazard.is_a_guess else {})
        return format_html(
            '<button class="live" type="button" title="Pick who" hx-get="{}?{}" '
            'hx-target="#dialog-slot">',
            reverse("hazard", args=[self.campaign_id]),
            urlencode(query),
        )


@lru_cache(maxsize=4096)
def _found(paragraph: Paragraph) -> tuple[list[Reference], list[Hazard], list[Roll]]:
    return (
        list(references_in(paragraph)),
        list(hazards_in(paragraph.text)),
        list(rolls_in(paragraph.text)),
    )


def _rooms_named(
    adventure: Adventure, references: Sequence[Reference], near: Room | None
) -> list[Room]:
    references = list({(each.key, each.title): each for each in references}.values())
    keys, named = set(), Q()
    for each in references[:MOST_LOOKED_UP]:
        if each.key:
            keys |= {each.key, each.key.lower(), each.key.upper()}
        else:
            named |= Q(title__iexact=each.title)
    if not references:
        return []
    rooms = Room.objects.filter(named | Q(key__in=keys), adventure=adventure.pk)
    return nearest_first(rooms.only("key", "title", "position", "campaign"), near)
