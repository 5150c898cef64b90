"""The classes and ancestries of a campaign: the shipped ones, and its own over them (K1, K6)."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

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
    return _listing(CLASSES, campaign.snapshot.everything(OwnClass), read_class)


def ancestries(campaign: Campaign) -> Listing[Ancestry]:
    return _listing(ANCESTRIES, campaign.snapshot.everything(OwnAncestry), read_ancestry)


def offered_classes(campaign: Campaign) -> list[CharacterClass]:
    """With ancestry apart from class, one that is an ancestry too is left out (K6)."""
    apart = campaign.ancestry == "apart"
    return [each for each in classes(campaign).offered if not (apart and each.ancestry)]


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
        keys = dict.fromkeys(filter(None, (class_.ancestry, ancestry_key(sheet))))
        found[sheet.creature_id] = (class_, tuple(known_ancestries[key] for key in keys))
    return found


def ancestry_key(sheet: Adventurer) -> str:
    """The one that was picked, or else a shipped one that the sheet's own words name."""
    if sheet.ancestry_key:
        return sheet.ancestry_key
    named = shipped_ancestry_named(sheet.ancestry)
    return named.key if named else ""


def _listing(
    shipped: Mapping[str, Listed], rows: Sequence[OwnOrigin], read: Callable[[str, Fields], Listed]
) -> Listing[Listed]:
    if not rows:
        return Listing(shipped)
    standing = [row for row in rows if not (row.archived and row.key in shipped)]
    return Listing(
        {**shipped, **{row.key: _read(row, read) for row in standing}},
        hidden=frozenset(row.key for row in standing if row.hidden),
        removed=frozenset(row.key for row in standing if row.archived),
    )


@memo
def _read(row: OwnOrigin, read: Callable[[str, Fields], Listed]) -> Listed:
    return read(row.key, row.written)
