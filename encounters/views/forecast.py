from collections import Counter
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.forms.fields import Number
from campaigns.models import Member
from campaigns.web import Page, clean, page, seat
from campaigns.web.fragments import fragment
from campaigns.web.taps import refuse
from encounters import forecasts
from encounters.display import wording
from encounters.models import Combatant, Fight
from encounters.state.roster import Roster
from encounters.views.access import find_fight, open_fight
from rules.combat.tactics import IN_WORDS
from rules.forecast import special_tactics, spell_tactics
from rules.forecast.playout import LEFT_OUT, LONGEST
from rules.forecast.tally import RUNS, interval
from rules.forecast.what_if import with_numbers
from rules.refusal import Refusal
from sheets import access

MOST_OF_A_KIND = 200
MOST_BARS = 12


def _foes(roster: Roster) -> list[dict[str, Any]]:
    return [
        {"id": unit.id, "name": wording.told_apart(roster, unit), "count": count}
        for unit in roster.units.values()
        if not unit.side.is_party
        if (count := sum(not who.helpless and not who.creature.away for who in unit.members))
    ]


class WhatIfForm(forms.Form):
    def __init__(self, data: QueryDict, roster: Roster) -> None:
        super().__init__(data)
        self.groups = {f"group_{foe['id']}": foe["id"] for foe in _foes(roster)}
        self.fields = {name: Number(0, MOST_OF_A_KIND, required=False) for name in self.groups}


@page(gm=True)
def forecast(me: Member, query: QueryDict, fight_id: int) -> Page:
    roster = open_fight(me, fight_id)
    context = {
        "fight_id": fight_id,
        "name": roster.fight.name,
        "foes": _foes(roster),
        "tactics": IN_WORDS,
        "spell_tactics": spell_tactics.IN_WORDS,
        "special_tactics": special_tactics.IN_WORDS,
        "left_out": LEFT_OUT,
        "longest": LONGEST,
    }
    return Page("encounters/forecast.html", context)


@require_POST
def start(request: HttpRequest, campaign_id: int, fight_id: int) -> HttpResponse:
    """It changes no play state, so it doesn't go through the runner."""
    me = seat(request, campaign_id, gm=True)
    roster = open_fight(me, fight_id)
    if "cancel" in request.POST:
        forecasts.cancel(me.user_id)
        return render(request, "encounters/forecast_result.html", {"stopped": True})
    form = WhatIfForm(request.POST, roster)
    try:
        numbers = {form.groups[name]: n for name, n in clean(form).items() if n is not None}
        scene = with_numbers(forecasts.scene_of(roster), numbers)
        token = forecasts.start(me.user_id, scene, seed=f"{campaign_id}:{fight_id}")
    except Refusal as refusal:
        return refuse(request, refusal)
    context = {
        "campaign_id": campaign_id,
        "fight_id": fight_id,
        "token": token,
        "runs": 0,
        "of": RUNS,
    }
    return render(request, "encounters/forecast_result.html", context)


@fragment(gm=True)
def progress(me: Member, query: QueryDict, fight_id: int, token: str) -> Page:
    fight = find_fight(me, fight_id)
    tally = forecasts.progress(me.user_id, token)
    context: dict[str, Any] = {
        "campaign_id": me.campaign_id,
        "fight_id": fight_id,
        "of": RUNS,
        "stopped": tally is None,
    }
    if tally is not None:
        context |= {"token": "" if tally.get("done") else token, "runs": tally.get("runs", 0)}
    if tally:
        context |= _results(me, fight, tally)
    return Page("encounters/forecast_result.html", context)


def _results(me: Member, fight: Fight, tally: dict[str, Any]) -> dict[str, Any]:
    runs = tally["runs"]

    def bar(label: str, count: int) -> dict[str, Any]:
        low, high = (round(100 * end) for end in interval(count, runs))
        share = round(100 * count / runs)
        return {
            "label": label,
            "share": share,
            "low": low,
            "high": high,
            "margin": max(share - low, high - share),
        }

    ours = Combatant.objects.filter(group__side__fight=fight, group__side__is_party=True)
    party = access.creatures(me).filter(pk__in=ours.values("creature"), dead=False, away=False)
    rounds = {int(length): count for length, count in tally["rounds"].items()}
    heights = Counter[int]()
    for length, count in rounds.items():
        heights[min(length, MOST_BARS)] += count
    return {
        "headline": [
            bar("The party wins", tally["wins"]),
            bar("A player character dies", tally["mournings"]),
            bar("Anyone of the party dies", tally["losses"]),
        ],
        "risks": [
            bar(str(c), tally["deaths"].get(str(c.pk), 0)) for c in party.order_by("kind", "pk")
        ],
        "spells": [bar(name, count) for name, count in tally["spells"].items() if count],
        "not_cast": [name for name, count in tally["spells"].items() if not count],
        "left_out": [(why, list(whose.items())) for why, whose in tally["left_out"].items()],
        "mean": sum(length * count for length, count in rounds.items()) / runs,
        "lengths": [
            {
                "label": f"{length}+" if length == MOST_BARS else length,
                "share": round(100 * heights[length] / runs),
                "height": round(100 * heights[length] / max(heights.values())),
            }
            for length in range(1, max(heights) + 1)
        ],
    }
