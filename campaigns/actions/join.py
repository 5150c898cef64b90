"""Joining a table, and getting a seat back from a new browser."""

import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet

from campaigns.act import Act, Stale
from campaigns.models import Campaign, Entry, Member, Reclaim, User
from campaigns.models.campaign import new_join_code
from rules.refusal import Refusal

MOST_WAITING = 20


def new_guest(name: str) -> User:
    return User.objects.create_user(guest_username(), first_name=name)


def guest_username() -> str:
    return f"guest-{secrets.token_hex(8)}"


def note_return(old_id: int, new_id: int) -> None:
    """So that both can be told of the other, and joined once either proves to be both."""
    earlier = Q(pk=old_id) | Q(came_back_as=old_id)
    User.objects.filter(earlier).exclude(pk=new_id).update(came_back_as=new_id)
    User.objects.filter(pk=new_id, came_back_as=old_id).update(came_back_as=None)


def guests(campaign: Campaign) -> QuerySet[Member]:
    """The seats that can be asked for. Anyone with a password signs in instead.

    A GM's can be only while nobody has sat in it, as after an import.
    """
    return Member.objects.filter(
        Q(role=Member.Role.PLAYER) | Q(user__last_login=None),
        campaign=campaign,
        user__password__startswith=UNUSABLE_PASSWORD_PREFIX,
    ).order_by("name")


def last_name_used(user: User) -> str:
    """At the table that they joined last."""
    seats = Member.everything.filter(user=user, campaign__solo=False).order_by("-pk")
    return seats.values_list("name", flat=True).first() or user.first_name


def join(act: Act, user: User, name: str) -> None:
    seats = list(Member.objects.filter(campaign=act.campaign))
    if any(seat.user_id == user.pk for seat in seats):
        return
    if any(seat.name.casefold() == name.casefold() for seat in seats):
        raise Refusal(
            f"{name} already has a seat here. If that's you, choose “I've played before”; "
            "if not, add an initial.",
            "name",
        )
    act.kind = Entry.Kind.FINAL
    act.add(Member, user=user, name=name)
    act.say(f"{name} joins the table.")


def request_seat(act: Act, user: User, member_id: int) -> None:
    seat = guests(act.campaign).filter(pk=member_id).first()
    if seat is None:
        raise Refusal("That seat can't be asked for. Pick your name again.")
    waiting = Reclaim.objects.filter(campaign=act.campaign)
    for earlier in waiting.filter(user=user):
        act.remove(earlier)
    if waiting.count() >= MOST_WAITING:
        raise Refusal("Too many people are waiting. Ask the GM to answer them first.")
    act.kind, act.quiet = Entry.Kind.FINAL, True
    act.add(Reclaim, member=seat, user=user, code=str(100 + secrets.randbelow(900)))
    act.say(f"Someone asks to come back as {seat}.", secret=True)


def answer(act: Act, request: Reclaim, *, approve: bool) -> None:
    """Approving moves the seat to the asker, which ends the old browser's access."""
    act.kind = Entry.Kind.FINAL
    act.remove(request)
    if not approve:
        act.quiet = True
        act.say(f"The request to come back as {request.member} is turned down.", secret=True)
        return
    if not guests(act.campaign).filter(pk=request.member_id).exists():
        raise Stale(f"{request.member} no longer has a guest's seat. Turn this request down.")
    if Member.objects.filter(campaign=act.campaign, user=request.user_id).exists():
        raise Stale("Whoever asked has since taken another seat. Turn this request down.")
    note_return(request.member.user_id, request.user_id)
    act.change(request.member, user=request.user)
    for rival in Reclaim.objects.filter(member=request.member):
        act.remove(rival)
    act.say(f"{request.member} is back, on a new device.")


def reset_join_link(act: Act) -> None:
    act.kind = Entry.Kind.FINAL
    act.change(act.campaign, join_code=new_join_code())
    act.say("The join link is reset. The old one no longer works.", secret=True)
