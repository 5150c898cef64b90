"""The whole party listens or searches, in one secret roll (E1)."""

from adventures.exploring import party
from campaigns.act import Act
from campaigns.actions import clock
from campaigns.log.lines import Part, die, good, harm
from rules import doors_and_searching
from rules.classes.rolls import Chance, as_dice
from rules.dice import parse
from rules.refusal import Refusal
from rules.time import TURN
from sheets.actions import skills
from sheets.models import Knack
from sheets.stats import Stats

# What everyone is told, and what the GM is told if anyone succeeds, or nobody does.
WORDS = {
    "listen": ("Everyone listens", "Any sound is heard by", "Nobody hears a thing."),
    "doors": (
        "The party searches for secret doors",
        "Any secret door is found by",
        "Nobody finds a secret door.",
    ),
    "traps": ("The party searches for traps", "Any trap is found by", "Nobody finds a trap."),
}


def search(act: Act, key: str) -> None:
    what, (told, success, failure) = doors_and_searching.TOGETHER[key], WORDS[key]
    able = party.able(act.campaign)
    typed_skills = act.campaign.snapshot.filter(
        Knack, creature__in=[who.creature.pk for who in able]
    )
    searchers = [
        (who.creature, chance) for who in able if (chance := _chance(who, what.roll, typed_skills))
    ]
    if not searchers:
        raise Refusal("Nobody in the party is here and able to try.")
    rolls = doors_and_searching.try_together([(str(c), each) for c, each in searchers], act.dice)
    lucky: list[Part] = []
    unlucky: list[Part] = []
    for (creature, _), rolled in zip(searchers, rolls, strict=True):
        face = die(rolled.faces[0].value, lit=bool(rolled.total))
        (lucky if rolled.total else unlucky).append([creature.named, " ", face])
    if what.takes_a_turn:
        clock.pass_time(act, clock.Stretch(told, TURN))
    else:
        act.say(f"{told}.")
    outcome: Part = [good(success), " ", party.listed(lucky), "."] if lucky else harm(failure)
    others = [" Failed: ", party.listed(unlucky), "."] if unlucky else []
    act.say(outcome, others, secret=True, at=1)


def _chance(who: Stats, name: str, typed_skills: list[Knack]) -> Chance | None:
    """A chance that was typed on the sheet under this name takes the place of the usual one."""
    for skill in typed_skills:
        is_theirs = skill.creature_id == who.creature.pk
        is_it = is_theirs and skill.name.casefold() == name.casefold()
        if is_it and skill.roll and parse(as_dice(skill.roll)).is_chance:
            return Chance(name, skill.roll)
    return next((each for each in skills.chances(who, ()) if each.name == name), None)
