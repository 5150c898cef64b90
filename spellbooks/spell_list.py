"""The spells of a campaign."""

from campaigns.models import Campaign
from rules.spells import SPELLS, SpellList


def spells(campaign: Campaign) -> SpellList:
    return SPELLS
