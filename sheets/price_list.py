"""A campaign's price list: the shipped one, with its own lines in their place."""

from collections.abc import Callable

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules.gear.things import MAGICAL
from rules.gear.wares import SHIPPED, PriceList
from rules.spells import SPELLS, SpellList
from sheets.models import Item, OwnWare

# The app that keeps spells adds here what gives a campaign's, with the GM's own.
spell_lists: list[Callable[[Campaign], SpellList]] = []


def spells(campaign: Campaign) -> SpellList:
    """Those that a scroll or a wand can hold."""
    return next((of_a(campaign) for of_a in spell_lists), SPELLS)


def of(campaign: Campaign) -> PriceList:
    own, listed = campaign.snapshot.filter(OwnWare), spells(campaign)
    return _amended(listed, own) if own or listed is not SPELLS else SHIPPED


def for_showing(items: list[Item], campaign: Campaign) -> PriceList:
    """Only magic is described by the campaign's own lists, so most packs ask for neither."""
    has_magic = any(item.spell or item.gm_name or item.purpose in MAGICAL for item in items)
    return of(campaign) if has_magic else SHIPPED


@memo
def _amended(listed: SpellList, own: list[OwnWare]) -> PriceList:
    for_sale = ((row.gear, None if row.hidden else row.price) for row in own if row.quantity)
    return SHIPPED.amended(for_sale, listed)
