"""A campaign's price list: the shipped one, with its own lines in their place."""

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules.gear.wares import SHIPPED, PriceList
from sheets.models import OwnWare


def of(campaign: Campaign) -> PriceList:
    own = campaign.snapshot.filter(OwnWare)
    return _amended(own) if own else SHIPPED


@memo
def _amended(own: list[OwnWare]) -> PriceList:
    for_sale = ((row.gear, None if row.hidden else row.price) for row in own if row.quantity)
    return SHIPPED.amended(for_sale)
