"""From rows to a file. Each table is numbered afresh from 1, in the order its rows were made."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Q

from campaigns.exports import catalogue, files
from campaigns.exports.catalogue import columns, exported_models, label, options_of
from campaigns.exports.field_shapes import shape_of
from campaigns.exports.shapes import Ids, Tables
from campaigns.models import Campaign


def campaign_file(campaign: Campaign) -> bytes:
    source: Tables = {}
    with _read_only_transaction():
        for name, model in exported_models().items():
            here = Q(pk=campaign.pk) if model is Campaign else Q(campaign=campaign)
            rows = model._base_manager.filter(here).order_by("pk").values("id", *columns(model))
            source[name] = {row.pop("id"): row for row in rows}
        shared = _shared_rows(source)
    heading = {"kind": "campaign", "name": source[label(Campaign)][campaign.pk]["name"]}
    return files.write(heading | {"tables": _tables(source, shared)})


def character_file(character: Any, *, secrets: bool) -> bytes:
    """Without `secrets`, it holds only what the character's player may see."""
    with _read_only_transaction():
        clock = Campaign.everything.get(pk=character.campaign_id).clock
        source = _character_rows(character, secrets=secrets) | _content_rows(character)
        shared = _shared_rows(source)
    heading = {"kind": "character", "name": character.name, "clock": clock}
    return files.write(heading | {"tables": _tables(source, shared)})


def _character_rows(character: Any, *, secrets: bool) -> Tables:
    source: Tables = {}
    for name, fields in catalogue.character_tables(character._meta.model).items():
        model = exported_models()[name]
        theirs = Q(pk=character.pk) if model is type(character) else Q(pk__in=[])
        for column, field in fields.items():
            if field.is_relation:
                theirs |= Q(**{f"{column}__in": source.get(label(field.related_model), ())})
        rows = model._base_manager.filter(theirs).order_by("pk")
        shown = [column for column in fields if secrets or not column.startswith("gm_")]
        source[name] = {
            row.pk: {column: getattr(row, column) for column in shown}
            for row in rows
            if row == character
            or (not row.archived and (secrets or not (row.secret or options_of(model).gm_only)))
        }
    return source


def _content_rows(character: Any) -> Tables:
    root, source = character._meta.model, Tables()
    tables = catalogue.content_tables(root)
    for content in catalogue.campaign_content[root]:
        for row in content.used_by(character):
            name = label(type(row))
            cells = {column: getattr(row, column) for column in tables[name]}
            source.setdefault(name, {})[row.pk] = cells
    return source


@contextmanager
def _read_only_transaction() -> Iterator[None]:
    """Every read sees the database as the first did, and no writer has to wait."""
    if not transaction.get_autocommit():  # An action, such as a move, has the lock already.
        yield
        return
    # Not `atomic`, which on SQLite takes the write lock.
    how = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {how}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _tables(source: Tables, shared: Tables) -> dict[str, list[dict[str, Any]]]:
    numbers = {
        name: {pk: number for number, pk in enumerate(rows, start=1)}
        for name, rows in (shared | source).items()
    }
    ids = Ids(source, numbers, leaving=True)
    tables = {
        name: [{"id": ids(name, pk)} | row for pk, row in rows.items()]
        for name, rows in shared.items()
    }
    for name, rows in source.items():
        model, tables[name] = exported_models()[name], []
        for pk, ids.row in rows.items():
            cells = {column: shape_of(model, column)(v, ids) for column, v in ids.row.items()}
            tables[name].append({"id": ids(name, pk)} | cells)
    return {name: rows for name, rows in tables.items() if rows}


def _shared_rows(source: Tables) -> Tables:
    """What the rows point at outside the campaign."""
    found: Tables = {}
    for model, how in catalogue.shared_models.items():
        wanted = dict.fromkeys(
            row[column]
            for name, rows in source.items()
            for column, field in columns(exported_models()[name]).items()
            if field.related_model is model
            for row in rows.values()
            if row.get(column)
        )
        found[label(model)] = {pk: how.write(model.objects.get(pk=pk)) for pk in wanted}
    return found
