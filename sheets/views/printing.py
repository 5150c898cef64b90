"""Sheets on one page of paper. It goes to a player, so none of the GM's secrets is printed."""

from typing import Any

from campaigns.exports.printing import printout
from campaigns.models import Member
from campaigns.web import Page
from rules.coins import COINS
from sheets import price_list
from sheets.barbarians import display as barbarian_cards
from sheets.barbarians.access import my_barbarian
from sheets.barbarians.story import tale_of
from sheets.display import cards, load, packs, weapons
from sheets.display.skills import powers_card
from sheets.display.special import special_lines_of
from sheets.hirelings import display as hirelings
from sheets.models import Creature
from sheets.stats import Stats


def sheet(who: Stats, me: Member) -> dict[str, Any]:
    creature, adventurer, campaign = who.creature, who.sheet, me.campaign
    owned = [item for item in who.items if item.quantity]
    pack = packs.pack(owned, who.house, price_list.of(campaign), is_gm=False)
    purse = {heap.name: heap.amount for heap in pack.coins}
    return {
        "card": cards.card(who, campaign.clock),
        "back": creature.get_absolute_url(),
        "player": str(creature.player or ""),
        "alignment": adventurer.alignment if adventurer else "",
        "morale": None if creature.kind == Creature.Kind.CHARACTER else who.morale,
        "attack_bonus": f"{who.attack_bonus:+}",
        "hirelings": hirelings.panel(who, me),
        "move": load.movement(who),
        "load": load.bar(who),
        "xp": f"{adventurer.xp if adventurer else creature.short_xp:,}",
        "goal": f"{who.next_level_xp:,}" if adventurer and who.next_level_xp else "",
        "abilities": cards.abilities(who) if adventurer else [],
        "saves": cards.saves(who),
        "weapons": weapons.rows(who),
        "special": "\n".join([*map(str, special_lines_of(creature)), creature.special]).strip(),
        "pack": pack,
        "coins": {coin: purse.get(coin, "") for coin in COINS},
        "powers": powers_card(who, campaign),
        "notes": creature.notes,
    }


@printout()
def print_barbarian(me: Member, barbarian_id: int) -> Page:
    barbarian = my_barbarian(me, barbarian_id)
    context = {
        "barbarian": barbarian_cards.card(barbarian),
        "back": barbarian.get_absolute_url(),
        "pack": barbarian_cards.pack(tale_of(barbarian)),
        "notes": barbarian.notes,
    }
    return Page("printing/barbarian.html", context)
