"""Potions, scrolls and wands, away from the pack. They are cast by `casting.py`."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Page, tap
from campaigns.web.fragments import fragment
from sheets import access
from sheets.views.access import stats_of
from spellbooks.actions import scrolls_and_wands
from spellbooks.casters import Caster
from spellbooks.display import books, items


@fragment()
def at_hand(me: Member, query: QueryDict, creature_id: int) -> Page:
    """For the Fight tab."""
    caster = Caster.of(stats_of(me, creature_id), me.campaign)
    context = {
        "creature_id": creature_id,
        "name": str(caster.who.creature),
        "book": books.book(caster) | {"ways": []},
        "magic_items": items.at_hand(caster),
    }
    return Page("spellbooks/items_at_hand.html", context)


@tap()
def copy(act: Act, data: QueryDict, item_id: int) -> None:
    item = access.my_item(act.me, item_id)
    scrolls_and_wands.copy(act, item, anyway=data.get("answer") == ANYWAY)
