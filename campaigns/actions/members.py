"""Removing a seat, changing its role, merging two, and archiving the campaign."""

from collections.abc import Sequence
from itertools import chain, count

from django.apps import apps

from campaigns.act import Act
from campaigns.actions.join import note_return
from campaigns.models import Entry, GameRow, Member, Reclaim, User
from rules.refusal import Refusal


def remove(act: Act, seat: Member) -> None:
    """Their characters stay, and the GM runs them."""
    _vacate(act, seat, heir=None)
    act.say(f"{seat} is removed from the table.")
    keep_a_gm(act)


def set_role(act: Act, seat: Member, role: Member.Role) -> None:
    # Final, or undoing one's own promotion could leave a table with no GM.
    act.kind = Entry.Kind.FINAL
    if act.change(seat, role=role):
        act.say(f"{seat} is now {'a GM' if seat.is_gm else 'a player'}.")
        equalise_revisions(act)
        keep_a_gm(act)


def hand_over(act: Act, user: User) -> None:
    """Make `user` the only GM. Those who were stay on as players."""
    if act.campaign.solo:
        raise Refusal(f"{act.campaign} is a solo game, which has no GM.")
    act.kind = Entry.Kind.FINAL
    seats = Member.objects.filter(campaign=act.campaign)
    heir = seats.filter(user=user).first() or act.add(Member, user=user, name=_free_name(act, user))
    act.change(heir, role=Member.Role.GM)
    for other in seats.filter(role=Member.Role.GM).exclude(pk=heir.pk):
        act.change(other, role=Member.Role.PLAYER)
    act.say(f"The campaign is handed to {heir}.")
    equalise_revisions(act)


def merge(act: Act, kept: Member, duplicates: Sequence[Member]) -> None:
    """For someone who joined again under another name, rather than ask for their seat back."""
    act.kind = Entry.Kind.FINAL
    for seat in duplicates:
        if seat.campaign_id != kept.campaign_id:
            raise Refusal(f"{seat} and {kept} are in different campaigns.")
        if seat.is_gm or not seat.user.is_guest:
            raise Refusal(f"{seat} is a GM or has a password, so keep that seat.")
        absorb(act, kept, seat)
        note_return(seat.user_id, kept.user_id)


def absorb(act: Act, kept: Member, seat: Member) -> None:
    _vacate(act, seat, heir=kept)
    act.say(f"{seat} and {kept} are one person, who keeps the seat of {kept}.")


def archive(act: Act, archived: bool) -> None:
    act.kind = Entry.Kind.FINAL
    if act.change(act.campaign, archived=archived):
        act.say(f"{act.campaign} is {'archived' if archived else 'restored'}.")


def equalise_revisions(act: Act) -> None:
    """A page only moves to a higher revision, so an ex-GM's would keep its secrets on show."""
    act.campaign.player_revision = act.campaign.gm_revision


def keep_a_gm(act: Act) -> None:
    gms = Member.objects.filter(campaign=act.campaign, role=Member.Role.GM)
    if not (act.campaign.solo or act.campaign.archived or gms.exists()):
        raise Refusal(f"{act.campaign} would have no GM. Hand it to another, or archive it, first.")


def pass_on(act: Act, seat: Member, heir: Member | None) -> None:
    """Give `heir` whatever any app has hung on this seat. With none, it falls to the GM."""
    for request in Reclaim.objects.filter(member=seat):
        act.remove(request)
    for model in apps.get_models():
        if not issubclass(model, GameRow):
            continue
        for field in model._meta.fields:
            if field.related_model is Member and field.null:
                for row in model.objects.filter(**{field.name: seat}):
                    act.change(row, **{field.name: heir})


def _free_name(act: Act, user: User) -> str:
    taken = {seat.name.casefold() for seat in Member.objects.filter(campaign=act.campaign)}
    numbered = (f"{str(user)[:34]} ({n})" for n in count(2))
    return next(name for name in chain([str(user)[:40]], numbered) if name.casefold() not in taken)


def _vacate(act: Act, seat: Member, heir: Member | None) -> None:
    act.remove(seat)
    pass_on(act, seat, heir)
