"""Merging two users, for someone who has proved to be both. Nothing of either is lost."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib import auth
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import get_text_list

from campaigns import runner
from campaigns.act import Act
from campaigns.actions import join, members
from campaigns.models import Campaign, Entry, Member, Reclaim, User
from campaigns.signed_in import SessionStore
from rules.refusal import Refusal


@dataclass(frozen=True)
class Belonging:
    """Rows whose `field` is a person. With a `noun`, the person is told how many there are."""

    model: type[models.Model]
    field: str
    noun: str = ""
    # Given the person kept and the other, settles what they both have, before the rows move.
    prepare: Callable[[User, User], None] | None = None

    def of(self, user: User) -> models.QuerySet[models.Model]:
        return self.model._default_manager.filter(**{self.field: user})


# Apps add theirs in `AppConfig.ready`.
belongings = [Belonging(LogEntry, "user")]


def may_merge(one: User, other: User) -> bool:
    """Two people with passwords can each sign in, and one of the passwords would have to go."""
    return one != other and (one.is_guest or other.is_guest)


def known_to_be_same_person(one: User, other: User) -> bool:
    """Whether a GM has given the seat of one back to the other."""
    return one.came_back_as_id == other.pk or other.came_back_as_id == one.pk


def merge(first: User, second: User) -> User:
    """Returns the one who is kept: whoever has a password, or else `first`."""
    kept, gone = (first, second) if second.is_guest else (second, first)
    with transaction.atomic():
        both = User.objects.select_for_update().filter(pk__in=[kept.pk, gone.pk], is_active=True)
        if len(both.order_by("pk")) < 2:
            raise Refusal("One of the two has just been joined to someone, or switched off.")
        seated = Member.everything.filter(user=gone).values_list("campaign", flat=True)
        asking = Reclaim.everything.filter(user__in=both).values_list("campaign", flat=True)
        for campaign in Campaign.everything.filter(pk__in={*seated, *asking}).order_by("pk"):
            action = partial(_move_seats, kept=kept, gone=gone)
            runner.run(runner.visitor(campaign, str(kept), gm=True), action)
        for belonging in belongings:
            if belonging.prepare:
                belonging.prepare(kept, gone)
            belonging.of(gone).update(**{belonging.field: kept})
        _move_rights(kept, gone)
        _retire(kept, gone)
    if kept.is_guest:
        _move_devices(kept, gone)
    return kept


def describe_belongings(user: User) -> str:
    """Such as "1 table, 2 solo games and 3 books"."""
    held = user.seats.filter(campaign__archived=False)
    counts = {
        "table": held.filter(campaign__solo=False).count(),
        "solo game": held.filter(campaign__solo=True).count(),
    }
    counts |= {each.noun: each.of(user).count() for each in belongings if each.noun}
    named = [f"{count:,} {noun}{pluralize(count)}" for noun, count in counts.items() if count]
    return str(get_text_list([*named], "and"))


def _move_seats(act: Act, kept: User, gone: User) -> None:
    act.kind, act.quiet = Entry.Kind.FINAL, True
    here = Member.objects.filter(campaign=act.campaign, user__in=[kept, gone])
    held = sorted(here, key=lambda seat: (not seat.is_gm, seat.user_id != kept.pk))
    if len(held) == 2:
        act.quiet = False
        members.absorb(act, held[0], held[1])
        members.equalise_revisions(act)
    for seat in Member.everything.filter(campaign=act.campaign, user=gone):
        act.change(seat, user=kept)
    for request in Reclaim.everything.filter(campaign=act.campaign, user__in=[kept, gone]):
        act.change(request, user=kept, archived=request.archived or bool(held))
    if act.changes and not act.lines:
        act.say(f"Two sign-ins of {held[0] if held else kept} are joined into one.", secret=True)


def _move_rights(kept: User, gone: User) -> None:
    rights = ["runs_games", "is_staff", "is_superuser"]
    for right in rights:
        setattr(kept, right, getattr(kept, right) or getattr(gone, right))
        setattr(gone, right, False)
    kept.save(update_fields=rights)
    kept.groups.add(*gone.groups.all())
    kept.user_permissions.add(*gone.user_permissions.all())


def _retire(kept: User, gone: User) -> None:
    """The row stays, so that a recovery code that was written down still leads to its owner."""
    gone.link_set.all().delete()
    gone.username = join.guest_username()
    gone.is_active, gone.merged_into, gone.came_back_as = False, kept, None
    gone.save()
    gone.aliases.update(merged_into=kept)
    gone.former_selves.exclude(pk=kept.pk).update(came_back_as=kept)
    gone.former_selves.update(came_back_as=None)


def _move_devices(kept: User, gone: User) -> None:
    """Browsers that were signed in as one guest carry on as the other."""
    store = SessionStore()
    for session in list(Session.objects.filter(expire_date__gt=timezone.now())):
        data = session.get_decoded()
        # One with another hash was signed out when a recovery code was replaced.
        if data.get(auth.HASH_SESSION_KEY) == gone.get_session_auth_hash():
            data[auth.SESSION_KEY] = str(kept.pk)
            data[auth.HASH_SESSION_KEY] = kept.get_session_auth_hash()
            Session.objects.filter(pk=session.pk).update(session_data=store.encode(data))
