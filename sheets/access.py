"""Who may see and run which creature."""

from operator import attrgetter

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from campaigns.models import Campaign, Member
from campaigns.web import fetch
from sheets.models import Creature, Item

# Naming these, and not excluding monsters, lets the index pass over a campaign's many dead foes.
FRIENDS = [kind for kind in Creature.Kind if kind != Creature.Kind.MONSTER]


def creatures(me: Member) -> QuerySet[Creature]:
    return Creature.objects.filter(campaign=me.campaign_id)


def party(me: Member) -> QuerySet[Creature]:
    """Characters first, then hirelings and pets, each in the order they came."""
    return creatures(me).filter(kind__in=FRIENDS).order_by("kind", "pk")


def friends(campaign: Campaign) -> list[Creature]:
    """The party as the snapshot has it, in the same order."""
    return sorted(campaign.snapshot.filter(Creature, kind__in=FRIENDS), key=attrgetter("kind"))


def runs(me: Member, creature: Creature) -> bool:
    mine = me.pk in (creature.player_id, creature.lent_to_id) and not creature.is_monster
    return me.is_gm or mine


def run_by(me: Member) -> QuerySet[Creature]:
    return party(me).filter(Q(player=me) | Q(lent_to=me))


def living_run_by(me: Member) -> list[Creature]:
    return [c for c in friends(me.campaign) if me.pk in (c.player_id, c.lent_to_id) and not c.dead]


def my_creature(me: Member, pk: int) -> Creature:
    return my_creatures(me, [pk])[0]


def my_creatures(me: Member, pks: list[int]) -> list[Creature]:
    asked_for = me.campaign.snapshot.filter(Creature, pk__in=pks)
    found = {c.pk: c for c in asked_for if me.is_gm or not c.secret}
    if len(found) < len(set(pks)):
        raise Http404("That creature isn't here any more.")
    if not all(runs(me, creature) for creature in found.values()):
        raise PermissionDenied("That is someone else's sheet.")
    return [found[pk] for pk in pks]


def my_item(me: Member, pk: int, *, looting: bool = False) -> Item:
    """An item of mine, or one in the stash. Anyone can loot a fallen friend, or unload a mule."""
    item = fetch(me, Item.objects.exclude(owner__archived=True).select_related("owner"), pk)
    is_open = looting and item.owner and (item.owner.dead or item.owner.carries)
    if item.owner and not runs(me, item.owner) and not is_open:
        raise PermissionDenied("That is someone else's gear.")
    return item


def hidden_creatures(campaign: Campaign) -> list[str]:
    hidden = campaign.snapshot.everything(Creature, hidden=True)
    not_met = campaign.snapshot.everything(Creature, met=False)
    return [creature.ref for creature in hidden + not_met]
