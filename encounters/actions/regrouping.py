"""Leaving a group and changing side. Numbers and hit points go along."""

from collections.abc import Sequence

from campaigns.act import Act
from campaigns.log.lines import gm_only
from encounters.bestiary.statblocks import plural
from encounters.models import Group, Side
from encounters.state.roster import Roster
from rules import conditions
from sheets.stats import Stats

# What a group hands on to those who split from it.
KEPT = ("initiative", "acted", "morale_tested", "morale_passes", "earlier_losses")


def regroup(act: Act, roster: Roster, moving: Sequence[Stats], to: Side | None) -> None:
    """With no side given, they form a group of their own on the side they are on."""
    ids = [who.creature.pk for who in moving]
    named = roster.named(ids)
    for unit in roster.units.values():
        leaving = [who for who in unit.members if who.creature.pk in ids]
        old, side = unit.group, to or unit.side
        # Old targets may be new friends.
        intent = old.intent if side == unit.side else None
        if len(leaving) == len(unit.members):
            act.change(old, side=side, intent=intent)
        elif leaving:
            kept = {name: getattr(old, name) for name in KEPT}
            new = act.add(
                Group, side=side, name=plural(leaving[0].creature.name), intent=intent, **kept
            )
            for who in leaving:
                act.change(roster.places[who.creature.pk], group=new)
        if side != unit.side:
            for who in leaving:
                act.change(roster.places[who.creature.pk], intent=None)
                for effect in who.effects:
                    act.change(effect, name=conditions.on_changing_sides(effect.name))
    if act.changes:
        told = ": a change of side" if to else ": a group apart"
        act.say(named, told, gm_only(f", to {to}" if to else ""), ".", secret=roster.unseen(ids))
