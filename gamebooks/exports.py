"""How a playthrough is exported, with the book that it is in."""

import base64
from typing import Any

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import SharedModel, declare
from campaigns.models import Campaign
from gamebooks import twine, upgrades
from gamebooks.display import saga
from gamebooks.library import shelf
from gamebooks.models import Edition, Playthrough
from rules.refusal import Refusal
from sheets.models import Barbarian

EDITION = s.record(
    {
        "title": s.text,
        "story": s.maybe(s.between(0, 10**6)),
        "reader": s.between(1, twine.READER),
        "source": s.text,
    }
)
PLACE = {
    "passage": s.text,
    "marks": s.texts,
    "visited": s.texts,
    "beaten": s.texts,
    "taken": s.list_of(s.row_of(s.text, s.number)),
    "won": s.maybe(s.flag),
}


def _write(edition: Edition) -> dict[str, Any]:
    source = base64.b64encode(edition.source).decode()
    return {
        "title": edition.title,
        "story": edition.story,
        "reader": edition.reader,
        "source": source,
    }


def _find_or_make(row: dict[str, Any], ids: s.Ids) -> Edition:
    """The book is read as an upload is, and is known by its text alone."""
    row = EDITION({"reader": 1} | row, ids)
    try:
        source = base64.b64decode(row["source"], validate=True)
        # A barbarian who moves holds the write lock, and a long book takes seconds to read.
        same = Edition.objects.filter(source=source, story=row["story"], reader=row["reader"])
        if known := same.defer("source").first():
            return known
        story = shelf.read(source.decode(), row["story"], row["reader"])
    except (Refusal, ValueError) as error:
        raise s.Misshapen(f"isn't a gamebook ({error})") from None
    return shelf.edition_of(story)


def sagas(campaign: Campaign) -> None:
    for barbarian in Barbarian.everything.filter(campaign=campaign):
        saga.chapters(barbarian)


# A book's text gives away its every ending, so it doesn't leave a GM's table with a player.
declare(Playthrough, shapes={"place": s.record(PLACE)}, private=("shelf_key",), gm_only=True)
catalogue.shared_models[Edition] = SharedModel(_write, _find_or_make)
catalogue.dry_run_checks.append(sagas)
catalogue.upgrades[2].append(upgrades.convert_export)
