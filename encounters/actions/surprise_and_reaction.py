"""Surprise and reaction rolls (X10)."""

from collections.abc import Sequence

from campaigns.act import Act
from campaigns.log.lines import Part, die, harm, signed, strong
from encounters.models import Side
from encounters.state.roster import Roster
from rules import hirelings
from rules.surprise_and_reaction import roll_reaction, roll_surprise
from sheets.stats import Stats


def surprise(act: Act, roster: Roster, unaware: Sequence[Side]) -> None:
    present = [side for side in roster.sides if roster.units_of(side) or side.is_party]
    faces, surprised = roll_surprise({s.pk: s.name for s in unaware}, len(present), act.dice)
    act.say("Surprise is rolled.", secret=True)
    for side in roster.sides:
        act.change(side, surprised=side.pk in surprised)
        if side.pk in faces:
            members = roster.members_of(side)
            told = harm("surprised, and loses the first round.") if side.surprised else "ready."
            secret = roster.fight.secret or all(who.creature.secret for who in members)
            act.say(roster.side_named(side), " ", die(faces[side.pk]), ": ", told, secret=secret)


def speakers_modifier(speaker: Stats) -> int:
    """By CHA (K5), unless the sheet has a CHA modifier typed in."""
    if speaker.sheet and speaker.sheet.charisma_modifier is not None:
        return speaker.modifiers["charisma"]
    return hirelings.reaction_modifier(speaker.score("charisma"))


def reaction(act: Act, modifier: int, speaker: Stats | None) -> None:
    to: Part = ""
    if speaker:
        modifier += speakers_modifier(speaker)
        to = [" to ", speaker.creature.named]
    faces, result = roll_reaction(act.dice, modifier)
    rolled: Part = [map(die, faces), signed(modifier)]
    act.say("Reaction", to, ": ", rolled, " ", strong(f"{result}."), secret=True)
