"""Keeping an adventure's pictures."""

from collections.abc import Sequence

from django.db.models import Sum

from adventures.models import Adventure
from adventures.models.pictures import Picture, PictureFile
from adventures.pictures import files, showing
from campaigns.act import Act
from rules.refusal import Refusal
from sheets.pictures.images import Shrunk

MOST_PICTURES = 50
# Of a whole campaign, once shrunk, so that its export stays small enough to import.
MOST_MB = 40
NO_ROOM = f"A campaign's pictures can come to {MOST_MB} MB at most. Remove some first."


def add_pictures(act: Act, adventure: Adventure, named: Sequence[tuple[str, Shrunk]]) -> None:
    """An adventure's first picture is taken for its map."""
    is_first = not act.campaign.snapshot.filter(Picture, adventure=adventure.pk)
    for name, shrunk in named:
        file = files.store(shrunk)
        act.add(Picture, adventure=adventure, name=name, file=file, is_map=is_first)
        act.say(f"The picture “{name}” is added.", secret=True)
        is_first = False
    _check_room(act)


def copy_pictures(act: Act, source: Adventure, copy: Adventure) -> None:
    """`copy` is in the act's campaign. It says nothing in the log."""
    pictures = Picture.objects.filter(adventure=source).order_by("pk")
    for fields in pictures.values("name", "file_id", "is_map"):
        act.add(Picture, adventure=copy, **fields)
    if pictures.exists():
        _check_room(act)


def _check_room(act: Act) -> None:
    ours = Picture.objects.filter(campaign=act.campaign, adventure__archived=False)
    stored = PictureFile.objects.filter(pk__in=ours.values("file"))
    if stored.aggregate(total=Sum("size", default=0))["total"] > MOST_MB * 2**20:
        raise Refusal(NO_ROOM)


def rename(act: Act, picture: Picture, name: str) -> None:
    was = picture.name
    if act.change(picture, name=name):
        act.say(f"The picture “{was}” is now “{name}”.", secret=True)
        for shown in showing.up(act.campaign):
            if shown.picture_id == picture.pk:
                act.change(shown, gm_label=name)


def remove(act: Act, picture: Picture) -> None:
    if any(shown.picture_id == picture.pk for shown in showing.up(act.campaign)):
        showing.clear(act)
    act.remove(picture)
    act.say(f"The picture “{picture}” is removed.", secret=True)


def set_map(act: Act, picture: Picture, *, is_map: bool) -> None:
    for each in act.campaign.snapshot.filter(Picture, adventure=picture.adventure_id):
        if is_map or each == picture:
            act.change(each, is_map=is_map and each == picture)
    if act.changes:
        act.say(f"“{picture}” is {'now' if is_map else 'no longer'} the map.", secret=True)
