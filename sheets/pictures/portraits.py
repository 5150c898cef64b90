"""Storing portraits. They belong to no campaign, so the runner and its lock aren't involved."""

import hashlib
from typing import IO

from campaigns.models import Entry, User
from rules.refusal import Refusal
from sheets.models import Portrait
from sheets.pictures import images

MOST_PORTRAITS = 500
TOO_MANY = (
    "One person can store {} portraits at most, and all of yours are in use or in a campaign's "
    "log. Choose an icon instead."
)


def digest_of(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()


def with_digest(digest: str) -> Portrait | None:
    return Portrait.objects.defer("image").filter(digest=digest).first()


def store(file: IO[bytes], user: User | None) -> Portrait:
    """The same picture twice is one portrait."""
    shrunk = images.shrink(file)
    digest = digest_of(shrunk.image)
    if known := with_digest(digest):
        return known
    if user:
        _make_room(user)
    fields = {"image": shrunk.image, "thumbnail": shrunk.thumbnail, "uploaded_by": user}
    return Portrait.objects.get_or_create(digest=digest, defaults=fields)[0]


def _make_room(user: User) -> None:
    if user.portraits.count() >= MOST_PORTRAITS:
        unused = {link.name: None for link in Portrait._meta.related_objects}
        user.portraits.filter(**unused).exclude(pk__in=_in_any_log()).only("pk").delete()
    if user.portraits.count() >= MOST_PORTRAITS:
        raise Refusal(TOO_MANY.format(MOST_PORTRAITS))


def _in_any_log() -> set[int]:
    """Undo and redo could bring these back."""
    entries = Entry.objects.filter(changes__icontains="portrait_id")
    return {
        pk
        for changes in entries.values_list("changes", flat=True)
        for change in changes.values()
        for side in ("before", "after")
        if (pk := change[side].get("portrait_id"))
    }
