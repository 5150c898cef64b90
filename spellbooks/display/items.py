"""The potions, scrolls and wands that someone carries, apart from the rest of their gear."""

from typing import Any

from campaigns.models import Campaign
from rules.gear import magic
from rules.gear.magic import Magic
from rules.gear.things import Purpose
from sheets import stats
from sheets.actions.using import is_used_up
from sheets.models import Item
from sheets.stats import Stats
from spellbooks import spell_list
from spellbooks.casters import Caster
from spellbooks.ways import way_of
from spellbooks.ways.known import WayWithSpells


def _usable(who: Stats) -> list[Item]:
    return [item for item in who.carried if magic.may_be_magic(item.gear) and not is_used_up(item)]


def carries_magic(who: Stats) -> bool:
    return bool(_usable(who))


def at_hand(caster: Caster) -> list[dict[str, Any]]:
    spells = spell_list.spells(caster.campaign)
    return [_row(caster, item, magic.magic_of(item.gear, spells)) for item in _usable(caster.who)]


def _row(caster: Caster, item: Item, does: Magic | None) -> dict[str, Any]:
    if magic.can_be_cast(item.gear, does):
        offers = "ask" if does and does.is_offered else "cast"
    else:
        offers = "ask" if does else "use"
    return {
        "id": item.pk,
        "owner_id": item.owner_id,
        "name": item.amount(item.quantity),
        "charges": item.charges,
        "does": magic.in_words(item.gear, does) if does else "",
        "offers": offers,
        "can_be_copied": _is_worth_copying(caster, item, does),
    }


def can_be_copied(item: Item, campaign: Campaign) -> bool:
    if item.owner is None or item.purpose != Purpose.SCROLL:
        return False
    caster = Caster.of(stats.load_one(item.owner, campaign), campaign)
    return _is_worth_copying(caster, item, magic.magic_of(item.gear, spell_list.spells(campaign)))


def _is_worth_copying(caster: Caster, item: Item, does: Magic | None) -> bool:
    """Whether to show the button. Any other reason against it is better told than hidden."""
    if not (does and does.spell and item.purpose == Purpose.SCROLL) or caster.campaign.round:
        return False
    return caster.has_a_book and isinstance(way_of(caster, caster.books_way), WayWithSpells)
