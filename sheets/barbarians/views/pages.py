"""The Story and Gear tabs. The Journal quotes books, so it is in `gamebooks`."""

from typing import Any

from django.http import QueryDict

from campaigns.accounts import sign_in_links
from campaigns.models import Member
from campaigns.web import Page, page
from sheets.barbarians import access, display
from sheets.barbarians.forms import new_key
from sheets.barbarians.story import FreePlay, Tale, in_aftermath, tale_of


def open_sheet(me: Member, barbarian_id: int) -> tuple[Tale, dict[str, Any]]:
    """The tale, and what every tab shows."""
    barbarian = access.my_barbarian(me, barbarian_id)
    tale = tale_of(barbarian)
    free = isinstance(tale, FreePlay)
    return tale, {
        "barbarian": display.card(barbarian),
        "pack": display.pack(tale),
        "free": free,
        "hands_free": tale.play_state.hands_free,
        "forgiving": me.campaign.forgiving,
        "seen": tale.seen,
        # One key for the whole page, so that a second tap on it is taken as a retry of the first.
        "key": new_key(),
    }


@page()
def story(me: Member, query: QueryDict, barbarian_id: int) -> Page:
    tale, context = open_sheet(me, barbarian_id)
    context |= display.prompt(tale) | tale.scene()
    if isinstance(tale, FreePlay) and tale.play_state.hands_free:
        context["quick_dangers"] = display.quick_dangers(tale.play_state.barbarian)
    if me.campaign.solo and tale.barbarian.moves <= 1:
        context["recovery_code"] = sign_in_links.recovery_code(me.user)
    return Page(tale.template, context)


@page()
def gear(me: Member, query: QueryDict, barbarian_id: int) -> Page:
    tale, context = open_sheet(me, barbarian_id)
    if in_aftermath(tale.play_state):  # No gear can be touched until it is answered.
        context |= display.prompt(tale)
    return Page("sheets/barbarians/gear.html", context)
