from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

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
        columns = [field.attname for field in self._meta.fields]
        values = [changes.get(column, getattr(self, column)) for column in columns]
        copy = self.from_db(self._state.db, columns, values)
        copy.read_only = True
        return copy

    @property
    def ref(self) -> str:
        """How the log points at this row."""
        return f"{self._meta.label_lower}:{self.pk}"

    @property
    def secret(self) -> bool:
        """Whether players may not know that this row exists."""
        return False


class GameRow(Tracked):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
