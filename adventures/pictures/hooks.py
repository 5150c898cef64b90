"""What this subject adds to the lists that lower apps keep."""

from adventures.models.pictures import Picture
from adventures.pictures.actions import MOST_PICTURES
from adventures.pictures.display import on_show
from campaigns import limits
from campaigns.display import viewer

TOO_MANY = "An adventure has {} pictures at most. Remove one first."


def register() -> None:
    viewer.showings.append(on_show)
    limits.limits.append(limits.Limit(Picture, MOST_PICTURES, TOO_MANY, per="adventure_id"))
