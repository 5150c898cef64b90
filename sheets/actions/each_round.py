"""Conditions that hurt or heal each round."""

from django.db.models import F, Q

from campaigns import raw_sql
from campaigns.act import Act
from campaigns.actions.clock import Tick
from rules.dice import parse
from rules.health import BLACK_GATES
from sheets.actions import hit_points
from sheets.models import Effect


def _at_work(campaign_id: int) -> list[Effect]:
    # Mostly there are none, and the query below takes a millisecond to build.
    lasting = {"campaign_id": campaign_id, "archived": False, "each_round__gt": ""}
    if not raw_sql.select(Effect, lasting):
        return []
    effects = Effect.objects.filter(campaign=campaign_id).exclude(each_round="")
    alive = effects.filter(creature__dead=False, creature__archived=False, creature__met=True)
    alive = alive.exclude(clinger__dead=True)
    useful = Q(heals=False, creature__hp__gt=BLACK_GATES) | Q(
        heals=True, creature__hp__lt=F("creature__max_hp")
    )
    return list(alive.filter(useful).order_by("pk"))


def due(act: Act) -> list[int]:
    return [act.campaign.clock + 1] if _at_work(act.campaign.pk) else []


def hurt_or_heal(act: Act, tick: Tick) -> None:
    """Runs before the round's expiries, so that an effect of N rounds works N times."""
    for effect in _at_work(act.campaign.pk):
        creature = effect.creature  # Read now, since two effects may share it.
        amount = parse(effect.each_round)
        if effect.heals:
            hit_points.mend(act, [creature], amount, cause=effect.name)
        elif not creature.dead:
            hit_points.hurt(act, [creature], amount, cause=effect.name, threat=effect.threat)
