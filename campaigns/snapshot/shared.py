"""The snapshots that a worker's pages share, and how each follows the log."""

import json
import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps

from campaigns.log import recent
from campaigns.log.recent import REACH
from campaigns.models import Campaign, GameRow
from campaigns.snapshot.memo import forget_results
from campaigns.snapshot.rows import Snapshot

MOST_CAMPAIGNS = 100
# Rows and answers, over all campaigns.
MOST_HELD = 100_000
# Then a snapshot starts afresh, and so sheds the fights and rounds that nobody asks for any more.
MOST_REVISIONS = 200


@dataclass
class _Table:
    lock: threading.Lock = field(default_factory=threading.Lock)
    campaign: Campaign | None = None
    first_revision: int = 0
    size: int = 0


# By campaign, the least recently used first.
_tables: OrderedDict[int, _Table] = OrderedDict()
_tables_lock = threading.Lock()


def for_pages(campaign: Campaign) -> Campaign:
    """Given a campaign just read, the read-only one that all pages share at that revision."""
    table = _table(campaign.pk)
    with table.lock:
        held, snapshot = table.campaign, None
        if held and campaign.gm_revision < table.first_revision + MOST_REVISIONS:
            snapshot = _follow_the_log(held.snapshot, campaign.gm_revision - held.gm_revision)
            if snapshot is held.snapshot:
                table.size = snapshot.size()
                return held
        if snapshot is None:
            snapshot = Snapshot(campaign.pk, shared=True)
            snapshot.log = recent.newest(campaign.pk)  # Before any row, so that none is older.
            table.first_revision = campaign.gm_revision
        if held:
            forget_results(held)
        current = campaign.read_only_copy()
        current.kept_snapshot = snapshot
        table.campaign, table.size = current, snapshot.size()
        return current


def held_as_it_is(campaign: Campaign) -> Campaign | None:
    """Given a campaign under its lock, the one that pages share, if that is no different."""
    table = _tables.get(campaign.pk)
    held = table.campaign if table else None
    if held is None or held.gm_revision != campaign.gm_revision:
        return None
    return held if _follow_the_log(held.snapshot, 0) else None


def forget() -> None:
    """For whatever writes play state without a log entry, such as a test that sets a scene."""
    with _tables_lock:
        _tables.clear()


def _table(campaign_id: int) -> _Table:
    with _tables_lock:
        table = _tables.pop(campaign_id, None) or _Table()
        size = table.size + sum(other.size for other in _tables.values())
        while _tables and (len(_tables) >= MOST_CAMPAIGNS or size > MOST_HELD):
            size -= _tables.popitem(last=False)[1].size
        _tables[campaign_id] = table
        return table


def _follow_the_log(snapshot: Snapshot, revisions: int) -> Snapshot | None:
    """None unless the log still has the snapshot's last entry, and then one for each revision.

    That is how a restore or a rollback is noticed.
    """
    if revisions < 0 or not snapshot.log:
        return None if revisions else snapshot
    entries = recent.with_changes(snapshot.campaign_id, snapshot.log[0].id, revisions + 1)
    if len(entries) != revisions + 1 or entries[0][0] != snapshot.log[0]:
        return None
    if not (new := entries[1:]):
        return snapshot
    after = snapshot.after(row for _, changes in new for row in _changed_rows(changes))
    after.log = [*(entry for entry, _ in reversed(new)), *snapshot.log][:REACH]
    return after


def _changed_rows(changes: str) -> Iterator[tuple[type[GameRow], int, dict[str, Any]]]:
    for ref, change in json.loads(changes).items():
        label, pk = ref.split(":")
        if issubclass(model := apps.get_model(label), GameRow):
            yield model, int(pk), change["after"]
