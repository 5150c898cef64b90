"""Giving a sheet its class and its ancestry, which it holds by key."""

from campaigns.act import Act
from rules.classes import Ancestry, CharacterClass
from rules.classes.ancestries import ancestry_named
from rules.classes.shipped import USUAL_ANCESTRY
from sheets import class_list
from sheets.models import Adventurer, OwnAncestry, OwnClass
from sheets.models.own_class import OwnOrigin


def set_class(act: Act, sheet: Adventurer, key: str) -> CharacterClass:
    """A first class brings its ancestry, to a sheet that has none."""
    class_ = class_list.classes(act.campaign).by_key[key]
    if not sheet.character_class and not sheet.ancestry:
        ancestry = class_list.ancestries(act.campaign).by_key[class_.ancestry or USUAL_ANCESTRY]
        pick_ancestry(act, sheet, ancestry)
    act.change(sheet, character_class=key)
    rely_on(act, OwnClass, key)
    return class_


def pick_ancestry(act: Act, sheet: Adventurer, ancestry: Ancestry) -> None:
    act.change(sheet, ancestry=ancestry.name, ancestry_key=ancestry.key)
    rely_on(act, OwnAncestry, ancestry.key)


def set_ancestry(act: Act, sheet: Adventurer, text: str) -> None:
    """In the player's words, which keep the traits of an ancestry that they name."""
    known = class_list.ancestries(act.campaign)
    theirs = [known.by_key[sheet.ancestry_key]] if sheet.ancestry_key else []
    named = ancestry_named(text, [*theirs, *known.offered])
    act.change(sheet, ancestry=text, ancestry_key=named.key if named else "")
    rely_on(act, OwnAncestry, sheet.ancestry_key)


def rely_on(act: Act, model: type[OwnOrigin], key: str) -> None:
    """A key is no foreign key, so undo has to be told that the row is in use."""
    if key and key not in model.shipped:
        act.used |= {row.ref for row in act.campaign.snapshot.everything(model) if row.key == key}
