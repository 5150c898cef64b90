"""An edition's chance of victory, worked out once and kept."""

import json
import pickle
import threading
from typing import Any

from campaigns.system import subprocesses
from gamebooks.library import shelf
from gamebooks.models import Edition

# Each solve holds a request's thread, and up to a few hundred MB.
_one_at_a_time = threading.Lock()


def work_out(edition: Edition) -> dict[str, Any] | None:
    """None if another book is being solved just now."""
    if edition.odds is None and _one_at_a_time.acquire(blocking=False):
        try:
            book = pickle.dumps(shelf.parsed(edition.digest).book)
            answer, _ = subprocesses.spawn("rules.gamebook.solver").communicate(book)
        finally:
            _one_at_a_time.release()
        if not answer:
            return {"why": "Working it out took more than this machine has."}
        edition.odds = json.loads(answer)
        # Its author may have replaced or removed it meanwhile, and then there is no row.
        Edition.objects.filter(digest=edition.digest).update(odds=edition.odds)
    return edition.odds  # type: ignore[no-any-return]
