"""The tabs of a sheet."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from campaigns.log.history import news_of
from campaigns.models import Member
from campaigns.web import Page, page
from sheets import access, price_list, stats
from sheets.actions import damage_reduction, dying, light
from sheets.barbarians.access import my_barbarians_page
from sheets.display import cards, load, magic, packs, prompts
from sheets.display.lycanthropy import curse_card
from sheets.display.sheet import excerpt, panels, unhurt
from sheets.display.skills import powers_card
from sheets.hirelings import display as hirelings
from sheets.models import Creature
from sheets.stats import Stats
from sheets.views.creation_steps import next_step
from sheets.views.lycanthropy import triggers


def open_sheet(me: Member, creature_id: int) -> tuple[Stats, dict[str, Any]]:
    who = stats.load_one(access.my_creature(me, creature_id), me.campaign)
    creature = who.creature
    others = [] if me.is_gm else access.living_run_by(me)
    (with_borrower,) = me.campaign.snapshot.with_related([creature], "lent_to")
    return who, {
        "card": cards.card(who, me.campaign.clock),
        "lootable": creature.dead and any(item.quantity for item in who.carried),
        "is_monster": creature.is_monster,
        "lent_to": str(with_borrower.lent_to or ""),
        "others": [{"pk": c.pk, "name": c.name} for c in others if c.pk != creature_id],
        "gates": dying.at_the_gates(me),
        "shield_offers": shield_offers([who], me),
        "prompts": prompts.for_a_sheet(me),
        "beast": who.beast and who.beast.name,
        "curse": curse_card(who, me.campaign.clock),
        "casts": magic.casts(who, me.campaign),
        "news": partial(news_of, [str(each) for each in (creature, *others)], me),
    }


@page()
def sheet(me: Member, query: QueryDict, creature_id: int) -> Page:
    who, context = open_sheet(me, creature_id)
    if step := next_step(me, who, context):
        return step
    steady = unhurt(who)
    context |= panels(steady, price_list.for_showing(who.items, me.campaign), me.is_gm) | {
        "powers": powers_card(steady, me.campaign),
        "magic": magic.panel(steady, me.campaign),
        "hirelings": hirelings.panel(who, me),
        "bargains": dying.bargains(who.creature, me.campaign),
        "triggers": triggers(me) if me.is_gm and who.curse else [],
    }
    if me.is_gm:
        context["gm_notes"] = excerpt(who.creature.gm_notes)
    return Page("sheets/sheet.html", context)


@page()
def gear(me: Member, query: QueryDict, creature_id: int) -> Page:
    who, context = open_sheet(me, creature_id)
    others = [each for each in access.friends(me.campaign) if each.pk != creature_id]
    context |= {
        "pack": packs.pack(
            who.items, who.house, price_list.for_showing(who.items, me.campaign), me.is_gm
        ),
        "load": load.bar(who),
        "beasts": [] if who.creature.is_monster else packs.on_beasts(others, me.campaign),
        "stash": packs.stash(me.campaign, me.is_gm),
        "lights": light.tags(me.campaign),
    }
    return Page("sheets/gear.html", context)


def shield_offers(everyone: Iterable[Stats], me: Member) -> list[dict[str, object]]:
    return [
        {"name": str(c), "creature_id": c.pk, "wound": wound.pk, "amount": wound.amount}
        for c, wound in damage_reduction.shield_offers(everyone, me.campaign).items()
    ]


@page()
def notes(me: Member, query: QueryDict, creature_id: int) -> Page:
    who, context = open_sheet(me, creature_id)
    context["notes"] = who.creature.notes
    if me.is_gm:
        context["gm_notes"] = who.creature.gm_notes
    return Page("sheets/notes.html", context)


@page()
def mine(me: Member, query: QueryDict) -> str:
    """Where a player's tabs lead from pages that are about no one creature."""
    tab = query["tab"] if query.get("tab") in ("gear", "notes", "magic") else "sheet"
    first = access.run_by(me).order_by("dead", "away", "kind", "pk").first()
    if tab == "magic":
        first = next(iter(magic.my_casters(me)), first)
    if first is None:
        return my_barbarians_page(me, tab) or reverse("new-character", args=[me.campaign_id])
    return reverse(str(tab), args=[me.campaign_id, first.pk])


@page()
def new_character(me: Member, query: QueryDict) -> Page:
    has_one = access.run_by(me).filter(kind=Creature.Kind.CHARACTER).exists()
    return Page("sheets/new_character.html", {"first": not has_one and not me.is_gm})
