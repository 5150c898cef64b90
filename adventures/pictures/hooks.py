"""What this subject adds to the lists that lower apps keep."""

from adventures.actions.adventures import after_copying
from adventures.models.pictures import Picture
from adventures.pictures import showing
from adventures.pictures.actions import MOST_PICTURES, copy_pictures
from adventures.pictures.display import on_show
from campaigns import limits
from campaigns.display import viewer
from campaigns.log import history

TOO_MANY = "An adventure has {} pictures at most. Remove one first."


def register() -> None:
    after_copying.append(copy_pictures)
    history.hidden_names.append(showing.undone)
    viewer.showings.append(on_show)
    limits.limits.append(limits.Limit(Picture, MOST_PICTURES, TOO_MANY, per="adventure_id"))
