"""The full log, undo and redo."""

from django.http import QueryDict

from campaigns import undo as undoing
from campaigns.act import Act
from campaigns.log import full_log, nights
from campaigns.log.history import History
from campaigns.log.search import LONGEST_QUERY
from campaigns.models import Member
from campaigns.web import Page, page, tap


@page()
def log(me: Member, query: QueryDict) -> Page:
    sought, before = query.get("q", "")[:LONGEST_QUERY].strip(), query.get("before", "")
    paged = before.isdecimal() and len(before) < 18
    all_nights = nights.of(me)
    start = int(before) if paged else nights.END_OF_THE_LOG
    context = {
        "page": full_log.page_of(History(me), all_nights, start, sought),
        "nights": all_nights[::-1],
        "paged": paged,
        "sought": sought,
        "longest_query": LONGEST_QUERY,
    }
    return Page("campaigns/log.html", context)


@tap()
def undo(act: Act, data: QueryDict, entry_id: int) -> None:
    undoing.undo(act, entry_id, and_later="and_later" in data, seen=data.get("seen", ""))


@tap()
def redo(act: Act, data: QueryDict, entry_id: int) -> None:
    undoing.redo(act, entry_id)
