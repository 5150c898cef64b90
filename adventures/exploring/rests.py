"""The hourly rest in a dungeon, and the weariness of those who miss it (E2)."""

from adventures.exploring import party
from campaigns.act import Act, Stale
from campaigns.actions import clock
from campaigns.actions.clock import Stretch, Tick
from campaigns.log.lines import strong
from campaigns.models import Campaign
from rules import exploring
from rules.exploring import WEARINESS, WEARY
from rules.time import TURN
from sheets import access
from sheets.actions import conditions
from sheets.models import Effect


def turns_on_the_go(campaign: Campaign) -> int:
    return exploring.turns_since(campaign.last_rest, campaign.clock)


def weariness(campaign: Campaign) -> list[Effect]:
    """That of the absent too, who would otherwise come back weary next week."""
    friends = [each.pk for each in access.friends(campaign)]
    effects = campaign.snapshot.filter(Effect, creature__in=friends)
    return [effect for effect in effects if effect.name == WEARY and effect.ends_at is None]


def is_party_weary(campaign: Campaign) -> bool:
    here = {each.pk for each in party.here(campaign)}
    return any(effect.creature_id in here for effect in weariness(campaign))


def is_missed(campaign: Campaign) -> bool:
    """And the GM has yet to say what comes of it."""
    return (
        campaign.rests_hourly
        and exploring.missed_the_rest(turns_on_the_go(campaign))
        and bool(party.here(campaign))
        and not is_party_weary(campaign)
    )


def rest(act: Act) -> None:
    clock.pass_time(act, Stretch("The party rests for a turn", TURN))
    _refresh(act)


def sleep(act: Act, tick: Tick) -> None:
    """Even a night that is broken is rest enough."""
    if tick.resting:
        _refresh(act)


def _refresh(act: Act) -> None:
    if act.campaign.rests_hourly:
        act.change(act.campaign, last_rest=act.campaign.clock)
    if weary := weariness(act.campaign):
        conditions.end(act, *act.campaign.snapshot.with_related(weary, "creature"))


def tire(act: Act) -> None:
    _check_it_is_missed(act)
    act.say("The party is ", strong("weary"), f": {WEARINESS} to hit and damage until it rests.")
    everyone = party.here(act.campaign)
    conditions.begin(act, everyone, WEARY, None, told=False, attack=WEARINESS, damage=WEARINESS)


def excuse(act: Act) -> None:
    _check_it_is_missed(act)
    act.change(act.campaign, last_rest=act.campaign.clock)
    act.say("The missed rest is let go.", secret=True)


def _check_it_is_missed(act: Act) -> None:
    if not is_missed(act.campaign):
        raise Stale("No rest has been missed, or it is already dealt with.")
