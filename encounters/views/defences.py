"""The GM's say over immunities and regeneration (F2)."""

from django.http import QueryDict

from campaigns.act import Act, Stale
from campaigns.web import tap
from encounters.forms.targets import ids_in
from encounters.views.access import open_fight, picked_in
from sheets.actions import effects, regeneration
from sheets.models import Resisted


@tap(gm=True)
def overrule(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    rows = act.campaign.snapshot.filter(Resisted, pk__in=ids_in(data, "resisted"))
    here = [row for row in rows if row.creature_id in roster.everyone]
    if not here:
        raise Stale("That has already been overruled.")
    effects.overrule(act, act.campaign.snapshot.with_related(here, "creature"))


@tap(gm=True)
def scar(act: Act, data: QueryDict, fight_id: int) -> None:
    for who in picked_in(open_fight(act.me, fight_id), ids_in(data, "who")):
        regeneration.stop(act, who.creature)
