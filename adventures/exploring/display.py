"""What the clock's panel shows, and what it is waiting on the GM for."""

import re
from collections.abc import Sequence
from typing import Any

from adventures.exploring import evading, foes, party, rests, wanderers
from adventures.models.exploring import Wanderer
from campaigns.models import Campaign, Member
from encounters.actions.surprise_and_reaction import speakers_modifier
from rules import evasion
from rules.exploring import BURNS, PLACES, TURNS_BETWEEN_RESTS
from rules.time import duration
from sheets import stats
from sheets.actions import light, lycanthropy
from sheets.display import load
from sheets.models import Creature, Curse


def exploring_panel(me: Member) -> dict[str, Any]:
    """The context of `clock.html` and `prompts.html`."""
    campaign = me.campaign
    lights = light.tags(campaign)
    here = stats.load(party.here(campaign), campaign)
    clock: dict[str, Any] = {
        "pace": load.pace(here, campaign.house),
        "hour": _hour(campaign) if campaign.rests_hourly else None,
        "moon": _moon(me),
    }
    context = {"clock": clock, "lights": lights}
    if me.is_gm:
        watch = campaign.watch()
        burning = [each for each in lights if each["burning"]]
        needs_light = campaign.place == "dungeon" and all(each["low"] for each in burning)
        in_view = _lights_carried(here) if needs_light else []
        clock |= {
            "places": list(PLACES),
            "place": campaign.place,
            "watch": str(watch) if watch.chance else "",
            "may_rest": campaign.rests_hourly or rests.is_party_weary(campaign),
            "lights_in_view": in_view,
            "other_lights": [kind for kind in BURNS if kind not in in_view],
        }
        context["prompts"] = prompts(campaign)
    return context


def _lights_carried(here: Sequence[stats.Stats]) -> list[str]:
    """Or else a torch, since not every table lists its gear."""
    carried = {light.kind_of(item) for who in here for item in who.items if item.quantity}
    return [kind for kind in BURNS if kind in carried] or ["torch"]


def _hour(campaign: Campaign) -> dict[str, object]:
    turns = rests.turns_on_the_go(campaign)
    return {
        "turns": turns,
        "boxes": [(turn, turn <= turns) for turn in range(1, TURNS_BETWEEN_RESTS + 1)],
        "rest_is_due": turns >= TURNS_BETWEEN_RESTS,
    }


def _moon(me: Member) -> dict[str, object] | None:
    """Only a table with a curse minds the moon, and a monster's curse is the GM's secret."""
    campaign = me.campaign
    ids = [curse.creature_id for curse in campaign.snapshot.filter(Curse)]
    cursed = [each for each in campaign.snapshot.filter(Creature, pk__in=ids) if not each.dead]
    if not any(me.is_gm or not each.is_monster for each in cursed):
        return None
    moon, date = campaign.moon, campaign.calendar
    return {"phase": moon.phase(date), "wait": moon.nights_to_full(date)}


def prompts(campaign: Campaign) -> dict[str, object]:
    left, wanderer = campaign.unfinished, wanderers.at_hand(campaign)
    what = "The rest was broken" if left and left["rest"] else "Time was stopped"
    return {
        "moon": lycanthropy.full_moon_is_unanswered(campaign),
        "something_comes": campaign.wanderer,
        "wanderer": wanderer and _card(wanderer, campaign),
        "missed_rest": rests.is_missed(campaign),
        "unfinished": left and f"{what} with {duration(left['rounds'])} to go.",
        "give_up": "Break camp" if left and left["rest"] else "Stop here",
    }


def _card(wanderer: Wanderer, campaign: Campaign) -> dict[str, object]:
    runners, pursuers = evading.bands(wanderer, campaign)
    speaker = wanderers.speaker_of(wanderer, campaign)
    rolls_to_evade = wanderer.outdoors and not evasion.slips_away(runners, pursuers)
    return {
        "id": wanderer.pk,
        "table": wanderer.table,
        "roll": wanderer.roll,
        "problem": wanderer.problem,
        **_wording(wanderer),
        "has_foes": bool(wanderer.foes),
        "guesses": [kind.plural for kind in wanderer.kinds if kind.is_a_guess],
        "hidden": [str(kind) for kind in wanderer.kinds if kind.hidden],
        "how_far": wanderer.how_far,
        "surprise": wanderers.surprise(wanderer),
        "mood": wanderers.mood(wanderer, campaign),
        "speaker": speaker and _speaker(speaker),
        "speakers": [(who.creature.pk, _speaker(who)) for who in party.speakers(campaign)],
        "chase": wanderer.is_chasing and evading.speeds(wanderer, runners, pursuers),
        "baits": evasion.BAITS if wanderer.is_chasing and not wanderer.outdoors else (),
        "grounds": [
            (ground, evasion.chance_outdoors(runners, pursuers, bonus))
            for ground, bonus in evasion.TERRAIN.items()
            if rolls_to_evade
        ],
    }


def _speaker(who: stats.Stats) -> str:
    return f"{who.creature} ({speakers_modifier(who):+})"


def _wording(wanderer: Wanderer) -> dict[str, str]:
    """`who` would fight. If the row opens with just them, `doing` is the rest of it."""
    row, kinds = " ".join(wanderer.text.splitlines()), wanderer.kinds
    if len(kinds) == 1:
        (kind,) = kinds
        names = "|".join(map(re.escape, (kind.plural, kind.name)))
        if opening := re.match(rf"{kind.count} (?:{names})\b", row, re.IGNORECASE):
            return {"who": opening[0], "doing": foes.without_figures(row[opening.end() :])}
    return {"who": str(wanderer), "row": "" if wanderer.named else row}
