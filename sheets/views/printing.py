"""Sheets on one page of paper. The GM's notes are never printed, as the page goes to a player."""

from typing import Any

from campaigns.exports.printing import printout
from campaigns.models import Member
from campaigns.web import Page
from sheets.barbarians import display as barbarian_cards
from sheets.barbarians.access import my_barbarian
from sheets.barbarians.story import tale_of
from sheets.display import cards, packs, weapons
from sheets.display.skills import powers_card
from sheets.hirelings import display as hirelings
from sheets.models import Creature
from sheets.stats import Stats


def sheet(who: Stats, me: Member) -> dict[str, Any]:
    creature, adventurer, campaign = who.creature, who.sheet, me.campaign
    pack = packs.pack(who.items, who.house)
    powers = powers_card(who, campaign)
    return {
        "card": cards.card(who, campaign.clock),
        "back": creature.get_absolute_url(),
        "player": str(creature.player or ""),
        "alignment": adventurer.alignment if adventurer else "",
        "morale": None if creature.kind == Creature.Kind.CHARACTER else who.morale,
        "attack_bonus": f"{who.attack_bonus:+}",
        "hirelings": hirelings.panel(who, me),
        "move": creature.move,
        "xp": f"{adventurer.xp if adventurer else creature.short_xp:,}",
        "goal": f"{who.next_level_xp:,}" if adventurer and who.next_level_xp else "",
        "abilities": cards.abilities(who) if adventurer else [],
        "saves": cards.saves(who),
        "weapons": [(w.name, weapons.weapon_line(w)) for w in who.weapons],
        "special": creature.special,
        "things": pack.things,
        "coins": pack.coins,
        "powers": powers,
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
