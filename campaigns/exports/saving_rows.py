"""Writing a file's checked rows into the database."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db import DataError, IntegrityError, transaction

from campaigns.act import Act, own_write
from campaigns.exports import bulk_insert, catalogue
from campaigns.exports.catalogue import Model, columns, exported_models, label
from campaigns.exports.checking import damaged, naming_faults
from campaigns.exports.field_shapes import shape_of
from campaigns.exports.progress import Progress
from campaigns.exports.shapes import Ids, Missing, Tables, Values
from campaigns.models import Campaign, Entry, Member, User


def find_or_make_shared(tables: Tables) -> Ids:
    """Find or make what the rows point at outside a campaign. Only that has its ids so far."""
    ids = Ids(tables, {name: {} for name in tables})
    for model, how in catalogue.shared_models.items():
        for pk, row in tables.get(name := label(model), {}).items():
            with naming_faults(f"{name} {pk}"):
                ids.new[name][pk] = how.find_or_make(row, ids).pk
    return ids


@contextmanager
def new_campaign(
    tables: Tables, progress: Progress, sitter: Callable[[int], User]
) -> Iterator[Campaign]:
    """Yields inside the transaction that adds it. Renumbering is over before that begins.

    `sitter` gives the user for a seat's id in the file.
    """
    ids = find_or_make_shared(tables)
    counts = {model: len(tables[name]) for name, model in exported_models().items()}
    for model, reserved in bulk_insert.reserve_ids(counts).items():
        ids.new[label(model)] = dict(zip(tables[label(model)], reserved, strict=True))
    (campaign_id,) = ids.new[label(Campaign)].values()

    def rows(model: Model) -> Iterator[Values]:
        for pk, row in progress.counting(tables[label(model)].items()):
            ids.row = row
            cells = {column: shape_of(model, column)(value, ids) for column, value in row.items()}
            cells |= _not_in_the_file(model, ids(label(model), pk), campaign_id)
            yield cells | {"user_id": sitter(pk).pk} if model is Member else cells

    with closing(bulk_insert.Staging()) as staging, _refusing_broken_constraints():
        for name, model in exported_models().items():
            if tables[name] and model not in (Campaign, Member):
                staging.fill(model, rows(model))
        with transaction.atomic():
            for model in (Campaign, Member):
                bulk_insert.insert(model, rows(model))
            staging.publish()
            yield Campaign.objects.get(pk=campaign_id)


def insert_with_file_ids(tables: Tables, progress: Progress) -> None:
    """Into an empty database, where the file's own ids are free. Nobody sits in its seats."""
    ids, (campaign_id,) = find_or_make_shared(tables), tables[label(Campaign)]

    def rows(model: Model) -> Iterator[Values]:
        outward = [f for f in columns(model).values() if f.related_model in catalogue.shared_models]
        for pk, row in progress.counting(tables.get(label(model), {}).items()):
            shared = {
                field.attname: ids(label(field.related_model), row[field.attname])
                for field in outward
                if row.get(field.attname)
            }
            yield row | shared | _not_in_the_file(model, pk, campaign_id) | {"user_id": pk}

    with _refusing_broken_constraints():
        for model in exported_models().values():
            bulk_insert.insert(model, rows(model))


def _not_in_the_file(model: Model, pk: int, campaign_id: int) -> Values:
    retry_key = {"key": f"imported-{pk}"} if model is Entry else {}
    return {"id": pk, "campaign_id": campaign_id} | retry_key


def add_character(act: Act, ids: Ids, root: Model, player: Member | None) -> Any:
    """Add each row with `act`, so that it can be undone. `ids` comes from `find_or_make_shared`."""
    # Fields that point at rows yet to be made: the row, its source and their names.
    waiting: list[tuple[Any, Values, list[str]]] = []
    with _refusing_broken_constraints():
        for name, model in exported_models().items():
            for pk, source in ids.source.get(name, {}).items():
                values, later = _translated_so_far(model, source, ids)
                row = act.add(model, **values, **({"player": player} if model is root else {}))
                ids.new[name][pk] = row.pk
                if later:
                    waiting.append((row, source, later))
        for row, ids.row, later in waiting:
            for column in later:
                setattr(row, column, shape_of(row._meta.model, column)(ids.row[column], ids))
            with own_write():
                row.save(update_fields=later)
    return root.everything.get(pk__in=ids.new[label(root)].values())


def _translated_so_far(model: Model, source: Values, ids: Ids) -> tuple[Values, list[str]]:
    """And the columns that have to wait."""
    ids.row, values, later = source, {}, []
    for column, value in source.items():
        try:
            values[column] = shape_of(model, column)(value, ids)
        except Missing:
            values[column] = None if columns(model)[column].null else value
            later.append(column)
    return values, later


@contextmanager
def _refusing_broken_constraints() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError) as error:
        raise damaged(f"its rows contradict each other ({error})") from None
