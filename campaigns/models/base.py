from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

from campaigns import raw_sql

Row = TypeVar("Row", bound="Tracked")


class Unarchived(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(archived=False)


class Tracked(models.Model):
    """Play state. Only the runner writes it, and it is archived rather than deleted."""

    archived = models.BooleanField(default=False)

    # Sets of fields that only make sense together. To undo, a change to one is a change to all.
    inseparable: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # Fields that hold a reading of the clock, which can't be put back once one has been set.
    timers: ClassVar[tuple[str, ...]] = ()
    # What people write, as against play. "archived" is among them if that is all the row is for.
    writing: ClassVar[tuple[str, ...]] = ()

    # Set on a row that pages share. See `campaigns.snapshot`.
    read_only = False
    # How often an action has changed this very object, which is how `@memo` knows.
    times_changed = 0

    objects: ClassVar[Unarchived[Self]] = Unarchived()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    # Django's looks the key's name up each time, and a fight asks thousands of times a page.
    pk = property(attrgetter("id"), lambda row, pk: setattr(row, "id", pk))

    @classmethod
    def field(cls, name: str) -> "models.Field[Any, Any]":
        found = cls._meta.get_field(name)
        assert isinstance(found, models.Field)
        return found

    def read_only_copy(self, **changes: Any) -> Self:
        """For pages to share: these columns, and nothing that has been fetched or worked out."""
        copy = self._copy()
        vars(copy).update(changes, read_only=True)
        return copy

    def writable_copy(self) -> Self:
        """For an action. It shares no list or dict with this row."""
        copy = self._copy()
        values = vars(copy)
        for column in _json_columns(type(self)):
            values[column] = _copy_of_json(values[column])
        return copy

    def _copy(self) -> Self:
        columns = _columns(type(self))
        values = itemgetter(*columns)(vars(self))
        return raw_sql.stored_row(type(self), zip(columns, values, strict=True))

    @property
    def ref(self) -> str:
        """How the log points at this row."""
        return f"{self._meta.label_lower}:{self.pk}"

    @property
    def secret(self) -> bool:
        """Whether players may not know that this row exists."""
        return False


def _copy_of_json(value: Any) -> Any:
    """Several times quicker than `deepcopy`."""
    if isinstance(value, dict):
        return {name: _copy_of_json(each) for name, each in value.items()}
    return list(map(_copy_of_json, value)) if isinstance(value, list) else value


@cache
def _columns(model: type[Tracked]) -> list[str]:
    return [field.attname for field in model._meta.fields]


@cache
def _json_columns(model: type[Tracked]) -> list[str]:
    return [field.attname for field in model._meta.fields if isinstance(field, models.JSONField)]


class GameRow(Tracked):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
