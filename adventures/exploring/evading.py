"""Getting away from a wanderer before any fight (E5)."""

from adventures.exploring import party, wanderers
from adventures.models.exploring import Wanderer
from campaigns.act import Act, Stale
from campaigns.log.lines import Part, die, good, harm
from campaigns.models import Campaign
from encounters.display.wording import feet_a_round
from rules import evasion
from rules.evasion import Band
from rules.refusal import Refusal


def bands(wanderer: Wanderer, campaign: Campaign) -> tuple[Band, Band]:
    """The party, and its pursuers."""
    runners, kinds = party.able(campaign), wanderer.kinds
    ours = evasion.pace_of_runners(who.feet for who in runners)
    theirs = evasion.pace_of_monsters(kind.speed for kind in kinds)
    return (
        Band(max(1, len(runners)), ours, wanderer.party_surprised),
        Band(max(1, sum(kind.count for kind in kinds)), theirs, wanderer.foes_surprised),
    )


def speeds(wanderer: Wanderer, runners: Band, pursuers: Band) -> str:
    """Such as "20′ against 60′", as the tracker says it."""
    is_known = any(kind.speed == pursuers.speed for kind in wanderer.kinds)
    guess = "" if is_known else " (a guess)"
    return f"{feet_a_round(runners.speed)} against {feet_a_round(pursuers.speed)}{guess}"


def evade(act: Act, wanderer: Wanderer, terrain: int) -> None:
    if not wanderer.foes:
        raise Refusal("Nobody is named to run from. Name the foes first.")
    runners, pursuers = bands(wanderer, act.campaign)
    if evasion.slips_away(runners, pursuers):
        _get_away(act, "The party has surprised them. ")
    elif wanderer.outdoors:
        _evade_outdoors(act, wanderer, evasion.evade(runners, pursuers, act.dice, terrain))
    elif evasion.outruns(runners, pursuers):
        _get_away(act, f"The party runs, {speeds(wanderer, runners, pursuers)}. ")
    else:
        _give_chase(act, wanderer)
        told = f"The party runs, {speeds(wanderer, runners, pursuers)}. "
        act.say(told, harm("They give chase."), secret=True)


def _evade_outdoors(act: Act, wanderer: Wanderer, tried: evasion.Evasion) -> None:
    working: list[Part] = ["Evasion is certain"]
    if tried.roll is not None:
        working = ["Evasion ", die(tried.roll), f" against {tried.chance}%"]
    if tried.pursuit is not None:
        working += [", pursuit ", die(tried.pursuit), f" against {evasion.CATCHING_UP}%"]
    if tried.escaped:
        _get_away(act, [working, ". "])
    elif tried.caught:
        act.say(working, ". ", harm("The party is caught."), secret=True)
        wanderers.fight(act, wanderer)
        act.quiet = False
    else:
        _give_chase(act, wanderer)
        act.say(working, ". The party is followed, and may try again tomorrow.", secret=True)


def drop(act: Act, wanderer: Wanderer, bait: str) -> None:
    if wanderer.outdoors or not wanderer.is_chasing:
        raise Stale("Nothing is chasing the party through a dungeon.")
    face, stops = evasion.drop(bait, act.dice)
    dropped: Part = [f"{bait.capitalize()} is dropped ", die(face), ". "]
    if stops:
        _get_away(act, [dropped, "They stop for it. "])
    else:
        act.say(dropped, harm("The chase goes on."), secret=True)


def _give_chase(act: Act, wanderer: Wanderer) -> None:
    """After which nobody is surprised."""
    act.change(wanderer, is_chasing=True, party_surprised=False, foes_surprised=False)


def _get_away(act: Act, how: Part) -> None:
    act.change(act.campaign, wanderer=False)
    act.say(how, good("The party gets away."), secret=True)
