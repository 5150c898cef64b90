"""The GM's changes to a campaign's spells, mishaps and dooms (M3, M4)."""

from itertools import count
from typing import Any

from django.utils.text import slugify

from campaigns.act import Act
from campaigns.log.lines import Span, strong
from rules.effects import Effects, read_effects
from rules.refusal import Refusal
from rules.spells import SPELLS, Misfortune, SpellDefinition
from rules.spells.names import plain
from rules.spells.wording import applied
from spellbooks import spell_list
from spellbooks.models import OwnMisfortune, OwnSpell, Spell
from spellbooks.models.own_spells import LONGEST_KEY, MOST_OTHER_USES, written


def add(act: Act, fields: dict[str, Any], *, hidden: bool = False) -> None:
    row = act.add(OwnSpell, key=free_key(act, fields["name"]), hidden=hidden, **fields)
    _check_names(act, row)
    _say(act, row, f"is added to the {row.get_school_display()} list.")


def edit(act: Act, spell: SpellDefinition, fields: dict[str, Any]) -> None:
    before = written(spell)
    edits = {name: value for name, value in fields.items() if before[name] != value}
    if not edits:
        return
    row = _own_row(act, spell)
    act.change(row, **edits)
    if edits.keys() & {"name", "other_uses"}:
        _check_names(act, row)
    _follow_in_books(act, spell, row)
    does = applied(read_effects(row.effects)) or "nothing is applied"
    labels = {"summary": "its line", "effects": f"what it does ({does})", "other_uses": "its uses"}
    _say(act, row, f"is changed: {', '.join(labels.get(name, name) for name in edits)}.")
    _drop_if_as_shipped(act, row)


def set_use(act: Act, spell: SpellDefinition, number: int, use: dict[str, Any] | None) -> None:
    """Its other uses count from 1. A number past the last adds one, and None takes one away."""
    uses = written(spell)["other_uses"]
    uses[number - 1 : number] = [use] if use else []
    if len(uses) > MOST_OTHER_USES:
        raise Refusal(f"A spell has {MOST_OTHER_USES} other uses at most.")
    edit(act, spell, {"other_uses": uses})


def set_hidden(act: Act, spell: SpellDefinition, hidden: bool) -> None:
    if spell.hidden == hidden:
        return
    row = _own_row(act, spell)
    act.change(row, hidden=hidden)
    _check_names(act, row)
    _say(act, row, "is no longer offered. Whoever has it keeps it." if hidden else "is offered.")
    _drop_if_as_shipped(act, row)


def reset(act: Act, spell: SpellDefinition) -> None:
    """Put a shipped one back as it came."""
    edit(act, spell, written(SPELLS.by_key[spell.key]))


def remove(act: Act, spell: SpellDefinition) -> None:
    row = _own_row(act, spell)
    act.remove(row)
    _say(act, row, "is taken off the list. Whoever has it keeps it.")


def replace_misfortune(
    act: Act, school: str, kind: str, number: int, text: str, effects: Effects
) -> None:
    new = Misfortune(text, effects)
    if spell_list.spells(act.campaign).schools[school].misfortunes[kind][number - 1] == new:
        return
    fields = {"text": text, "effects": effects.written}
    rows = act.campaign.snapshot.everything(OwnMisfortune)
    row = next((r for r in rows if (r.school, r.kind, r.number) == (school, kind, number)), None)
    if row is None:
        row = act.add(OwnMisfortune, school=school, kind=kind, number=number, **fields)
    elif new == SPELLS.schools[school].misfortunes[kind][number - 1]:
        act.remove(row)
    else:
        act.change(row, archived=False, **fields)
    act.say(strong(str(row)), f" is now: {text}")


def free_key(act: Act, name: str) -> str:
    """One that was never used here, since a book may still hold that of a removed spell."""
    taken = spell_list.spells(act.campaign).by_key
    stem = f"own-{slugify(name)}"[: LONGEST_KEY - 6].strip("-_")
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)


def _own_row(act: Act, spell: SpellDefinition) -> OwnSpell:
    """A shipped one is copied into a row when it is first changed."""
    for row in act.campaign.snapshot.everything(OwnSpell):
        if row.key == spell.key:
            if row.archived:
                act.change(row, archived=False, hidden=False, **written(spell))
            return row
    return act.add(OwnSpell, key=spell.key, **written(spell))


def _drop_if_as_shipped(act: Act, row: OwnSpell) -> None:
    shipped = SPELLS.by_key.get(row.key)
    if shipped and not row.hidden and row.written == written(shipped):
        act.remove(row)


def _check_names(act: Act, row: OwnSpell) -> None:
    """Pages and pasted text tell the uses on one list apart by their names."""
    others = [] if row.hidden else spell_list.spells(act.campaign).of(row.school)
    taken = {plain(use.name): use.name for s in others if s.key != row.key for use in s.uses}
    for name in (row.name, *(use["name"] for use in row.other_uses)):
        if plain(name) in taken:
            listed = row.get_school_display()
            raise Refusal(f"The {listed} list already has {taken[plain(name)]}.", "name")
        taken[plain(name)] = name


def _follow_in_books(act: Act, before: SpellDefinition, row: OwnSpell) -> None:
    for page in act.campaign.snapshot.filter(Spell, key=row.key):
        # A book can have it at a level of its own. A cantrip is written in none.
        level = row.level if page.level == before.level and row.level else page.level
        act.change(page, name=row.name, level=level)


def _say(act: Act, row: OwnSpell, what: str) -> None:
    act.say(Span(row.name, "spell"), f" {what}", secret=row.hidden)
    act.show()
