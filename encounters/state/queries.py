"""The rows of a fight. Every look at the tracker, and every tap on it, reads them."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.queries import Ids, prepared
from encounters.models import Combatant, Deed, Duel, Fight, Group, Side
from sheets.models import Creature, Wound
from spellbooks.models import Casting, Spellbook


@prepared
def fight(campaign_id: int, fight_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, pk=fight_id)


@prepared
def running(campaign_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, state=Fight.State.RUNNING)


@prepared
def unfinished(campaign_id: int) -> QuerySet[Fight]:
    fights = Fight.objects.filter(campaign=campaign_id)
    return fights.exclude(state=Fight.State.OVER).order_by("-pk")


@prepared
def last_finished(campaign_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, state=Fight.State.OVER).order_by("-pk")[:5]


@prepared
def sides(fight_id: int) -> QuerySet[Side]:
    """With the removed, as are the groups, combatants and creatures: a fight remembers them."""
    return Side.everything.filter(fight=fight_id).order_by("pk")


@prepared
def groups(side_ids: Ids) -> QuerySet[Group]:
    return Group.everything.filter(side__in=side_ids).order_by("pk")


@prepared
def combatants(group_ids: Ids) -> QuerySet[Combatant]:
    return Combatant.everything.filter(group__in=group_ids).order_by("pk")


@prepared
def creatures(campaign_id: int, ids: Ids) -> QuerySet[Creature]:
    found = Creature.everything.filter(campaign=campaign_id, pk__in=ids)
    return found.select_related("adventurer").order_by("pk")


@prepared
def deeds(fight_id: int, since_round: int) -> QuerySet[Deed]:
    return Deed.objects.filter(fight=fight_id, round__gte=since_round).order_by("pk")


@prepared
def castings(creature_ids: Ids) -> QuerySet[Casting]:
    under_way = Casting.objects.filter(creature__in=creature_ids, state__in=Casting.UNDER_WAY)
    return under_way.order_by("pk")


@prepared
def duels(fight_id: int, round_: int) -> QuerySet[Duel]:
    """Those over a spell that is under way, that wait on a blast, or were rolled in this round."""
    live = Q(casting__state__in=Casting.UNDER_WAY) | Q(blast__isnull=False) | Q(rolled_in=round_)
    return Duel.objects.filter(live, fight=fight_id).order_by("pk")


@prepared
def spellbooks(creature_ids: Ids) -> QuerySet[Spellbook]:
    return Spellbook.objects.filter(creature__in=creature_ids)


@prepared
def hurts(creature_ids: Ids, clock: int) -> QuerySet[Wound, tuple[int, Any]]:
    """Who lost HP in this round, and at which step of it."""
    wounds = Wound.objects.filter(creature__in=creature_ids, clock=clock, amount__gt=0)
    return wounds.values_list("creature", "step")


@prepared
def latest_wounds(creature_ids: Ids, clock: int) -> QuerySet[Wound]:
    return Wound.objects.filter(creature__in=creature_ids, clock=clock).order_by("-pk")[:30]
