"""Morale checks, and what a group does when it breaks (X7)."""

from campaigns.act import Act
from campaigns.log.lines import die, gm_only, good, harm, signed, strong
from encounters.state.roster import Roster, Unit
from rules import morale
from rules.combat.tasks import Task
from rules.conditions import FLED, SURRENDERED
from rules.morale import MoraleRecord
from rules.refusal import Refusal
from sheets.actions import conditions

BREAKING = {"flee": FLED, "surrender": SURRENDERED}


def check_due(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    check(act, roster, roster.units[task.subject], holds=True if sure else None)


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
    left = [who for who in unit.members if not who.helpless and who.creature.kind != "character"]
    if not left:
        raise Refusal(f"{unit.name}: nobody there checks morale.")
    score, working = left[0].morale, []
    if holds is None:
        faces, holds = morale.check(score, act.dice, f"{unit.name}: morale", shift)
        working = gm_only(map(die, faces), signed(-shift), f" against {score}. ")
    settle(act, roster, unit, held=holds)
    outcome = good("Holds.") if holds else harm("Breaks!")
    act.say("Morale of ", unit.named, ": ", working, outcome, secret=not unit.visible)
    if not holds:
        conditions.begin(act, [who.creature for who in left], BREAKING[broken], None, told=False)
        act.say(unit.named, f": {BREAKING[broken].lower()}.", secret=not unit.visible)


def settle(act: Act, roster: Roster, unit: Unit, *, held: bool = False) -> None:
    before = MoraleRecord(unit.group.morale_tested, unit.group.morale_passes)
    battle = roster.battle
    leader = next((battle.fighters[pk] for pk in unit.ids if pk in battle.fighters), None)
    nerve = before.after(battle.strain(leader) if leader else 0, held=held)
    act.change(unit.group, morale_tested=nerve.tested, morale_passes=nerve.passes)


def surrender_instead(act: Act, unit: Unit) -> None:
    fled = [effect for who in unit.members for effect in who.effects if effect.name == FLED]
    if not fled:
        raise Refusal(f"{unit.name}: nobody has fled.")
    for effect in fled:
        act.change(effect, name=SURRENDERED)
    act.say(unit.named, ": ", strong("surrendered"), " instead.", secret=not unit.visible)
