"""Looking up what the GM has ruled that a spell does (M6)."""

from campaigns.models import Campaign
from rules.effects import Effects, read_effects
from spellbooks.models import Casting, Ruling


def ruling_on(casting: Casting, campaign: Campaign) -> Ruling | None:
    return next(iter(campaign.snapshot.filter(Ruling, combination=casting.combination)), None)


def follows_rulings(casting: Casting) -> bool:
    """A spell of the spell list has its own effects. Words, and a bare name, have the GM's."""
    return casting.offered or casting.effects is None


def effects_of(casting: Casting, campaign: Campaign) -> tuple[Effects | None, bool]:
    """What it will do, if that is known; and whether that is only offered to the GM."""
    ruling = ruling_on(casting, campaign) if follows_rulings(casting) else None
    if ruling and ruling.effects is not None:
        return read_effects(ruling.effects), False
    if casting.effects is None:
        return None, False
    return read_effects(casting.effects), casting.offered
