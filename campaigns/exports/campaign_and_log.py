"""How the campaign, its seats and its log are exported."""

from datetime import UTC, datetime
from typing import Any

from campaigns import upgrades
from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import columns, declare, exported_models
from campaigns.exports.field_shapes import shape_of
from campaigns.exports.shapes import Ids, Misshapen, Missing
from campaigns.models import Campaign, Entry, Reclaim
from rules.exploring import PLACES
from rules.time import DAY


def ref(value: Any, ids: Ids) -> str:
    """Such as "sheets.creature:7". It is empty for a row that was left behind."""
    label, _, pk = s.text(value, ids).partition(":")
    try:
        if (
            label not in exported_models()
            or exported_models()[label] is Entry
            or not pk[:18].isdecimal()
        ):
            raise Missing(f"names “{value[:40]}”, which isn't a row of a campaign")
        return f"{label}:{ids(label, int(pk[:18]))}"
    except Missing:
        if ids.leaving:
            return ""
        raise


def span(value: Any, ids: Ids) -> list[str]:
    parts = s.texts(value, ids)
    s.expect(len(parts) in (2, 3), "made of a style, a text and perhaps a row")
    return [*parts[:2], *(named and ref(named, ids) for named in parts[2:])]


line = s.list_of(span)
lines = s.list_of(line)


def used(value: Any, ids: Ids) -> list[str]:
    return sorted(filter(None, s.list_of(ref)(value, ids)))


def changes(value: Any, ids: Ids) -> dict[str, Any]:
    """Undo writes these values into rows, so they are held to the same checks as the rows."""
    s.expect(isinstance(value, dict), "an object")
    return {new: _change(old, each, ids) for old, each in value.items() if (new := ref(old, ids))}


def _change(row: str, change: Any, ids: Ids) -> dict[str, Any]:
    model = exported_models()[row.partition(":")[0]]
    known = columns(model)

    def side(values: Any, ids: Ids) -> dict[str, Any]:
        s.expect(isinstance(values, dict), "an object")
        if not ids.leaving and (strange := values.keys() - known.keys()):
            raise Misshapen(f"sets “{min(strange)[:40]}”, which an import can't set")
        return {n: shape_of(model, n)(v, ids) for n, v in values.items() if n in known}

    found = s.record({"added": s.flag, "before": side, "after": side}, partial=True)(change, ids)
    s.expect(found.keys() >= {"before", "after"}, "a before and an after")
    s.expect(found["before"].keys() == found["after"].keys(), "the same fields before and after")
    return dict(found)


def instant(value: Any, ids: Ids) -> str:
    try:
        at = value if ids.leaving else datetime.fromisoformat(s.text(value, ids))
    except ValueError:
        at = None
    s.expect(at and at.tzinfo and 1970 < at.year < 9999, "a date and time, with its zone")
    return str(at.astimezone(UTC).isoformat())  # type: ignore[union-attr]


declare(Reclaim, left_behind=True)
declare(
    Campaign,
    private=("archived",),
    shapes={
        "gm_revision": s.revision,
        "player_revision": s.revision,
        "step": s.step,
        "moon_cycle": s.between(1, 9999),
        "unfinished": s.record(
            {"rounds": s.between(0, DAY), "rest": s.one_of(("", "night", "day"))}
        ),
        "watches": s.map_of(s.one_of(PLACES), s.row_of(s.between(1, 10**6), s.between(0, 6))),
    },
)
declare(
    Entry,
    private=("key",),
    with_character=False,
    shapes={
        "at": instant,
        "targets": s.list_of(s.id_of("campaigns.entry")),
        "lines": s.list_of(line, least=1),
        "player_lines": lines,
        "dice": s.list_of(
            s.record({"label": s.text, "sides": s.number, "faces": s.numbers, "typed": s.flag})
        ),
        "changes": changes,
        "used": used,
    },
)
catalogue.upgrades[3] += [upgrades.leave_load_uncounted, upgrades.leave_slots_unfilled]
