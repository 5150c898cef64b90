"""Bleeding out, the Black Gates, and what comes after a death (C9-C11)."""

from typing import Any

from campaigns.act import Act, Stale
from campaigns.actions.clock import Tick
from campaigns.log.lines import Part, Span, die, good, harm, strong
from campaigns.models import Campaign, Member
from rules import dying
from rules.health import BLACK_GATES
from rules.refusal import Refusal
from sheets import access
from sheets.actions import heaps, hit_points
from sheets.models import Creature, Gates

Outcome = Gates.Outcome


def _bleeding(campaign: Campaign) -> list[Creature]:
    friends = campaign.snapshot.filter(Creature, kind__in=access.FRIENDS)
    return [creature for creature in friends if creature.bleeding_since is not None]


def is_anyone_bleeding(act: Act) -> bool:
    return bool(_bleeding(act.campaign))


def confirm_passing_time(act: Act) -> str:
    names = " and ".join(str(creature) for creature in _bleeding(act.campaign))
    return names and f"{names}: still bleeding. That much time would take them to the Black Gates."


def due(act: Act) -> list[int]:
    return [act.campaign.clock + 1] if is_anyone_bleeding(act) else []


def bleed(act: Act, tick: Tick) -> bool:
    arrived = False
    for creature in _bleeding(act.campaign):
        if bled := dying.bleed(creature.health, creature.bleeding_since, act.campaign.clock):
            hit_points.set_hit_points(act, creature, bled.hp)
            gates = dying.at_the_gates(creature.health)
            end = strong(" The Black Gates open.") if gates else ""
            act.say(creature.named, " bleeds to ", harm(f"{creature.hp} HP"), ".", end)
            arrived |= gates
    return arrived


def first_aid(act: Act, creature: Creature, by: Span | None = None) -> None:
    if creature.bleeding_since is None:
        raise Stale(f"{creature} isn't bleeding.")
    act.change(creature, bleeding_since=None)
    helper: Part = [" by ", by] if by else ""
    act.say(creature.named, " is given first aid", helper, ". ", good("The bleeding stops."))


def _visit(act: Act, creature: Creature) -> Gates:
    if not dying.at_the_gates(creature.health):
        raise Stale(f"{creature} isn't at the Black Gates.")
    found = Gates.objects.filter(creature=creature, outcome=Outcome.OPEN).first()
    return found or act.add(Gates, creature=creature)


def describe(act: Act, creature: Creature, vision: str) -> None:
    visit = _visit(act, creature)
    if visit.last_breath:
        raise Stale("The Last Breath has been drawn.")
    act.change(visit, vision=vision)
    act.say(creature.named, " sees the Black Gates: ", Span(vision, "vision"))


def draw_last_breath(act: Act, creature: Creature) -> None:
    visit = _visit(act, creature)
    if visit.last_breath:
        raise Stale("The Last Breath has been drawn.")
    if not visit.vision and not act.me.is_gm:
        raise Refusal("First tell the table what you see at the Gates.")
    faces, fate = dying.last_breath(str(creature), act.dice)
    act.change(visit, last_breath=list(faces))
    told = " Death has a bargain to offer." if fate == "bargain" else ""
    act.say(creature.named, " draws the Last Breath: ", map(die, faces), told)
    if fate != "bargain":
        _leave(act, visit, creature, Outcome.LIVED if fate == "lives" else Outcome.DIED)


def offer(act: Act, creature: Creature, bargain: str) -> None:
    visit = _visit(act, creature)
    if not visit.last_breath:
        raise Stale("Death bargains only on a Last Breath of 7 to 9.")
    act.change(visit, bargain=bargain)
    act.say("Death's bargain with ", creature.named, ": ", Span(bargain, "vision"))


def answer(act: Act, creature: Creature, *, accept: bool, seen: str) -> None:
    visit = _visit(act, creature)
    if not visit.bargain or visit.bargain != seen:
        raise Stale("Death's offer isn't what it was. Read it again.")
    _leave(act, visit, creature, Outcome.BARGAINED if accept else Outcome.REFUSED)


def decide(act: Act, visit: Gates, outcome: Outcome) -> None:
    """State how a visit to the Gates ends, with no Last Breath."""
    _leave(act, visit, visit.creature, outcome)


def _leave(act: Act, visit: Gates, creature: Creature, outcome: Outcome) -> None:
    act.change(visit, outcome=outcome)
    if outcome in (Outcome.DIED, Outcome.REFUSED):
        refused = " refuses the bargain, and" if outcome == Outcome.REFUSED else ""
        hit_points.kill(act, creature, f"{refused} passes through the Gates.")
        return
    act.change(creature, hp=0, bleeding_since=None)
    accepted = " takes the bargain, and" if outcome == Outcome.BARGAINED else ""
    act.say(creature.named, accepted, good(" comes back"), ": stable and unconscious, at 0 HP.")


def bargains(creature: Creature, campaign: Campaign) -> list[str]:
    visits = campaign.snapshot.filter(Gates, creature=creature.pk, outcome=Outcome.BARGAINED)
    return [visit.bargain for visit in visits]


def at_the_gates(me: Member) -> list[dict[str, Any]]:
    """What the whole table is shown of each who stands there."""
    if me.campaign.at_zero == "dies":
        return []
    there = [c for c in access.friends(me.campaign) if c.hp <= BLACK_GATES and not c.dead]
    ids = [creature.pk for creature in there]
    open_ = me.campaign.snapshot.filter(Gates, creature__in=ids, outcome=Outcome.OPEN)
    visits = {visit.creature_id: visit for visit in open_}
    return [
        {
            "id": creature.pk,
            "name": str(creature),
            "odds": {fate: f"{float(chance):.0%}" for fate, chance in dying.chances().items()},
            "mine": access.runs(me, creature),
            **{name: getattr(visit, name) for name in ("vision", "last_breath", "bargain")},
        }
        for creature in there
        for visit in [visits.get(creature.pk, Gates())]
    ]


def loot(act: Act, body: Creature) -> None:
    items = [item for item in heaps.carried_by(act, body) if item.quantity]
    if not body.dead or not items:
        raise Stale(f"There is nothing to take from {body}.")
    taken = ", ".join(item.amount(item.quantity) for item in items)
    act.say("The stash gets what ", body.named, " carried: ", strong(taken), ".")
    for item in items:
        heaps.move(act, item, None, item.quantity)


def bring_in_the_waiting(act: Act) -> None:
    for creature in Creature.objects.filter(campaign=act.campaign, waiting=True):
        act.change(creature, waiting=False, away=False)
        act.say(creature.named, " finds the party's camp, and joins them.")
