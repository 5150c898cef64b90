"""What happened, as lines of the saga. Gender is free text, so no line needs a pronoun."""

import re
from collections.abc import Iterable
from typing import assert_never

from campaigns.log.lines import Part, Span, die, good, harm, strong
from rules.barbarian import Danger, Gear, GearKind, Outcome, describe, events
from rules.barbarian.events import GearSource, LossCause

OUTCOMES = {
    Outcome.TRIUMPH: Span("Triumph!", "outcome good"),
    Outcome.VICTORY: Span("A hard-earned victory.", "outcome gold"),
    Outcome.DEFEAT: Span("Defeat.", "outcome harm"),
}
PARTINGS = {
    LossCause.DROPPED: "drops",
    LossCause.DISCARDED: "has no room for",
    LossCause.SPENT: "gives up",
    LossCause.USED: "uses up",
    LossCause.LEFT: "leaves behind",
}
GAINS = {
    GearSource.REWARD: "claims",
    GearSource.BARGAIN: "risks a Wound for",
    GearSource.STORY: "gains",
}


def tell(who: Span, event: events.Event) -> list[Part]:
    """One event, as one line or two."""
    match event:
        case events.DangerRolled(danger, _, target, burnt_luck):
            verb = " fights " if danger.combat else " braves "
            luck = " burns Luck and" if burnt_luck else ""
            needed = f"{target}+" if target < 6 else str(target)
            dice = [die(face, lit=succeeded) for face, succeeded in event.dice]
            return [
                (who, luck, verb, rated(danger), f", needing {needed}."),
                (dice, " ", OUTCOMES[event.outcome]),
            ]
        case events.Unleashed(danger, artifact):
            return [
                (who, f" unleashes {artifact.name} on ", rated(danger), "."),
                OUTCOMES[Outcome.TRIUMPH],
            ]
        case events.Regained(token, amount, source):
            verb = " risks a Wound to regain " if source is GearSource.BARGAIN else " regains "
            return [(who, verb, good(f"{amount} {token.title()}"), ".")]
        case events.Gained(gear, source, old):
            swap = f" in place of {old.name}" if old else ""
            return [(who, f" {GAINS[source]} ", good(describe(gear)), swap, ".")]
        case events.GearLost(gear, how):
            return [(who, f" {PARTINGS[how]} {gear.name}.")]
        case events.ArmorHeld(armor):
            return [(f"{armor.name} turns a blow, and ", who, " is spared a Wound.")]
        case events.WoundAvoided(Gear(GearKind.SHIELD, name)):
            return [(f"{name} shatters, and ", who, " is spared a Wound.")]
        case events.WoundAvoided(Gear(name=name)):
            return [(who, f" loses {name}, but is spared a Wound.")]
        case events.WoundAvoided():
            return [(who, " spends 1 Luck, and is spared a Wound.")]
        case events.Wounded(left):
            return [(who, " takes ", harm("a Wound"), f", and has {left or 'no'} Might left.")]
        case events.Died():
            return [(who, " ", harm("dies"), ".")]
        case events.Experienced(amount, total):
            return [(who, f" earns {amount} Experience, for {total} in all.")]
        case events.LevelledUp(level, most):
            return [(who, " reaches ", good(f"level {level}"), f". Maximum Might is now {most}.")]
        case events.Corrected(token, before, after):
            return [(who, f" has {after} {token.title()}, corrected by hand from {before}.")]
        case _:
            assert_never(event)


def rated(danger: Danger) -> Part:
    return strong(_in_a_sentence(danger.name)), f" (Danger {danger.rating})"


def fate(happened: Iterable[object]) -> str:
    """How the barbarian died, as words to carve, or "" if that isn't among these events."""
    for event in happened:
        match event:
            case events.Died(Danger(name, _, combat)):
                return f"{'Slain by' if combat else 'Lost to'} {_in_a_sentence(name)}"
            case events.Died():
                return "Died of wounds"
    return ""


def _in_a_sentence(name: str) -> str:
    return re.sub(r"^(The|An?) ", lambda article: article[0].lower(), name)
