"""Named rolls, counters, and turning undead."""

from collections.abc import Sequence
from typing import Any

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, Span, die, faces, gm_only, good, harm, strong
from campaigns.models import Campaign
from rules import doors_and_searching, health, undead
from rules.classes.rolls import Chance, as_dice
from rules.conditions import TURNED
from rules.dice import parse
from rules.monsters import HitDice
from rules.refusal import Refusal
from sheets.actions import conditions, hit_points
from sheets.models import Creature, Knack
from sheets.stats import Stats

NOTHING = "Nothing happens."


def of(creature: Creature, campaign: Campaign) -> list[Knack]:
    return campaign.snapshot.filter(Knack, creature=creature.pk)


def chances(who: Stats, own_skills: Sequence[Knack]) -> list[Chance]:
    """Everyone's, and its class's and ancestry's. One of its own by that name takes its place."""
    if who.creature.kind in (Creature.Kind.MONSTER, Creature.Kind.PET) and not who.sheet:
        return []
    rolls = [roll for origin in who.origins for roll in origin.rolls]
    found = doors_and_searching.with_everyones(rolls, who.level, who.score("strength"))
    own = {skill.name.casefold() for skill in own_skills}
    return [chance for name, chance in found.items() if name not in own]


def roll(act: Act, who: Stats, name: str) -> None:
    own_skills = of(who.creature, act.campaign)
    rolls = chances(who, own_skills) + [Chance(k.name, k.roll) for k in own_skills if k.roll]
    chance = {each.name: each for each in rolls}.get(name)
    if chance is None:
        raise Stale(f"{who.creature} no longer has that roll.")
    label = f"{who.creature}: {name}"
    if chance.secret and not act.me.is_gm:
        act.dice.withhold(label)
    expression = parse(as_dice(chance.odds))
    rolled = expression.roll(act.dice, label)
    result: Part = strong(str(rolled.total))
    if expression.is_chance:
        result = good("Success.") if rolled.total else harm("Failure.")
    dice = (
        [die(f.value, lit=f.counts) for f in rolled.faces]
        if expression.is_chance
        else faces(rolled)
    )
    outcome = gm_only(dice, " ", result, when=chance.secret)
    instead = Span("", public="the GM sees the die.") if chance.secret else ""
    _say(act, who.creature, f", {name} ({chance.odds}): ", outcome, instead)


def save(act: Act, creature: Creature, skill: Knack | None, fields: dict[str, Any]) -> None:
    if skill is None:
        skill = act.add(Knack, creature=creature, **fields)
    elif not act.change(skill, **fields):
        return
    if skill.count is None and skill.most:
        act.change(skill, count=skill.most)
    _say(act, creature, " has ", strong(skill.name), " on the sheet.")


def count(act: Act, skill: Knack, by: int) -> None:
    new = (skill.count or 0) + by
    if not 0 <= new <= (skill.most or 9999):
        raise Refusal(f"{skill}: {'none left' if by < 0 else 'already full'}.")
    act.change(skill, count=new)
    _say(
        act,
        skill.creature,
        f", {skill}: ",
        strong(str(new)),
        f" of {skill.most}." if skill.most else ".",
    )


def drop(act: Act, skill: Knack) -> None:
    act.remove(skill)
    _say(act, skill.creature, f" no longer has {skill}.")


def refill(act: Act) -> None:
    for skill in Knack.objects.filter(campaign=act.campaign, refills=True, most__isnull=False):
        act.change(skill, count=skill.most)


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
        hit_points.set_health(act, creature, health.slain(creature.health))
    if destroyed:
        secret = all(creature.secret for creature in destroyed)
        act.say(conditions.named(destroyed), ": ", strong("Destroyed"), ".", secret=secret)
    conditions.begin(act, [c for c in touched if c not in destroyed], TURNED, None)


def _say(act: Act, creature: Creature, *parts: Part) -> None:
    act.say(creature.named, *parts, secret=creature.is_monster)
