"""Renaming a group, and its members with it."""

from collections import Counter

from campaigns.act import Act
from encounters.actions import combatants
from encounters.bestiary.statblocks.names import plural, singular
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules.refusal import Refusal
from rules.undead import is_undead
from sheets.icons import icon_for
from sheets.models import Creature

LONGEST = 60


def rename_group(act: Act, roster: Roster, unit: Unit, typed: str) -> None:
    """Whether "Cultist" or "Cultists" is typed, the group is Cultists, and each a Cultist."""
    if len(typed) > LONGEST:
        raise Refusal(f"Use {LONGEST} characters at most, so that its members can take it.", "name")
    was, members = unit.group.name, _namesakes(roster, unit)
    name = roster.public_names.for_members(singular(typed), members)
    changed = act.change(unit.group, name=plural(typed) if singular(typed) == typed else typed)
    note = "" if name else " They keep their own names, as that would give the hidden away."
    if name and name != members[0].name:
        changed, numbers = True, [creature.number for creature in members]
        if _are_taken(roster, name, numbers):
            numbers = combatants.next_numbers(roster.fight, name, len(members))
            note = f" Their numbers were taken, so they go on from {numbers[0]}."
        for creature, number in zip(members, numbers, strict=True):
            _keep_its_nature(act, creature, name)
            act.change(creature, name=name, number=number)
    if changed:
        act.say(f"{was} are now called {unit.group}.{note}", secret=True)
        if unit.visible:
            act.show()


def _namesakes(roster: Roster, unit: Unit) -> list[Creature]:
    """The removed are included, for the summary. One with a name of its own keeps that."""
    removed = (each.who for each in roster.removed.values() if each.group.pk == unit.id)
    ever = sorted((who.creature for who in (*unit.members, *removed)), key=lambda c: c.pk)
    ((usual, _),) = Counter(who.creature.name for who in unit.members).most_common(1)
    return [creature for creature in ever if creature.name == usual]


def _are_taken(roster: Roster, name: str, numbers: list[int | None]) -> bool:
    ever = (*roster.everyone.values(), *(each.who for each in roster.removed.values()))
    taken = {who.creature.number or 1 for who in ever if who.creature.name == name}
    return any((number or 1) in taken for number in numbers)


def _keep_its_nature(act: Act, creature: Creature, name: str) -> None:
    """A skeleton's picture and its being undead go by its name, and must outlast that."""
    if is_undead(creature.name, "") and not is_undead(name, creature.special):
        act.change(creature, special=f"Undead. {creature.special}".strip())
    if not creature.icon and (icon := icon_for(creature.name)):
        act.change(creature, icon=icon.key)
