"""Saves, ability checks and attacks, rolled from a sheet."""

from django.http import QueryDict

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.web import clean, tap
from sheets import access, stats
from sheets.actions import (
    damage_reduction,
    helpless,
    rolls,
)
from sheets.forms.rolls import CheckForm, SaveForm
from sheets.views.access import stats_of, stats_to_act


@tap()
def save(act: Act, data: QueryDict) -> None:
    form = clean(SaveForm(data))
    creatures = access.my_creatures(act.me, form["who"])
    rolls.save(act, stats.load(creatures, act.campaign), form["against"])


@tap()
def check(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_of(act.me, creature_id)
    rolls.ability_check(act, who, clean(CheckForm(data))["ability"])


@tap()
def attack(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_to_act(act.me, creature_id)
    weapon = next((w for w in who.weapons if w.key == data.get("weapon")), None)
    if weapon is None:
        raise Stale(f"{who.creature} no longer has that weapon.")
    helpless.allow_action(act, who, anyway=data.get("answer") == gm_override.ANYWAY)
    damage_reduction.close_offers(act, [who])
    rolls.attack(act, who, weapon)
