"""Changes made by hand: any figure, the notes, and who is playing."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.text import Truncator

from campaigns.act import Act, Stale
from campaigns.log.lines import gm_only
from campaigns.models import Member
from rules import armour
from sheets import class_list
from sheets.actions import hit_points, levels, origins
from sheets.models import Adventurer, Creature
from sheets.stats import Stats

SHEET_FIELDS = {field.name for field in Adventurer._meta.fields}


class NotesChanged(Stale):
    asks_whose = True

    def __init__(self, theirs: str) -> None:
        super().__init__("Someone else changed these notes while you were typing. Theirs read:")
        self.theirs = theirs


def correct(act: Act, who: Stats, edits: dict[str, Any], *, anyway: bool = False) -> None:
    creature = who.creature
    aside = _allow_level(act, who, edits, anyway=anyway)
    told = []
    for name, value in edits.items():
        row = who.sheet if name in SHEET_FIELDS else creature
        assert row is not None
        if getattr(row, name) == value:
            continue
        was = _value(act, row, name)
        if name == "dead":
            hit_points.set_dead(act, creature, value)
        elif name == "hp":
            hit_points.set_hit_points(act, creature, value)
        elif name == "character_class" and who.sheet:
            origins.set_class(act, who.sheet, value)
        elif name == "ancestry" and who.sheet:
            origins.set_ancestry(act, who.sheet, value)
        else:
            act.change(row, **{name: value})
        told.append(f"{_label(row, name)} {was} → {_value(act, row, name)}")
    if "max_hp" in edits and "hp" not in edits:
        act.change(creature, hp=min(creature.hp, creature.max_hp))
    if told:
        changes = gm_only(f": {', '.join(told)}", when=creature.is_monster)
        act.say(creature.named, " is edited", changes, ".", aside, secret=creature.secret)


def correct_monsters(act: Act, monsters: Sequence[Creature], edits: dict[str, Any]) -> None:
    """Figures that a group shares, and that the players never learn."""
    if [each for each in monsters if act.change(each, **edits)]:
        what = ", ".join(str(monsters[0].field(name).verbose_name) for name in edits)
        act.say(monsters[0].named, f" is edited: {what}.", secret=True)


def confirm_figures(act: Act, creatures: Sequence[Creature], names: Collection[str]) -> None:
    """The GM has looked these figures over, so they are guesses no longer."""
    confirmed = [
        each
        for each in creatures
        if act.change(each, unsure=[name for name in each.unsure if name not in names])
    ]
    if confirmed:
        act.say("Guessed figures of ", confirmed[0].named, " are confirmed.", secret=True)


def _allow_level(act: Act, who: Stats, edits: dict[str, Any], *, anyway: bool) -> str:
    """One who is past the top already can stay there, or come down."""
    key, level = edits.get("character_class", who.class_.key), edits.get("level", who.level)
    if not key or (key == who.class_.key and level <= who.level):
        return ""
    class_ = class_list.classes(act.campaign).by_key[key]
    return levels.allow_level(act, class_, level, anyway=anyway)


def _label(row: Adventurer | Creature, name: str) -> str:
    return "AC" if name == "ac" else str(row.field(name).verbose_name)


def _value(act: Act, row: Adventurer | Creature, name: str) -> str:
    value = getattr(row, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "(none)"
    if name == "character_class":
        return class_list.classes(act.campaign).by_key[value].name
    return armour.show(value, act.campaign.house) if name == "ac" else Truncator(value).chars(40)


def write_notes(act: Act, creature: Creature, field: str, text: str, seen: str) -> None:
    current = getattr(creature, field)
    if current not in (seen, text):
        raise NotesChanged(current)
    if act.change(creature, **{field: text}):
        act.quiet = True
        secret = field == "gm_notes" or creature.is_monster
        whose = "The GM's notes" if field == "gm_notes" else "Notes"
        act.say(f"{whose} on ", creature.named, " change.", secret=secret)


def set_away(act: Act, creature: Creature, away: bool) -> None:
    if act.change(creature, away=away, waiting=creature.waiting and away):
        act.say(creature.named, " is away tonight." if away else " is back with the party.")


def lend(act: Act, creature: Creature, to: Member | None) -> None:
    if act.change(creature, lent_to=to):
        act.say(creature.named, f" is lent to {to}." if to else " is no longer lent out.")


def give_to(act: Act, creature: Creature, player: Member | None) -> None:
    if act.change(creature, player=player):
        act.say(creature.named, f" is now run by {player or 'the GM'}.")


def retire(act: Act, creature: Creature) -> None:
    act.remove(creature)
    act.say(creature.named, " retires from the campaign.", secret=creature.secret)
