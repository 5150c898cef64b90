"""Every row of a file is checked before any is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.exports import catalogue
from campaigns.exports.catalogue import exported_models, label
from campaigns.exports.field_shapes import shape_of
from campaigns.exports.files import VERSION, Document
from campaigns.exports.progress import Progress
from campaigns.exports.shapes import Ids, Misshapen, Tables
from rules.refusal import Refusal


def damaged(fault: str) -> Refusal:
    return Refusal(f"This file has been edited or damaged: {fault}. Nothing was imported.")


@contextmanager
def naming_faults(place: str) -> Iterator[None]:
    try:
        yield
    except Misshapen as fault:
        raise damaged(f"{place} {fault}") from None


def tables(document: Document, allowed: dict[str, dict[str, Any]], progress: Progress) -> Tables:
    """The file's rows, given the tables and columns that it may have.

    A column that an older file lacks is left out, and so takes its default.
    """
    found = _index(document.get("tables"), {*allowed, *map(label, catalogue.shared_models)})
    for version in range(document["version"] + 1, VERSION + 1):
        for upgrade in catalogue.upgrades[version]:
            upgrade(found)
    ids = Ids(found, {name: {pk: pk for pk in rows} for name, rows in found.items()})
    # Each row is a step now, another in the dry run, and a third when it is renumbered.
    progress.steps = 3 * sum(map(len, found.values()))
    for name, fields in allowed.items():
        model = exported_models()[name]
        needed = {column for column, field in fields.items() if _has_no_default(field)}
        for pk, ids.row in progress.counting(found.setdefault(name, {}).items()):
            if strange := ids.row.keys() - fields.keys():
                raise _unknown(f"{name}.{min(strange)}")
            if lacking := needed - ids.row.keys():
                raise damaged(f"{name} {pk} has no “{min(lacking)}”")
            for column, value in ids.row.items():
                try:
                    shape_of(model, column)(value, ids)
                except Misshapen as fault:
                    raise damaged(f"“{column}” of {name} {pk} {fault}") from None
    return found


def _index(listed: Any, known: set[str]) -> Tables:
    if not isinstance(listed, dict):
        raise damaged("it has no tables")
    found: Tables = {}
    for name, rows in listed.items():
        if name not in known:
            raise _unknown(name)
        if not isinstance(rows, list) or not all(
            isinstance(row, dict) and type(row.get("id")) is int and row["id"] > 0 for row in rows
        ):
            raise damaged(f"{name} should be a list of rows, each with an id")
        found[name] = {
            row["id"]: {column: value for column, value in row.items() if column != "id"}
            for row in sorted(rows, key=lambda row: row["id"])
        }
        if len(found[name]) < len(rows):
            raise damaged(f"two rows of {name} have the same id")
    return found


def _has_no_default(field: Any) -> bool:
    return not (field.has_default() or field.null or field.blank)


def _unknown(what: str) -> Refusal:
    return Refusal(
        f"This file holds “{what[:80]}”, which this Wardrum can't import. It comes from a newer "
        "Wardrum, or has been edited."
    )
