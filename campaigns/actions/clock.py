"""The campaign's one clock. A running fight moves it; otherwise the GM does.

Time touches every app, so each adds to the lists below in its `AppConfig.ready`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.act import Act, Stale
from campaigns.log.lines import Span, gm_only
from rules import exploring
from rules.refusal import Refusal
from rules.time import DAY, HOUR, TURN, Moment, duration

HANDS = ("clock", "step", "round", "phase")
# Something that works every round could otherwise hold the lock for a whole day of them.
MOST_PAUSES = 200


@dataclass(frozen=True)
class Tick:
    """The clock has just moved on from `before`. `resting` is whether the party is asleep."""

    before: int
    resting: bool = False


@dataclass(frozen=True)
class Stretch:
    told: str
    rounds: int
    # "night" gives a night's sleep at its end, and "day" a day's healing too.
    rest: str = ""


STRETCHES = {
    "round": Stretch("A round passes", 1),
    "turn": Stretch("A turn passes", TURN),
    "hour": Stretch("An hour passes", HOUR),
    "night": Stretch("The party beds down for the night", exploring.NIGHTS_REST, "night"),
    "day": Stretch("A day and a night pass", DAY, "night"),
    "rest-day": Stretch("The party takes a full day's rest", DAY, "day"),
}

# Run after every move, even one within a round, once the ticks have run.
steps: list[Callable[[Act], None]] = []
# Run when the round has changed. One that returns True needs a choice, and stops time there.
ticks: list[Callable[[Act, Tick], bool | None]] = []
# The coming rounds at which passing time must pause, so that things happen in order (T3).
alarms: list[Callable[[Act], Iterable[int]]] = []
# Alarms that are also told whether the party is asleep.
watches: list[Callable[[Act, bool], Iterable[int]]] = []
# Whether anything is counting rounds, which holds off rounding up to the turn (T5).
counting: list[Callable[[Act], bool]] = []
# Why the GM should be asked before more than a round passes, if there is a reason.
confirmations: list[Callable[[Act], str]] = []
# Run at the end of a night's sleep, and then at the end of a full day's rest (T4).
nights: list[Callable[[Act], None]] = []
rest_days: list[Callable[[Act], None]] = []


def move(
    act: Act, to: Moment, *, round: int | None = None, phase: str = "", resting: bool = False
) -> bool:
    """Returns whether something now needs a choice."""
    before = act.campaign.clock
    step = None if to.step is None else list(to.step)
    act.change(act.campaign, clock=to.clock, step=step, round=round, phase=phase)
    stops = [tick(act, Tick(before, resting)) for tick in ticks] if to.clock != before else []
    for each in steps:
        each(act)
    return any(stops)


def pass_time(act: Act, stretch: Stretch) -> None:
    if act.campaign.round:
        raise Refusal("A fight is moving the clock. End it or leave it for later first.")
    act.say(f"{stretch.told}.")
    broken = act.campaign.unfinished
    # Time spent awake in a broken night doesn't give up the night. Another rest does.
    rest_waits = bool(broken and broken["rest"] and not stretch.rest)
    if broken and broken["rest"] and stretch.rest:
        act.say(f"That takes the place of the broken rest, with {duration(broken['rounds'])} left.")
    end = act.campaign.clock + stretch.rounds
    stopped = _play_until(act, end, resting=bool(stretch.rest))
    if left := end - act.campaign.clock:
        if not rest_waits:
            act.change(act.campaign, unfinished={"rounds": left, "rest": stretch.rest})
        # What stopped it may be a secret, so the players are only told the time.
        stops = Span("Time stops at", "strong", public="It is")
        act.say(stops, f" {act.campaign.time}", gm_only(f", with {duration(left)} to go"), ".")
        return
    if stretch.rounds > TURN and not rest_waits:
        act.change(act.campaign, unfinished=None)
    if not stopped:
        round_up(act)
    if stretch.rest:
        act.say(f"It is {act.campaign.time}, and the party is rested.")
        for each in nights + (rest_days if stretch.rest == "day" else []):
            each(act)


def carry_on(act: Act) -> None:
    left = act.campaign.unfinished
    if not left:
        raise Stale("Nothing was left unfinished.")
    act.change(act.campaign, unfinished=None)
    pass_time(act, Stretch("The rest goes on" if left["rest"] else "Time goes on", **left))


def give_up(act: Act) -> None:
    left = act.campaign.unfinished
    if not left:
        raise Stale("Nothing was left unfinished.")
    act.change(act.campaign, unfinished=None)
    if left["rest"]:
        act.say("The party breaks camp without finishing its rest.")
    else:
        act.say(f"The clock stays at {act.campaign.time}.", secret=True)


def round_up(act: Act, *, in_mid_round: bool = False) -> None:
    """Once a fight is over and nothing is counting rounds, go on to the next turn.

    A round that has begun counts, or a fight won in its first would take no time.
    """
    campaign = act.campaign
    if campaign.after_fight and not campaign.round and not any(each(act) for each in counting):
        act.change(campaign, after_fight=False)
        turn = exploring.next_turn(campaign.calendar + in_mid_round)
        _play_until(act, turn - campaign.calendar_shift)


def _play_until(act: Act, end: int, *, resting: bool = False) -> bool:
    for _ in range(MOST_PAUSES):
        if (now := act.campaign.clock) >= end:
            return False
        due = [at for alarm in alarms for at in alarm(act)]
        due += [at for watch in watches for at in watch(act, resting)]
        pause = min([end, *(at for at in due if at > now)])
        if move(act, Moment(pause), resting=resting):
            break
    return True
