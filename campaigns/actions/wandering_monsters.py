"""Wandering-monster checks. Only the GM learns of them, and only a hit stops the clock."""

from campaigns.act import Act
from campaigns.actions.clock import Tick
from campaigns.log.lines import die, harm
from rules import exploring
from rules.time import TURN


def due(act: Act) -> list[int]:
    watch = act.campaign.watch()
    if not watch.chance:
        return []
    return [max(act.campaign.last_check + watch.turns * TURN, act.campaign.clock + 1)]


def check(act: Act, tick: Tick) -> bool:
    campaign, watch = act.campaign, act.campaign.watch()
    # A check that falls due in a fight waits until it is over.
    if (
        campaign.round
        or not watch.chance
        or campaign.clock < campaign.last_check + watch.turns * TURN
    ):
        return False
    face, hit = exploring.wandering_check(watch, act.dice)
    act.change(campaign, last_check=campaign.clock, wanderer=hit)
    outcome = harm("Something comes!") if hit else "Nothing."
    act.say(f"Wandering check, {campaign.time}: ", die(face, lit=hit), " ", outcome, secret=True)
    return hit


def go_to(act: Act, place: str) -> None:
    if act.change(act.campaign, place=place):
        act.change(act.campaign, last_check=act.campaign.clock, wanderer=False)
        where = "a safe place" if place == "safe" else f"the {place}"
        act.say(f"The party is in {where}.", secret=True)


def wave_off(act: Act) -> None:
    if act.change(act.campaign, wanderer=False):
        act.quiet = True
        act.say("The wandering monster is dealt with.", secret=True)
