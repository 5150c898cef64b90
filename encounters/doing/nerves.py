"""Morale (X7), surprise and reaction (X10)."""

from collections.abc import Sequence

from campaigns.act import Act
from campaigns.lines import die, gm_only, good, harm, signed, strong
from encounters.models import Side
from encounters.roster import Roster, Unit
from rules import meeting, morale
from rules.combat.tasks import Task
from rules.conditions import FLED, SURRENDERED
from rules.morale import Nerve
from rules.refusal import Refusal
from sheets import conditions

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
    before = Nerve(unit.group.morale_tested, unit.group.morale_passes)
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


def surprise(act: Act, roster: Roster, unaware: Sequence[Side]) -> None:
    present = [side for side in roster.sides if roster.units_of(side) or side.is_party]
    faces, surprised = meeting.surprise({s.pk: s.name for s in unaware}, len(present), act.dice)
    act.say("Surprise is rolled.", secret=True)
    for side in roster.sides:
        act.change(side, surprised=side.pk in surprised)
        if side.pk in faces:
            members = roster.members_of(side)
            told = harm("surprised, and loses the first round.") if side.surprised else "ready."
            secret = roster.fight.secret or all(who.creature.secret for who in members)
            act.say(roster.side_named(side), " ", die(faces[side.pk]), ": ", told, secret=secret)


def reaction(act: Act, modifier: int) -> None:
    faces, result = meeting.reaction(act.dice, modifier)
    act.say("Reaction: ", map(die, faces), signed(modifier), " ", strong(f"{result}."), secret=True)
