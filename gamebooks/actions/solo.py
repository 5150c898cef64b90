"""Starting a game alone: a barbarian in a private campaign of their own."""

from django.db import transaction

from campaigns import runner
from campaigns.act import Act
from campaigns.models import Entry, Member, User
from gamebooks.actions import playthroughs
from gamebooks.library import shelf
from sheets.barbarians import actions
from sheets.models import Barbarian


@transaction.atomic
def start(user: User, name: str, book: str, *, forgiving: bool, key: str = "") -> Barbarian:
    """With no `book`, it is free play. The same `key` and name again start nothing new."""
    for seat in Member.objects.filter(user=user, campaign__solo=True, campaign__name=name):
        started = Entry.objects.filter(campaign=seat.campaign_id, key=f"{seat.pk}:{key}")
        if started.exists() and (barbarian := Barbarian.objects.filter(player=seat).first()):
            return barbarian

    def set_out(act: Act) -> None:
        act.kind = Entry.Kind.FINAL
        barbarian = actions.create(act, name, act.me)
        if book:
            playthroughs.begin(act, barbarian, shelf.current_edition(user, book), book)

    me = runner.start_solo(user, name, forgiving=forgiving)
    runner.run(me, set_out, key=key)
    return Barbarian.objects.get(player=me)
