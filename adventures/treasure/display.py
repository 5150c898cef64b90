"""A room's hoards and the haul so far, for the GM's pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from adventures.models import Room
from adventures.models.treasure import TakenHoard
from adventures.reading import read_room
from adventures.treasure import haul
from adventures.treasure.finding.hoards import HoardLine, find_hoards
from adventures.treasure.hoards import HoardLeft, hoards_left, less_takings
from campaigns.models import Campaign, Member
from encounters.actions import experience
from rules import coins
from rules.gear import Gear
from rules.refusal import Refusal
from rules.treasure import rolling
from rules.treasure.haul import value_of_one, worth_of, xp_for
from rules.treasure.magic import is_unnamed


def cards_of(campaign: Campaign, room: Room) -> list[dict[str, Any]]:
    """Each has "block", the index in `read_room` of the text that tells of it, and "taken"."""
    return [_card(campaign, room, each) for each in hoards_left(campaign, room)]


def cards_of_what_was_carried(
    campaign: Campaign, room: Room, is_carried: Callable[[HoardLine], bool]
) -> list[dict[str, Any]]:
    """For foes who were beaten away from their room. The rest of each hoard is still there."""
    cards = []
    for left in hoards_left(campaign, room):
        if left.hoard and any(map(is_carried, left.hoard.lines)):
            only = [at for at, line in enumerate(left.lines) if is_carried(line)]
            part = {"label": f"Carried from {room}", "only": only, "is_a_part": True}
            cards.append(_card(campaign, room, left.only(only)) | part)
    return cards


def _card(campaign: Campaign, room: Room, left: HoardLeft) -> dict[str, Any]:
    worth, has_dice = _prospects(tuple(line.text for line in left.lines))
    got = [each.got for each in left.takings if each.got]
    return {
        "block": left.hoard.block if left.hoard else max(0, len(read_room(room.text)) - 1),
        "found": left.hoard,
        "taken": not left.lines,
        "room_id": room.pk,
        "place": left.place,
        "token": left.token,
        "label": left.hoard.label if left.hoard else "Treasure",
        "lines": left.lines,
        "worth": worth,
        "has_dice": has_dice,
        "got": ", ".join(got),
        "is_in_the_text": left.hoard is not None,
        "unnamed": unnamed_magic(campaign) if any("Magic " in each for each in got) else [],
    }


@lru_cache(maxsize=1024)
def _prospects(texts: Sequence[str]) -> tuple[str, bool]:
    """What it will give, in words, and whether it has dice."""
    try:
        things = rolling.read_hoard(texts)
    except Refusal:
        return "", False
    fixed = [thing for thing in things if isinstance(thing, Gear)]
    has_dice, xp = len(fixed) < len(things), xp_for(worth_of(fixed))
    if has_dice:
        return f"{xp:,} XP and what is rolled" if xp else "Rolled as it is handed over", True
    if any(value_of_one(thing) is None for thing in fixed):
        return f"{xp:,} XP when it reaches town, and more once it is all valued", False
    return f"{xp:,} XP when it reaches town" if xp else "No XP", False


def has_treasure_left(campaign: Campaign, rooms: Iterable[Room]) -> set[int]:
    """The ids of those that do. It takes one query at most."""
    hoards = {room.pk: found for room in rooms if (found := find_hoards(room.text))}
    takings: dict[int, list[TakenHoard]] = {pk: [] for pk in hoards}
    for taking in campaign.snapshot.filter(TakenHoard, room__in=hoards):
        takings[taking.room_id].append(taking)
    return {
        pk
        for pk, found in hoards.items()
        if any(each.lines for each in less_takings(found, takings[pk]))
    }


def unnamed_magic(campaign: Campaign) -> list[dict[str, Any]]:
    return [
        {"id": item.pk, "words": item.amount(item.quantity), "note": item.note}
        for _, item in haul.held_by_the_party(campaign)
        if is_unnamed(item.gear) and item.quantity
    ]


def haul_line(me: Member) -> dict[str, Any]:
    """For `adventures/treasure/haul_line.html`, as `haul`. It is for the GM alone."""
    if not me.is_gm:
        return {}
    copper = haul.worth_so_far(me.campaign)
    xp, uncounted = experience.unshared_xp(me.campaign)
    gold = f"{xp_for(copper):,} gp" if xp_for(copper) else coins.show_copper(copper)
    parts = [
        gold if copper else "",
        f"{xp:,} XP of foes" if xp else "",
        f"{uncounted:,} earlier fight{'s' if uncounted > 1 else ''}" if uncounted else "",
    ]
    words = " and ".join(filter(None, parts))
    return {"words": words} if words else {}
