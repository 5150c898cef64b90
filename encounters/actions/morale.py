"""Morale checks, and what a group does when it breaks (X7)."""

from campaigns.act import Act
from campaigns.log.lines import Part, die, gm_only, good, harm, signed, strong
from encounters.display import wording
from encounters.models import Deed
from encounters.now_list.handlers import Button, LineHandler, fight_url
from encounters.now_list.results import Results, one_roll
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules.combat import morale
from rules.combat.morale import CheckMorale
from rules.conditions import FLED, SURRENDERED
from rules.dice import Ask
from rules.morale import REASONS, MoraleRecord, chance, is_rolled
from rules.refusal import Refusal
from sheets.actions import conditions, rolls

BREAKING = {"flee": FLED, "surrender": SURRENDERED}


class MoraleHandler(LineHandler[CheckMorale], handles=CheckMorale):
    def title(self, roster: Roster, line: CheckMorale) -> str:
        return wording.told_apart(roster, roster.units[line.squad.group])

    def describe(self, roster: Roster, line: CheckMorale, *, for_players: bool = False) -> str:
        leader = roster.battle.fighters[line.who[0]]
        reason = REASONS[morale.strain(roster.battle, leader)]
        holds = wording.percent(chance(leader.morale))
        return f"morale at {reason}: ML {leader.morale}, holds {holds}"

    def needs(self, roster: Roster, line: CheckMorale, *, for_players: bool = False) -> str:
        score = roster.battle.fighters[line.who[0]].morale
        return f"needs {score} or less" if is_rolled(score) else ""

    def results(
        self, roster: Roster, line: CheckMorale, *, for_players: bool = False
    ) -> Results | None:
        if not is_rolled(roster.battle.fighters[line.who[0]].morale):
            return None
        return one_roll(Ask("", 6, 2, summed=True), "Holds", "Breaks")

    def dialog(self, roster: Roster, line: CheckMorale) -> Button:
        return Button("Adjust", fight_url(roster, "morale", line.squad.group))

    def perform(self, act: Act, roster: Roster, line: CheckMorale, *, sure: bool) -> None:
        check(act, roster, roster.units[line.squad.group], holds=True if sure else None)

    def skip(self, act: Act, roster: Roster, line: CheckMorale) -> None:
        group = line.squad.group
        _store(act, roster.units[group], morale.record_after(roster.battle, group, held=False))

    def afterwards(self, roster: Roster, deed: Deed) -> tuple[str, Button] | None:
        leader = deed.who[0]
        if leader not in roster.everyone or FLED not in roster.everyone[leader].conditions:
            return None
        url = fight_url(roster, "surrender", roster.places[leader].group_id)
        return "fled", Button("Surrender instead", url)


def check(
    act: Act,
    roster: Roster,
    unit: Unit,
    *,
    shift: int = 0,
    holds: bool | None = None,
    broken: str = "flee",
) -> None:
    """One roll for the group, unless the GM says whether it `holds`."""
    if not morale.who_checks(roster.battle, unit.id):
        raise Refusal(f"{unit.name}: nobody there checks morale.")
    result = morale.check(roster.battle, unit.id, act.dice, f"{unit.name}: morale", shift, holds)
    _store(act, unit, result.record)
    working: Part = ""
    stated = holds is None and is_rolled(result.score) and not result.faces
    if holds is None and not stated:
        working = gm_only(map(die, result.faces), signed(-shift), f" against {result.score}. ")
    outcome = good("Holds.") if result.held else harm("Breaks!")
    title: Part = ["Morale of ", unit.named, gm_only(rolls.AS_STATED if stated else "")]
    act.say(title, ": ", working, outcome, secret=not unit.visible)
    if not result.held:
        creatures = [roster.everyone[pk].creature for pk in result.broken]
        conditions.begin(act, creatures, BREAKING[broken], None, told=False)
        act.say(unit.named, f": {BREAKING[broken].lower()}.", secret=not unit.visible)


def _store(act: Act, unit: Unit, record: MoraleRecord) -> None:
    act.change(unit.group, morale_tested=record.tested, morale_passes=record.passes)


def surrender_instead(act: Act, unit: Unit) -> None:
    fled = [effect for who in unit.members for effect in who.effects if effect.name == FLED]
    if not fled:
        raise Refusal(f"{unit.name}: nobody has fled.")
    for effect in fled:
        act.change(effect, name=SURRENDERED)
    act.say(unit.named, ": ", strong("surrendered"), " instead.", secret=not unit.visible)
