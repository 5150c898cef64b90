"""The steps of making a character. Until they are done, the sheet's page shows the next one."""

from typing import Any

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Page, clean, tap
from sheets import access
from sheets.actions import creation, creation_steps, random_characters
from sheets.display.creation_steps import step_card, step_of
from sheets.forms.creation_steps import (
    ChooseAncestryForm,
    ChooseClassForm,
    DetailsForm,
    RerollForm,
    StepForm,
)
from sheets.models import Adventurer
from sheets.stats import Stats
from sheets.views.access import stats_of


def next_step(me: Member, who: Stats, context: dict[str, Any]) -> Page | None:
    """Once there is a class, only the player is kept from the sheet, and only while they live."""
    step = step_of(who.sheet, me.campaign) if who.sheet else ""
    is_theirs = who.creature.player_id in (me.pk, None) and not who.creature.dead
    if not step or (who.class_.key and not is_theirs):
        return None
    context = context | step_card(step, who, me.campaign) | {"icon": who.creature.icon}
    return Page(f"sheets/making/{step}.html", context)


@tap()
def choose_ancestry(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_of(act.me, creature_id)
    creation.choose_ancestry(act, who, clean(ChooseAncestryForm(data, act.campaign))["ancestry"])


@tap()
def reroll(act: Act, data: QueryDict, creature_id: int) -> None:
    creation.reroll(act, stats_of(act.me, creature_id), clean(RerollForm(data))["ability"])


@tap()
def choose_class(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_of(act.me, creature_id)
    creation.choose_class(act, who, clean(ChooseClassForm(data, act.campaign))["character_class"])


@tap()
def buy_kit(act: Act, data: QueryDict, creature_id: int) -> None:
    creation_steps.buy_kit(act, stats_of(act.me, creature_id))


def _to_the_shop(entry: Entry) -> str:
    (ref,) = entry.changes
    sheet = Adventurer.everything.get(pk=ref.partition(":")[2])
    return reverse("shop", args=[entry.campaign_id, sheet.creature_id])


@tap(then=_to_the_shop)
def shop_instead(act: Act, data: QueryDict, creature_id: int) -> None:
    creation_steps.skip(act, stats_of(act.me, creature_id), Adventurer.Step.KIT)


@tap()
def set_details(act: Act, data: QueryDict, creature_id: int) -> None:
    who, form = stats_of(act.me, creature_id), DetailsForm(data)
    chosen = clean(form)
    creation_steps.set_details(act, who, chosen["alignment"], chosen["languages"], form.own_traits)


@tap()
def skip(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_of(act.me, creature_id)
    creation_steps.skip(act, who, clean(StepForm(data))["step"], and_the_rest="rest" in data)


@tap()
def roll_the_rest(act: Act, data: QueryDict, creature_id: int) -> None:
    random_characters.finish(act, access.my_creature(act.me, creature_id))
