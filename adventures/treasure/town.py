"""The page on which the haul is shared, back in town."""

from typing import Any

from django.http import QueryDict

from adventures.treasure import haul as hauls
from adventures.treasure.display import unnamed_magic
from adventures.treasure.forms import TownForm
from adventures.treasure.haul import Haul, Lot
from campaigns.act import Act, Stale
from campaigns.log.lines import spans
from campaigns.models import Campaign, Member
from campaigns.web import Page, clean, page, tap
from encounters.actions import outcome
from rules import coins
from rules.treasure.haul import xp_for
from sheets import stats
from sheets.actions import inventory, sharing
from sheets.display import cards, classes
from sheets.display.sheet import can_level_up
from sheets.hirelings import payroll
from sheets.models import Creature
from sheets.stats import Stats

# The rest are folded away, and are shared all the same.
MOST_FIGHTS_IN_VIEW = 8


def _form(data: QueryDict | None, haul: Haul) -> TownForm:
    campaign = haul.campaign
    return TownForm(data, haul, sharing.sharers(campaign), payroll.coin_terms(campaign))


@page(gm=True)
def town(me: Member, query: QueryDict) -> Page:
    campaign, haul = me.campaign, Haul(me.campaign)
    form = _form(None, haul)
    sure = [lot for lot in haul.lots if lot.is_sure]
    fights = [
        {
            "name": roster.fight.name,
            "url": roster.fight.get_absolute_url(),
            "foes": " · ".join(f"{who.text}: {fates}" for who, fates in outcome.beaten(roster)),
            "xp": f"{xp:,}",
        }
        for roster, xp in haul.fights
        if xp
    ]
    party = stats.load(form.party.values(), campaign)
    context = {
        "form": form,
        "token": haul.token,
        "lots": [_lot(lot) for lot in sure],
        "lots_in_doubt": [_lot(lot) for lot in haul.lots if not lot.is_sure],
        "unvalued": [{"id": i.pk, "words": i.amount(i.unshared.found)} for i in haul.unvalued],
        "unnamed": unnamed_magic(campaign),
        "fights": fights[:MOST_FIGHTS_IN_VIEW],
        "earlier_fights": fights[MOST_FIGHTS_IN_VIEW:],
        "xp_of_foes": f"{haul.xp_of_foes:,}",
        "xp_of_treasure": f"{xp_for(sum(lot.copper for lot in sure)):,}",
        "xp": f"{haul.xp([lot.key for lot in sure]):,}",
        "has_something": bool(haul.lots or fights),
        "stashed_coins": coins.show(haul.coins_in_the_stash([lot.key for lot in haul.lots])),
        "party": [
            _sharer(who, campaign) | {"share": share}
            for who, share in zip(party, form.share_fields, strict=True)
        ],
        "has_hirelings": any(who.creature.kind == Creature.Kind.HIRELING for who in party),
        "can_level_up": [str(who.creature) for who in party if can_level_up(who)],
    }
    return Page("adventures/treasure/town.html", context)


def _lot(lot: Lot) -> dict[str, Any]:
    listed = inventory.listed([thing for _, thing in lot.things])
    words = coins.show_copper(lot.copper) if lot.spent else spans(listed)[0].text
    return {
        "key": lot.key,
        "holder": lot.holder,
        "words": words,
        "is_sure": lot.is_sure,
        "xp": f"{xp_for(lot.copper):,}",
    }


def _sharer(who: Stats, campaign: Campaign) -> dict[str, Any]:
    xp, goal = who.sheet.xp if who.sheet else who.creature.short_xp, who.next_level_xp
    return {
        "card": cards.card(who, campaign.clock),
        "url": who.creature.get_absolute_url(),
        "line": classes.class_and_level(who),
        "xp": f"{xp:,} of {goal:,} XP" if goal else f"{xp:,} XP",
        "level": who.level,
        "is_overloaded": sharing.is_overloaded(who),
        "can_level_up": can_level_up(who),
    }


@tap(gm=True)
def share_haul(act: Act, data: QueryDict) -> None:
    haul = Haul(act.campaign)
    if data.get("seen") != haul.token:
        raise Stale("The haul has changed, or has just been shared. Look at it again.")
    form = _form(data, haul)
    typed = clean(form)
    hauls.share(
        act, haul, form.division, typed["counted"], typed["more_xp"] or 0, divide=typed["divide"]
    )
