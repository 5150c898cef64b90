"""What is left of a room's hoards: those of its text, less what the party has taken."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from adventures.models import Room
from adventures.models.treasure import TakenHoard
from adventures.treasure.finding.hoards import Hoard, HoardLine, find_hoards
from campaigns.act import Stale
from campaigns.models import Campaign
from rules.gear import money
from rules.gear.wares import spelling
from rules.treasure.amounts import DICE

_FIGURE = re.compile(rf"{DICE}|\d[\d,]*")


@dataclass
class HoardLeft:
    """`place` counts the room's hoards from 0. One that the text no longer has comes last."""

    place: int
    hoard: Hoard | None
    lines: list[HoardLine]
    takings: list[TakenHoard] = field(default_factory=list)

    @property
    def token(self) -> str:
        """A page sends this back, so that it takes only what it showed."""
        shown = [[line.text for line in self.lines], [each.pk for each in self.takings]]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]

    def only(self, places: Collection[int]) -> "HoardLeft":
        """The lines at those places, such as what foes took with them to another room."""
        return replace(self, lines=[line for at, line in enumerate(self.lines) if at in places])


def hoards_left(campaign: Campaign, room: Room) -> list[HoardLeft]:
    return less_takings(find_hoards(room.text), campaign.snapshot.filter(TakenHoard, room=room.pk))


def hoard_at(campaign: Campaign, room: Room, place: int) -> HoardLeft:
    found = hoards_left(campaign, room)[place : place + 1]
    if not found:
        raise Stale("That treasure is no longer in the room's text.")
    return found[0]


def _name(text: str) -> str:
    """Without its amount or its value. Coins are named by their metal."""
    return spelling(_FIGURE.sub("", text.partition(" (")[0]))


def _value(text: str) -> str:
    """For a thing that has been renamed."""
    value = re.search(rf"\(({money.SUM})", text)
    return value[1] if value else text


# A line that was taken is looked for word for word, and then as an edit may have left it.
_LIKENESSES: tuple[Callable[[str], str], ...] = (str.lower, _name, _value)


def less_takings(hoards: Sequence[Hoard], takings: Sequence[TakenHoard]) -> list[HoardLeft]:
    left = [HoardLeft(place, hoard, list(hoard.lines)) for place, hoard in enumerate(hoards)]
    unplaced = [(taking, text, rest) for taking in takings for text, rest in taking.lines]
    for likeness in _LIKENESSES:
        for anywhere in (False, True):
            unplaced = [
                each for each in unplaced if not _cross_off(left, *each, likeness, anywhere)
            ]
    if strays := [each for each in takings if not any(each in one.takings for one in left)]:
        left.append(HoardLeft(len(left), None, [], strays))
    return left


def _cross_off(
    hoards: Sequence[HoardLeft],
    taking: TakenHoard,
    text: str,
    remainder: str,
    likeness: Callable[[str], str],
    anywhere: bool,
) -> bool:
    wanted = likeness(text)
    for hoard in hoards if anywhere else hoards[taking.place : taking.place + 1]:
        for at, line in enumerate(hoard.lines):
            if likeness(line.text) == wanted:
                hoard.lines[at : at + 1] = (
                    [replace(line, text=remainder, doubt="")] if remainder else []
                )
                if taking not in hoard.takings:
                    hoard.takings.append(taking)
                return True
    return False
