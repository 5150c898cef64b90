"""The full log, undo and redo."""

from django.http import QueryDict

from campaigns import undo as undoing
from campaigns.act import Act
from campaigns.log.history import UNDOABLE, History, undone_since
from campaigns.models import Entry, Member
from campaigns.web import Page, page, tap
from rules.time import time_of_day

PAGE = 60


@page()
def log(me: Member, query: QueryDict) -> Page:
    history = History(me)
    entries = Entry.objects.filter(campaign=me.campaign_id).defer("changes", "used")
    if not me.is_gm:
        entries = entries.filter(player_lines__0__isnull=False)
    before = query.get("before", "")
    if paged := before.isdecimal() and len(before) < 18:
        entries = entries.filter(pk__lt=before)
    found = list(entries.order_by("-pk")[: PAGE + 1])
    shown = found[:PAGE]
    undone = undone_since(me.campaign_id, shown[-1].pk) if shown else set()
    in_reach = {note.id for note in history.notes} if me.is_gm else set()
    rows = [
        {
            "id": entry.pk,
            "lines": history.tell_entry(entry).lines,
            "undone": entry.pk in undone,
            "by": entry.by,
            "when": _when(entry),
            "secret": not entry.player_lines,
            # A throw's label can name a hidden creature, so only the GM is told of them.
            "typed": me.is_gm and any(throw["typed"] for throw in entry.dice),
            "may_undo": entry.pk in in_reach and entry.kind in UNDOABLE and entry.pk not in undone,
        }
        for entry in shown
    ]
    older = shown[-1].pk if len(found) > PAGE else None
    return Page("campaigns/log.html", {"rows": rows, "older": older, "paged": paged})


def _when(entry: Entry) -> str:
    in_fight = ", ".join(filter(None, [f"Round {entry.round}", entry.phase]))
    return in_fight if entry.round else time_of_day(entry.clock)


@tap()
def undo(act: Act, data: QueryDict, entry_id: int) -> None:
    undoing.undo(act, entry_id, and_later="and_later" in data, seen=data.get("seen", ""))


@tap()
def redo(act: Act, data: QueryDict, entry_id: int) -> None:
    undoing.redo(act, entry_id)
