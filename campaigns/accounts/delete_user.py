"""Deleting a user. The log and their characters belong to their campaigns, and stay."""

from functools import partial

from django.db import transaction

from campaigns import runner
from campaigns.act import Act
from campaigns.actions import members
from campaigns.models import Campaign, Entry, Member, Reclaim, User

# Holds the old seats that the log points at. Nobody can sign up with brackets in their name.
NOBODY = "(deleted)"


@transaction.atomic
def delete_account(user: User, by: str) -> None:
    """Refused, with nothing changed, if a campaign would be left without a GM."""
    seated = Member.everything.filter(user=user).values_list("campaign", flat=True)
    asking = Reclaim.everything.filter(user=user).values_list("campaign", flat=True)
    for campaign in Campaign.everything.filter(pk__in={*seated, *asking}).order_by("pk"):
        runner.run(runner.visitor(campaign, by, gm=True), partial(_leave_campaign, user=user))
    user.delete()


def _leave_campaign(act: Act, user: User) -> None:
    act.kind = Entry.Kind.FINAL
    nobody = User.objects.filter(username=NOBODY).first()
    nobody = nobody or User.objects.create_user(NOBODY, is_active=False)
    for request in Reclaim.everything.filter(campaign=act.campaign, user=user):
        act.change(request, user=nobody, archived=True)
    for seat in Member.everything.filter(campaign=act.campaign, user=user):
        if not seat.archived:
            members.remove(act, seat)
        act.change(seat, user=nobody)
    if act.campaign.solo:
        members.archive(act, True)
    act.say("Someone's account is deleted.", secret=True)
