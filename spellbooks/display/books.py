"""What pages are told of a caster."""

from typing import Any

from campaigns.models import Campaign, Member
from sheets.display.magic import my_casters
from sheets.stats import Stats, load
from spellbooks.casters import Caster
from spellbooks.models import Spellbook
from spellbooks.ways import ways_of
from spellbooks.ways.words import Words


def uses_magic(who: Stats, campaign: Campaign) -> bool:
    return Caster.of(who, campaign).uses_magic


def sheet_panel(who: Stats, campaign: Campaign) -> dict[str, Any] | None:
    caster = Caster.of(who, campaign)
    if not caster.uses_magic:
        return None
    return {"template": "spellbooks/panel.html", "book": book(caster)}


def book(caster: Caster, *, to_study: bool = False) -> dict[str, Any]:
    """Each way's values, with the name of the template that shows them."""
    return {
        "under_way": [{"name": c.name, "state": c.state} for c in caster.under_way],
        "ways": [
            {"key": way.key, "template": way.template}
            | way.panel()
            | (way.study() if to_study else {})
            for way in ways_of(caster)
            if way.template
        ],
    }


def casts_by_words(campaign: Campaign) -> bool:
    """As a rule. One caster can still go another way."""
    return campaign.house.arcane_casting == Words.key


def has_a_use_for_words(me: Member) -> bool:
    """The GM has if anyone may cast by them, and a player if one of their own casters does."""
    campaign = me.campaign
    if not me.is_gm and (mine := load(my_casters(me), campaign)):
        return any(Words(Caster.of(who, campaign)).is_theirs for who in mine)
    chosen = me.is_gm and campaign.snapshot.filter(Spellbook, way=Words.key)
    return casts_by_words(campaign) or bool(chosen)
