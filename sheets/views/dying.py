"""First aid, the Black Gates, sundered shields, and the list of the fallen."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Page, clean, fetch, page, tap
from rules.refusal import Refusal
from rules.time import time_of_day
from sheets import access, stats
from sheets.actions import damage_reduction, dying
from sheets.barbarians import display as barbarian_cards
from sheets.display import classes
from sheets.forms.dying import AnswerForm, GatesTextForm, SunderForm
from sheets.models import Gates
from sheets.views.access import stats_of


@tap()
def first_aid(act: Act, data: QueryDict, creature_id: int) -> None:
    """A player needs someone on their feet to give it, and in a fight it takes their action."""
    patient = fetch(act.me, access.party(act.me), creature_id)
    if not act.me.is_gm:
        if act.campaign.round:
            raise Refusal("In a fight, first aid takes an action. Declare it on the Fight tab.")
        mine = stats.load(access.run_by(act.me).filter(away=False), act.campaign)
        if all(who.helpless for who in mine):
            raise Refusal("Nobody of yours is on their feet to give it. Ask a friend.")
    dying.first_aid(act, patient)


@tap()
def describe(act: Act, data: QueryDict, creature_id: int) -> None:
    dying.describe(act, access.my_creature(act.me, creature_id), clean(GatesTextForm(data))["text"])


@tap()
def last_breath(act: Act, data: QueryDict, creature_id: int) -> None:
    dying.draw_last_breath(act, access.my_creature(act.me, creature_id))


@tap(gm=True)
def offer(act: Act, data: QueryDict, creature_id: int) -> None:
    dying.offer(act, access.my_creature(act.me, creature_id), clean(GatesTextForm(data))["text"])


@tap()
def answer(act: Act, data: QueryDict, creature_id: int) -> None:
    dying.answer(act, access.my_creature(act.me, creature_id), **clean(AnswerForm(data)))


@tap()
def sunder(act: Act, data: QueryDict, creature_id: int) -> None:
    who, form = stats_of(act.me, creature_id), clean(SunderForm(data))
    damage_reduction.answer_offer(act, who, form["wound"], sunder=form["sunder"])


@tap()
def loot(act: Act, data: QueryDict, creature_id: int) -> None:
    bodies = access.creatures(act.me) if act.me.is_gm else access.party(act.me)
    dying.loot(act, fetch(act.me, bodies, creature_id))


@page()
def fallen(me: Member, query: QueryDict) -> Page:
    dead = access.party(me).filter(dead=True).select_related("player").order_by("-died_at", "-pk")
    visits = {
        v.creature_id: v for v in Gates.objects.filter(campaign=me.campaign_id).order_by("pk")
    }
    tombs = [
        _tomb(who, visits.get(who.creature.pk, Gates())) for who in stats.load(dead, me.campaign)
    ]
    return Page("sheets/fallen.html", {"tombs": tombs, "barbarians": barbarian_cards.fallen(me)})


def _tomb(who: stats.Stats, visit: Gates) -> dict[str, object]:
    creature = who.creature
    return {
        "id": creature.pk,
        "name": str(creature),
        "class_and_level": classes.class_and_level(who),
        "player": str(creature.player or ""),
        "died": time_of_day(creature.died_at) if creature.died_at is not None else "",
        "vision": visit.vision,
        "refused": visit.bargain if visit.outcome == Gates.Outcome.REFUSED else "",
        "carried": [(item.pk, item.amount(item.quantity)) for item in who.items if item.quantity],
    }
