"""Wandering-monster checks. Only the GM learns of them, and only a hit stops the clock."""

from collections.abc import Callable

from campaigns.act import Act
from campaigns.actions.clock import Tick
from campaigns.log.lines import die, harm
from rules import exploring
from rules.time import TURN

# Run when a check hits. A higher app adds here what says who comes.
arrivals: list[Callable[[Act], None]] = []


def due(act: Act, asleep: bool) -> list[int]:
    watch = act.campaign.watch_now(asleep=asleep)
    if not watch.chance:
        return []
    at, now = act.campaign.last_check + watch.turns * TURN, act.campaign.clock
    # One that is overdue waits for the end of the turn, or every later one would split a turn.
    return [at if at > now else now + TURN]


def check(act: Act, tick: Tick) -> bool:
    campaign, watch = act.campaign, act.campaign.watch_now(asleep=tick.resting)
    # A check that falls due in a fight waits until it is over.
    if (
        campaign.round
        or not watch.chance
        or campaign.clock < campaign.last_check + watch.turns * TURN
    ):
        return False
    face, hit = exploring.wandering_check(watch, act.dice)
    act.change(campaign, last_check=campaign.clock, wanderer=hit or campaign.wanderer)
    outcome = harm("Something comes!") if hit else "Nothing."
    act.say(f"Wandering check, {campaign.time}: ", die(face, lit=hit), " ", outcome, secret=True)
    if hit:
        for arrive in arrivals:
            arrive(act)
    return hit


def go_to(act: Act, place: str) -> None:
    if act.change(act.campaign, place=place):
        now = act.campaign.clock
        act.change(act.campaign, last_check=now, last_rest=now, wanderer=False)
        where = "a safe place" if place == "safe" else f"the {place}"
        act.say(f"The party is in {where}.", secret=True)


def wave_off(act: Act) -> None:
    if act.change(act.campaign, wanderer=False):
        act.quiet = True
        act.say("The wanderer passes.", secret=True)
