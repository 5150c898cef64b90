"""Finding a room by its key, and searching an adventure's words. The database does the looking."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Case, Q, When

from adventures import access
from adventures.live_text.references import KEY_AND_TITLE
from adventures.models import Adventure, RandomTable, Room
from rules.slips import Vocabulary

LONGEST_SEARCH = 100
MOST_WORDS = 8
MOST_FOUND = 50
AROUND = 70


@dataclass(frozen=True)
class SearchHit:
    url: str
    title: str
    # Some of its text, in three parts. The middle one is what was looked for.
    excerpt: tuple[str, str, str]


def tidy(typed: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in typed[:LONGEST_SEARCH]).split())


def room_called(adventure: Adventure, words: str, near: Room | None) -> Room | None:
    """By "12a", "room 12a" or "#12a"."""
    keyed = KEY_AND_TITLE.fullmatch(words.rstrip("."))
    key = keyed[1] if keyed and not keyed[2] else words
    rooms = access.rooms_of(adventure).filter(key__iexact=key).only("position", "campaign")
    return next(iter(access.nearest_first(rooms, near)), None) if key else None


def search(adventure: Adventure, words: str) -> dict[str, Any]:
    """A slip is supposed only when nothing has the words as they were typed."""
    found = _as_typed(adventure, words)
    if found["hits"] or not words:
        return found
    meant = _vocabulary(adventure).corrected(words)
    if meant != words and (instead := _as_typed(adventure, meant))["hits"]:
        return instead | {"meant": meant}
    return found


def _vocabulary(adventure: Adventure) -> Vocabulary:
    rooms = access.rooms_of(adventure).values_list("title", "text")
    texts = [text for title_and_text in rooms for text in title_and_text]
    for table in RandomTable.objects.filter(adventure=adventure.pk):
        texts += [table.title, *(row.text for row in table.table.rows)]
    return Vocabulary(texts)


def _as_typed(adventure: Adventure, words: str) -> dict[str, Any]:
    """Rooms with every word, those with them in their titles first, and then tables."""
    each = words.split()[:MOST_WORDS]
    if not each:
        return {"hits": [], "has_more": False}
    in_title = Q(*(_has("title", word) for word in each))
    anywhere = Q(*(_has("title", word) | _has("text", word) for word in each))
    rooms = access.rooms_of(adventure).filter(anywhere)
    rooms = rooms.order_by(Case(When(in_title, then=0), default=1), "position", "pk")
    tables = RandomTable.objects.filter(adventure=adventure.pk).order_by("pk")
    tables = tables.filter(*(_has("title", word) | _has("rows", word) for word in each))
    hits = [
        SearchHit(room.get_absolute_url(), str(room), _excerpt(room.text, each))
        for room in rooms[: MOST_FOUND + 1]
    ]
    for table in tables[: MOST_FOUND + 1 - len(hits)]:
        rows = " · ".join(row.text for row in table.table.rows)
        hits.append(
            SearchHit(table.get_absolute_url(), f"{table} ({table.dice})", _excerpt(rows, each))
        )
    return {"hits": hits[:MOST_FOUND], "has_more": len(hits) > MOST_FOUND}


def _has(field: str, word: str) -> Q:
    """SQLite ignores the case of ASCII letters only, and modules print ’ where people type '."""
    cases = {word} if word.isascii() else {word, word.lower(), word.title(), word.upper()}
    spellings = sorted(cases | {each.replace("'", "’") for each in cases})
    return reduce(or_, (Q(**{f"{field}__icontains": each}) for each in spellings))


def _excerpt(text: str, words: list[str]) -> tuple[str, str, str]:
    text = " ".join(re.sub(r"(?m)^[>#]+|\*\*|\[\[|]]", "", text).split())
    found = re.search("|".join(map(re.escape, words)), text, re.I)
    start, end = found.span() if found else (0, 0)
    before, after = text[:start], text[end:]
    if len(before) > AROUND:
        before = "…" + before[-AROUND:].partition(" ")[2]
    if len(after) > AROUND:
        after = after[:AROUND].rpartition(" ")[0] + "…"
    return before, text[start:end], after
