"""The one way to change play state: lock, authorise, act, log, notify, in one transaction."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.crypto import salted_hmac

from campaigns import raw_sql
from campaigns.act import Act, own_write
from campaigns.live import relay
from campaigns.models import Campaign, Entry, Member, User
from campaigns.snapshot import shared
from campaigns.snapshot.rows import Snapshot
from rules.dice import TableDice, Typed
from rules.house_rules import PHASED, HouseRules

Action = Callable[[Act], object]
# Apps add here what must follow from any action, as a part of it. Undo and redo only put back.
after_actions: list[Action] = []


def run(
    me: Member, action: Action, *, key: str = "", typed: Mapping[str, Typed] | None = None
) -> Entry | None:
    """Run `action` as `me`, whose campaign is brought up to date. Any exception undoes it all.

    Returns the log entry: the earlier one if `key` has been seen, None if nothing happened.
    With `typed`, the dice are the user's own, and `DiceNeeded` names those still missing.
    """
    key = f"{me.pk or ''}:{key or secrets.token_hex(12)}"
    with _locked(me):
        _authorise(me)
        if earlier := raw_sql.select(Entry, {"campaign_id": me.campaign_id, "key": key}):
            return earlier[0]
        # Only the server can work the seed out, and a rerun with the same key gets the same one.
        seed = salted_hmac("dice", f"{me.campaign_id}:{key}", algorithm="sha256").hexdigest()
        act = Act(me, TableDice(seed, typed))
        action(act)
        if not act.lines:
            assert not act.changes, "An action that changes something must say what."
            return None
        if act.kind not in (Entry.Kind.UNDO, Entry.Kind.REDO):
            for follow_up in after_actions:
                follow_up(act)
        return _record(act, key)


def visitor(campaign: Campaign, name: str, *, gm: bool = False) -> Member:
    """A stand-in for someone who acts without a seat: an admin, or a player who is joining."""
    return Member(campaign=campaign, name=name, role=Member.Role.GM if gm else Member.Role.PLAYER)


def start_campaign(user: User, name: str, house: HouseRules = PHASED) -> Member:
    """Create a campaign and return its GM's seat."""
    return _start(Campaign(name=name, **asdict(house)), user, Member.Role.GM)


def start_solo(user: User, name: str, *, forgiving: bool) -> Member:
    """Create a private campaign and return its only seat."""
    return _start(Campaign(name=name, solo=True, forgiving=forgiving), user, Member.Role.PLAYER)


def _start(campaign: Campaign, user: User, role: Member.Role) -> Member:
    def begin(act: Act) -> None:
        act.kind = Entry.Kind.FINAL
        act.add(Member, user=user, name=str(user)[:40], role=role)
        act.say(f"{campaign} begins.", secret=campaign.solo)

    with transaction.atomic():
        with own_write():
            campaign.save()
        run(visitor(campaign, str(user), gm=True), begin)
        return Member.objects.select_related("campaign").get(campaign=campaign)


@contextmanager
def _locked(me: Member) -> Iterator[None]:
    """A transaction in which my campaign is current, and has a snapshot of the action's own."""
    with transaction.atomic():
        (campaign,) = raw_sql.select(Campaign, {"id": me.campaign_id}, lock=True)
        me.campaign = campaign
        campaign.on_pages = shared.held_as_it_is(campaign)
        source = campaign.on_pages.snapshot if campaign.on_pages else None
        campaign.kept_snapshot = Snapshot(campaign.pk, source=source)
        try:
            yield
        finally:
            campaign.kept_snapshot = campaign.on_pages = None


def _authorise(me: Member) -> None:
    # The view checked this before the lock, and the seat may have been taken away since.
    as_it_was = {"id": me.pk, "user_id": me.user_id, "role": me.role, "archived": False}
    if me.pk and not raw_sql.select(Member, as_it_was):
        raise PermissionDenied("You no longer have this seat at the table.")


def _record(act: Act, key: str) -> Entry:
    campaign = act.campaign
    throws = act.dice.throws
    campaign.gm_revision += 1
    campaign.player_revision += act.player_lines is not None
    entry = Entry(
        campaign=campaign,
        member_id=act.me.pk,
        by=act.me.name,
        key=key,
        kind=Entry.Kind.ROLL if throws and act.kind == Entry.Kind.ACTION else act.kind,
        targets=act.targets,
        clock=campaign.calendar,
        round=campaign.round,
        phase=campaign.phase,
        lines=act.lines,
        player_lines=act.player_lines,
        quiet=act.quiet,
        dice=[
            {"label": t.ask.label, "sides": t.ask.sides, "faces": t.faces, "typed": t.typed}
            for t in throws
        ],
        changes=act.changes,
        used=sorted(act.used),
    )
    with own_write():
        raw_sql.update(campaign, ["gm_revision", "player_revision"])
        raw_sql.insert(entry)
    relay.announce(campaign)
    return entry
