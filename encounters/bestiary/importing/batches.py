"""Adding an import to a bestiary, and undoing it. Its monsters share an `imported_at`."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.models import User
from encounters.bestiary import monster_rows
from encounters.models import Monster
from encounters.models.monster import Draft

State = Draft.State


@transaction.atomic
def import_drafts(user: User, *, replacing: bool) -> int:
    """Add all that are ready, and say how many. A namesake is lettered, unless `replacing`."""
    drafts = list(user.drafts.filter(state=State.READY))
    brought = {draft.imported_at for draft in drafts}
    # One press is one import, unless it only adds what was left waiting from the last.
    last = _last_import(user)
    at = last if last and brought == {last} else timezone.now()
    replaceable = monster_rows.names(user.pk)
    taken = set(replaceable)
    new = []
    for draft in drafts:
        marks = {"fingerprint": draft.fingerprint, "imported_at": at}
        monster = Monster(owner=user, **marks, **draft.figures)
        if replacing and (pk := replaceable.pop(monster.name.casefold(), None)):
            monster.pk, monster.displaced = pk, _before_import(at, pk, draft.figures)
            # Its picture stays, since no file brings one.
            monster.save(update_fields=[*marks, *draft.figures, "displaced"])
        else:
            monster.name = monster_rows.free_name(monster.name, taken)
            taken.add(monster.name.casefold())
            new.append(monster)
    Monster.objects.bulk_create(new)
    user.drafts.filter(state__in=[State.READY, State.KNOWN]).delete()
    user.drafts.filter(imported_at__in=brought).update(imported_at=at)
    return len(drafts)


def latest(user: User) -> QuerySet[Monster]:
    """What the last import brought, less whatever has been edited since."""
    at = _last_import(user)
    return user.monsters.filter(imported_at=at) if at else user.monsters.none()


@transaction.atomic
def undo_import(batch: QuerySet[Monster]) -> tuple[int, int]:
    """How many are gone, and how many are again what they were before being replaced."""
    replaced = [(pk, before) for pk, before in batch.values_list("pk", "displaced") if before]
    for pk, before in replaced:
        batch.filter(pk=pk).update(**{"imported_at": None, "displaced": None} | before)
    gone, _ = batch.delete()
    return gone, len(replaced)


def _last_import(user: User) -> datetime | None:
    at: datetime | None = user.monsters.aggregate(at=Max("imported_at"))["at"]
    return at


def _before_import(at: datetime, pk: int, figures: dict[str, Any]) -> Any:
    """With the marks of the import that it came in, so that that can be taken back in its turn."""
    row = dict(
        Monster.objects.values("fingerprint", "imported_at", "displaced", *figures).get(pk=pk)
    )
    if row["imported_at"] == at:
        return row["displaced"]
    return row | {"imported_at": row["imported_at"] and row["imported_at"].isoformat()}
