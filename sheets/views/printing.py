"""Sheets on one page of paper. The GM's notes are never printed, as the page goes to a player."""

from typing import Any

from campaigns.exports.printing import excerpt, first, printout
from campaigns.models import Campaign, Member
from campaigns.web import Page
from sheets.barbarians import display as barbarian_cards
from sheets.barbarians.access import my_barbarian
from sheets.barbarians.story import tale_of
from sheets.display import cards, packs, weapons
from sheets.display.skills import powers_card
from sheets.stats import Stats

# How many lines of lists and prose fit at full size. With more, the type is set smaller.
ROOM = 14


def sheet(who: Stats, campaign: Campaign) -> dict[str, Any]:
    creature, adventurer = who.creature, who.sheet
    pack: dict[str, Any] = packs.pack(who.items, who.house)
    powers = powers_card(who, campaign)
    return {
        "card": cards.card(who, campaign.clock),
        "back": creature.get_absolute_url(),
        "player": str(creature.player or ""),
        "alignment": adventurer.alignment if adventurer else "",
        "morale": None if adventurer else who.morale,
        "move": creature.move,
        "xp": f"{adventurer.xp if adventurer else creature.short_xp:,}",
        "goal": f"{who.next_level_xp:,}" if adventurer and who.next_level_xp else "",
        "abilities": cards.abilities(who) if adventurer else [],
        "saves": cards.saves(who),
        "weapons": first([(w.name, weapons.weapon_line(w)) for w in who.weapons], 6),
        "special": excerpt(creature.special, 240),
        "things": first(pack["things"], 30),
        "coins": pack["coins"],
        "powers": powers,
        "own_skills": first(powers["own_skills"], 6),
        "notes": excerpt(creature.notes, 600),
    }


def length(sheet: dict[str, Any]) -> int:
    """Roughly how many lines the parts of a sheet that vary will take."""
    prose = len(sheet["notes"]) + len(sheet["special"])
    listed = sum(len(sheet[name]["shown"]) for name in ("things", "own_skills"))
    return (
        prose // 100 + listed // 3 + len(sheet["weapons"]["shown"]) + len(sheet["card"].conditions)
    )


@printout()
def print_barbarian(me: Member, barbarian_id: int) -> Page:
    barbarian = my_barbarian(me, barbarian_id)
    context = {
        "barbarian": barbarian_cards.card(barbarian),
        "back": barbarian.get_absolute_url(),
        "pack": barbarian_cards.pack(tale_of(barbarian)),
        "notes": excerpt(barbarian.notes, 2000),
    }
    return Page("printing/barbarian.html", context)
