from collections.abc import Collection
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models.base import ModelState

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

    objects: ClassVar[Unarchived[Self]] = Unarchived()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        """A fight loads hundreds of rows, and a loaded row needs nothing that `__init__` does."""
        row, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        vars(row).update(zip(field_names, values, strict=True), _state=state)
        return row

    # Django's looks the key's name up each time, and a fight asks thousands of times a page.
    pk = property(attrgetter("id"), lambda row, pk: setattr(row, "id", pk))

    @classmethod
    def field(cls, name: str) -> "models.Field[Any, Any]":
        found = cls._meta.get_field(name)
        assert isinstance(found, models.Field)
        return found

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
