"""Small modules, and the way from one to an adventure."""

from adventures.importing import previews
from adventures.models import Room

CELLAR = """# The Wet Cellar

Rain has got in.

## 1. Guard Room

> Water drips from a grate.

A bench has rotted through.

The pantry beyond is bare.

## 2. Well

6 skeletons wait below.

## 3. Larder

2 Rats: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), ML 7
"""


def paste(gm, text=CELLAR, **more):
    """The preview's token."""
    gm.tap("read-module", text=text, **more)
    gm.page = gm.url("preview-adventure")
    return previews.latest(gm.member).token


def found(gm):
    return previews.latest(gm.member).load().rooms


def number_of(gm, key):
    return next(number for number, room in found(gm).items() if room.key == key)


def rooms_of(adventure):
    return list(Room.objects.filter(adventure=adventure).order_by("position", "pk"))


def keys_of(adventure):
    return [room.key for room in rooms_of(adventure) if room.is_room]
