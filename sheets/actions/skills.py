"""Named rolls and counters, thief skills, and turning undead."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, die, faces, gm_only, good, harm, strong
from campaigns.queries import prepared
from rules import health, thieves, undead
from rules.classes import ClassFeature
from rules.conditions import TURNED
from rules.dice import parse
from rules.monsters import HitDice
from rules.refusal import Refusal
from sheets.actions import conditions, hit_points
from sheets.models import Creature, Knack
from sheets.stats import Stats

NOTHING = "Nothing happens."


@prepared
def of(creature_id: int) -> QuerySet[Knack]:
    return Knack.objects.filter(creature=creature_id).order_by("pk")


def thief_skills(who: Stats, knacks: Sequence[Knack]) -> dict[str, str]:
    """A named roll of the same name takes a skill's place."""
    own = {knack.name.casefold() for knack in knacks}
    skills = thieves.skills(who.level) if who.has(ClassFeature.THIEVING) else {}
    return {name: chance for name, chance in skills.items() if name.casefold() not in own}


def roll(act: Act, who: Stats, name: str) -> None:
    knacks = of(who.creature.pk)
    rolls = thief_skills(who, knacks) | {k.name: k.roll for k in knacks if k.roll}
    if name not in rolls:
        raise Stale(f"{who.creature} no longer has that roll.")
    expression = parse(thieves.as_dice(rolls[name]))
    rolled = expression.roll(act.dice, f"{who.creature}: {name}")
    result: Part = strong(str(rolled.total))
    if expression.is_chance:
        result = good("Success.") if rolled.total else harm("Failure.")
    dice = (
        [die(f.value, lit=f.counts) for f in rolled.faces]
        if expression.is_chance
        else faces(rolled)
    )
    _say(act, who.creature, f", {name} ({rolls[name]}): ", dice, " ", result)


def save(act: Act, creature: Creature, knack: Knack | None, fields: dict[str, Any]) -> None:
    if knack is None:
        knack = act.add(Knack, creature=creature, **fields)
    elif not act.change(knack, **fields):
        return
    if knack.count is None and knack.most:
        act.change(knack, count=knack.most)
    _say(act, creature, " has ", strong(knack.name), " on the sheet.")


def count(act: Act, knack: Knack, by: int) -> None:
    new = (knack.count or 0) + by
    if not 0 <= new <= (knack.most or 9999):
        raise Refusal(f"{knack}: {'none left' if by < 0 else 'already full'}.")
    act.change(knack, count=new)
    _say(
        act,
        knack.creature,
        f", {knack}: ",
        strong(str(new)),
        f" of {knack.most}." if knack.most else ".",
    )


def drop(act: Act, knack: Knack) -> None:
    act.remove(knack)
    _say(act, knack.creature, f" no longer has {knack}.")


def refill(act: Act) -> None:
    for knack in Knack.objects.filter(campaign=act.campaign, refills=True, most__isnull=False):
        act.change(knack, count=knack.most)


def turn_undead(act: Act, cleric: Stats, hit_dice: HitDice, targets: Sequence[Stats] = ()) -> None:
    """Against `targets` if there are any, and otherwise against undead of `hit_dice`."""
    crowd = [who.hit_dice for who in targets] or [hit_dice] * 12
    turning = undead.turn(cleric.level, crowd, act.dice)
    line: list[Part] = [" turns undead: ", map(die, turning.faces)]
    if turning.faces:
        line.append(" ")
    if not turning.fates:
        need = undead.needed(cleric.level, crowd)
        line += [gm_only(f"needing {need}. " if need else "", when=bool(targets)), harm(NOTHING)]
    else:
        fates = " and ".join(sorted(set(turning.fates.values()), reverse=True))
        many = "" if targets else f": up to {len(turning.fates)} of {hit_dice} HD"
        total = f" = {sum(turning.hit_dice)} Hit Dice{many}."
        line += [good(f"{fates.capitalize()}!"), " ", map(die, turning.hit_dice), total]
    act.say(cleric.creature.named, line, secret=cleric.creature.secret)
    touched = {targets[n].creature: fate for n, fate in turning.fates.items() if targets}
    destroyed = [creature for creature, fate in touched.items() if fate == "destroyed"]
    for creature in destroyed:
        hit_points.become(act, creature, health.slain(creature.health))
    if destroyed:
        secret = all(creature.secret for creature in destroyed)
        act.say(conditions.named(destroyed), ": ", strong("Destroyed"), ".", secret=secret)
    conditions.begin(act, [c for c in touched if c not in destroyed], TURNED, None)


def _say(act: Act, creature: Creature, *parts: Part) -> None:
    act.say(creature.named, *parts, secret=creature.is_monster)
