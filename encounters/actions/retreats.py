"""Withdrawing, retreating, getting away and coming back (F3)."""

from collections.abc import Iterable, Sequence

from campaigns.act import Act, Stale
from campaigns.log.lines import Part
from encounters.actions import declarations
from encounters.display import wording
from encounters.now_list.handlers import LineHandler
from encounters.state.fates import flight_conditions
from encounters.state.roster import Roster
from rules.combat import retreats
from rules.combat.declarations import Intent
from rules.combat.retreats import Flee, GetAway, Retreat, Withdraw
from sheets.actions import conditions
from sheets.stats import Stats


class WithdrawHandler(LineHandler[Withdraw], handles=Withdraw):
    verb = "Do it"
    players_may = True

    def describe(self, roster: Roster, line: Withdraw, *, for_players: bool = False) -> str:
        how_far = wording.distance(roster, line.who, halved=True, for_players=for_players)
        return f"withdraws {how_far}"

    def perform(self, act: Act, roster: Roster, line: Withdraw, *, sure: bool) -> None:
        tell(act, roster, line.who, " makes a fighting withdrawal.", " make a fighting withdrawal.")


class RetreatHandler(LineHandler[Retreat], handles=Retreat):
    verb = "Do it"
    players_may = True

    def describe(self, roster: Roster, line: Retreat, *, for_players: bool = False) -> str:
        how_far = wording.distance(roster, line.who, for_players=for_players)
        return f"runs {how_far}: +2 to be hit, no shield"

    def perform(self, act: Act, roster: Roster, line: Retreat, *, sure: bool) -> None:
        tell(act, roster, line.who, " retreats.", " retreat.")


class FleeHandler(RetreatHandler, handles=Flee):
    def perform(self, act: Act, roster: Roster, line: Retreat, *, sure: bool) -> None:
        tell(act, roster, line.who, " flees.", " flee.")


class GetAwayHandler(LineHandler[GetAway], handles=GetAway):
    verb = "Gone"
    overrule = "Followed"

    def describe(self, roster: Roster, line: GetAway, *, for_players: bool = False) -> str:
        return "out of the fight, unless followed"

    def once_done(self, roster: Roster, line: GetAway) -> str:
        return "ran last round"

    def perform(self, act: Act, roster: Roster, line: GetAway, *, sure: bool) -> None:
        if sure:
            still = " followed, and still in the fight."
            tell(act, roster, line.who, f" is{still}", f" are{still}")
        else:
            take_out(act, roster, line.who)
            tell(act, roster, line.who, " is out of the fight.", " are out of the fight.")


def tell(act: Act, roster: Roster, ids: Sequence[int], of_one: str, of_several: str) -> None:
    """The hidden have a line of their own, or the verb would count them for players."""
    for secret in (False, True):
        everyone = (roster.everyone[pk].creature for pk in ids)
        if these := [creature for creature in everyone if creature.secret == secret]:
            named: Part = conditions.named(these)
            unit = roster.units[roster.places[these[0].pk].group_id]
            if [creature.pk for creature in these] == [who.creature.pk for who in unit.able]:
                named = roster.named(creature.pk for creature in these)
            act.say(named, of_several if these[1:] else of_one, secret=secret)


def take_out(act: Act, roster: Roster, ids: Iterable[int]) -> None:
    by_condition: dict[str, list[int]] = {}
    for pk in ids:
        by_condition.setdefault(retreats.condition_once_away(roster.battle, pk), []).append(pk)
    for name, these in by_condition.items():
        creatures = [roster.everyone[pk].creature for pk in these]
        conditions.begin(act, creatures, name, None, told=False)
    if everyone := [pk for these in by_condition.values() for pk in these]:
        stop_running(act, roster, everyone)


def stop_running(act: Act, roster: Roster, ids: Sequence[int]) -> None:
    """Or the declaration would stand, and take them out again as soon as they were back."""
    for unit in roster.units.values():
        if these := [pk for pk in unit.ids if pk in ids]:
            declarations.store(act, roster, these, Intent())


def come_back(act: Act, roster: Roster, who: Stats) -> None:
    if not (away := flight_conditions(who)):
        raise Stale(f"{who.creature} hasn't run from this fight, or is already back.")
    for effect in away:
        act.remove(effect)
    act.say(who.creature.named, " is back in the fight.", secret=who.creature.secret)
