"""The GM's changes to a campaign's classes and ancestries (K1, K6)."""

from itertools import count
from typing import Any

from django.utils.text import slugify

from campaigns.act import Act
from campaigns.log.lines import strong
from rules.classes.ancestries import ancestry_named
from rules.classes.reading import Fields
from rules.refusal import Refusal
from sheets import access, class_list, stats
from sheets.actions import origins
from sheets.models import Adventurer, OwnAncestry, OwnClass
from sheets.models.own_class import LONGEST_KEY, OwnOrigin
from sheets.stats import Stats


def add(act: Act, model: type[OwnOrigin], fields: Fields) -> None:
    _check_name_is_free(act, model, "", fields["name"])
    row = act.add(model, key=free_key(act, model, fields["name"]), **fields)
    _say(act, row, "is added.")
    if model is OwnAncestry:
        _give_to_those_who_name_it(act, row.key)


def edit(act: Act, model: type[OwnOrigin], key: str, edits: dict[str, Any]) -> None:
    before = class_list.written(act.campaign, model, key)
    edits = {name: value for name, value in edits.items() if before[name] != value}
    if not edits:
        return
    row = _own_row(act, model, key)
    if "name" in edits and not row.hidden:
        _check_name_is_free(act, model, key, edits["name"])
    act.change(row, **edits)
    changed = ", ".join(str(model.field(name).verbose_name) for name in edits)
    _say(act, row, f"is changed: {changed}.")
    if model is OwnAncestry:
        _follow_the_name(act, key, before["name"])
    elif "experience" in edits:
        _tell_who_is_past_the_top(act, key)
    _drop_if_as_shipped(act, row)


def set_hidden(act: Act, model: type[OwnOrigin], key: str, hidden: bool) -> None:
    if (key in class_list.listing(act.campaign, model).hidden) == hidden:
        return
    row = _own_row(act, model, key)
    if not hidden:
        _check_name_is_free(act, model, key, row.name)
    act.change(row, hidden=hidden)
    _say(act, row, "is no longer offered. Whoever has it keeps it." if hidden else "is offered.")
    act.show()
    _drop_if_as_shipped(act, row)


def reset(act: Act, model: type[OwnOrigin], key: str) -> None:
    """Put a shipped one back as it came."""
    edit(act, model, key, dict(model.shipped[key]))


def remove(act: Act, model: type[OwnOrigin], key: str) -> None:
    row = _own_row(act, model, key)
    users = [str(who.creature) for who in held_by(act, model, key)]
    if model is OwnAncestry:
        listed = class_list.classes(act.campaign).listed
        users += [f"the {each.name} class" for each in listed if each.ancestry == key]
    if users:
        raise Refusal(f"{row} is in use, by {', '.join(users[:5])}. Hide it instead.")
    act.remove(row)
    _say(act, row, "is removed.")


def held_by(act: Act, model: type[OwnOrigin], key: str) -> list[Stats]:
    party = stats.load(access.friends(act.campaign), act.campaign)
    return [who for who in party if key in keys_of(who, model)]


def keys_of(who: Stats, model: type[OwnOrigin]) -> list[str]:
    return [who.class_.key] if model is OwnClass else [each.key for each in who.ancestries]


def free_key(act: Act, model: type[OwnOrigin], name: str) -> str:
    """One that was never used here, since a retired character may still hold an old one."""
    taken = class_list.listing(act.campaign, model).by_key
    stem = slugify(name)[: LONGEST_KEY - 5].strip("-_") or "own"
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)


def _own_row(act: Act, model: type[OwnOrigin], key: str) -> OwnOrigin:
    """A shipped one is copied into a row when it is first changed."""
    for row in act.campaign.snapshot.everything(model):
        if row.key == key:
            if row.archived:
                act.change(row, archived=False, hidden=False, **model.shipped[key])
            return row
    return act.add(model, key=key, **model.shipped[key])


def _drop_if_as_shipped(act: Act, row: OwnOrigin) -> None:
    if not row.hidden and row.written == row.shipped.get(row.key):
        act.remove(row)


def _check_name_is_free(act: Act, model: type[OwnOrigin], key: str, name: str) -> None:
    for other in class_list.listing(act.campaign, model).offered:
        if other.key != key and other.name.casefold() == name.casefold():
            kind = model._meta.verbose_name
            raise Refusal(f"Another {kind} is called {other.name}. Rename one of them.", "name")


def _give_to_those_who_name_it(act: Act, key: str) -> None:
    """Such as a sheet that said "Gnome" before the campaign had gnomes."""
    ancestry = class_list.ancestries(act.campaign).by_key[key]
    for who in stats.load(access.friends(act.campaign), act.campaign):
        sheet = who.sheet
        if sheet and not sheet.ancestry_key and ancestry_named(sheet.ancestry, [ancestry]):
            origins.set_ancestry(act, sheet, sheet.ancestry)
            act.say(who.creature.named, " now has its traits.")


def _follow_the_name(act: Act, key: str, old_name: str) -> None:
    ancestry = class_list.ancestries(act.campaign).by_key[key]
    if ancestry.name == old_name:
        return
    for sheet in act.campaign.snapshot.filter(Adventurer, ancestry=old_name):
        if class_list.ancestry_key(sheet.ancestry_key, sheet.ancestry) == key:
            origins.pick_ancestry(act, sheet, ancestry)


def _tell_who_is_past_the_top(act: Act, key: str) -> None:
    for who in held_by(act, OwnClass, key):
        if who.level > who.class_.top_level:
            act.say(who.creature.named, f" is past its top level, and stays level {who.level}.")


def _say(act: Act, row: OwnOrigin, what: str) -> None:
    act.say("The ", strong(row.name), f" {row._meta.verbose_name} {what}", secret=row.hidden)
    act.show()
