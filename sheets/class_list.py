"""The classes and ancestries of a campaign: the shipped ones, and its own over them (K1, K6)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules.classes import ANCESTRIES, CLASSES, Ancestry, CharacterClass
from rules.classes.ancestries import shipped_ancestry_named
from rules.classes.definitions import Origin
from rules.classes.reading import Fields, read_ancestry, read_class
from rules.classes.shipped import NO_CLASS
from sheets.models import Adventurer, OwnAncestry, OwnClass
from sheets.models.own_class import OwnOrigin

Listed = TypeVar("Listed", bound=Origin)


@dataclass(frozen=True)
class Listing(Generic[Listed]):
    # Hidden and removed ones too, so that no sheet ever loses its own.
    by_key: Mapping[str, Listed]
    hidden: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()

    @property
    def listed(self) -> list[Listed]:
        return [each for key, each in self.by_key.items() if key not in self.removed]

    @property
    def offered(self) -> list[Listed]:
        return [each for each in self.listed if each.key not in self.hidden]


def classes(campaign: Campaign) -> Listing[CharacterClass]:
    return listing(campaign, OwnClass)


def ancestries(campaign: Campaign) -> Listing[Ancestry]:
    return listing(campaign, OwnAncestry)


def listing(campaign: Campaign, model: type[OwnOrigin]) -> Listing[Any]:
    shipped = CLASSES if model is OwnClass else ANCESTRIES
    rows = [row for row in campaign.snapshot.everything(model) if row.stands]
    if not rows:
        return Listing(shipped)
    return Listing(
        {**shipped, **{row.key: _read_row(row) for row in rows}},
        hidden=frozenset(row.key for row in rows if row.hidden),
        removed=frozenset(row.key for row in rows if row.archived),
    )


def written(campaign: Campaign, model: type[OwnOrigin], key: str) -> Fields:
    """Its fields, as the GM's form shows them."""
    for row in campaign.snapshot.everything(model):
        if row.key == key and row.stands:
            return row.written
    return model.shipped[key]


def offered_classes(campaign: Campaign) -> list[CharacterClass]:
    """With ancestry apart from class, one that is an ancestry too is left out (K6)."""
    apart = campaign.ancestry == "apart"
    return [each for each in classes(campaign).offered if not (apart and each.ancestry)]


def must_pick_an_ancestry(sheet: Adventurer, campaign: Campaign) -> bool:
    is_open = campaign.ancestry == "apart" and not (sheet.ancestry or sheet.character_class)
    return is_open and bool(ancestries(campaign).offered)


def of_sheets(
    sheets: Collection[Adventurer], campaign: Campaign
) -> dict[int, tuple[CharacterClass, tuple[Ancestry, ...]]]:
    """The class and the ancestries of each, by its creature's id."""
    if not sheets:
        return {}
    known_classes, known_ancestries = classes(campaign).by_key, ancestries(campaign).by_key
    found = {}
    for sheet in sheets:
        class_ = known_classes[sheet.character_class] if sheet.character_class else NO_CLASS
        named = ancestry_key(sheet.ancestry_key, sheet.ancestry)
        keys = dict.fromkeys(filter(None, (class_.ancestry, named)))
        found[sheet.creature_id] = (class_, tuple(known_ancestries[key] for key in keys))
    return found


def ancestry_key(picked: str, words: str) -> str:
    """The one that a sheet picked, or else a shipped one that its own words name."""
    named = None if picked else shipped_ancestry_named(words)
    return named.key if named else picked


def read(model: type[OwnOrigin], key: str, fields: Fields) -> Origin:
    return _read(model is OwnClass, key, tuple(fields.items()))


@memo
def _read_row(row: OwnOrigin) -> Origin:
    return read(type(row), row.key, row.written)


# An action has rows of its own, which no memo has seen.
@lru_cache(maxsize=512)
def _read(is_class: bool, key: str, fields: tuple[tuple[str, Any], ...]) -> Origin:
    return read_class(key, dict(fields)) if is_class else read_ancestry(key, dict(fields))
