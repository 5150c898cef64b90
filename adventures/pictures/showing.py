"""Putting a read-aloud or a picture before the players, one thing at a time."""

from django.utils.text import Truncator

from adventures.models import Room
from adventures.models.pictures import Picture, Showing
from adventures.pictures.read_aloud import read_aloud
from adventures.reading.limits import LONGEST_TITLE
from campaigns.act import Act, Stale
from campaigns.log.lines import Span, gm_only
from campaigns.models import Campaign


def up(campaign: Campaign) -> list[Showing]:
    """One, or none."""
    return [each for each in campaign.snapshot.everything(Showing, is_up=True) if not each.archived]


def undone(campaign: Campaign) -> list[str]:
    """Their words go from the players' log, as the GM may have shown the wrong room's."""
    return [each.ref for each in campaign.snapshot.everything(Showing, is_up=True) if each.archived]


def clear(act: Act) -> None:
    for shown in up(act.campaign):
        act.change(shown, is_up=False)
        act.show()


def show_text(act: Act, room: Room, index: int, seen: str) -> None:
    aloud = read_aloud(room.text, index)
    if aloud is None or aloud.fingerprint != seen:
        raise Stale("This room has been edited, so nothing was shown. Look it over, and try again.")
    clear(act)
    label = Truncator(" ".join(aloud.text.split())).chars(LONGEST_TITLE)
    shown = act.add(
        Showing, text=aloud.text, gm_label=label[:LONGEST_TITLE], clock=act.campaign.clock
    )
    act.say("The GM reads aloud", gm_only(f" in {room}"), ".")
    for line in filter(None, aloud.text.splitlines()):
        act.say(Span(line, "gold", shown.ref))


def show_picture(act: Act, picture: Picture) -> None:
    clear(act)
    act.add(Showing, picture=picture, gm_label=picture.name, clock=act.campaign.clock)
    act.say("The GM shows a picture", gm_only(f": {picture}"), ".")


def take_down(act: Act, shown: Showing) -> None:
    if act.change(shown, is_up=False):
        act.quiet = True
        act.say(
            f"The {'picture' if shown.picture_id else 'read-aloud'} is taken down.", secret=True
        )
        act.show()
