"""A fight on paper: everyone in it, with a box to cross off for each hit point."""

from typing import Any

from campaigns.exports.printing import excerpt, printout
from campaigns.models import Member
from campaigns.web import Page
from encounters.bestiary import monster_rows
from encounters.state.unit import Unit
from encounters.views.access import open_fight
from sheets.display import cards, special, weapons
from sheets.display.cards import Card

# Past this, a creature gets a space to write in.
MOST_BOXES = 120
# Up to this, several of a group fit on a line.
FEW_BOXES = 10


@printout(gm=True)
def print_fight(me: Member, fight_id: int) -> Page:
    roster = open_fight(me, fight_id)
    sides = [
        {"name": side.name, "units": [_unit(unit, roster.clock) for unit in units]}
        for side in roster.sides
        if (units := roster.units_of(side))
    ]
    fight = roster.fight
    context = {"name": fight.name, "back": fight.get_absolute_url(), "sides": sides}
    return Page("printing/roster.html", context | {"round": fight.running and fight.round})


def _unit(unit: Unit, clock: int) -> dict[str, Any]:
    leader = unit.members[0]
    members = [cards.card(who, clock) for who in unit.members]
    line = f"{monster_rows.stat_line(leader, ' · ')} · {leader.attack_bonus:+} to hit"
    if leader.sheet:
        weapon = leader.weapons[0]
        line = f"AC {members[0].ac} · {weapon.name} {weapons.weapon_line(weapon)}"
    creature = leader.creature
    return {
        "name": unit.name,
        "line": line,
        "saves": " ".join(f"{name[0].upper()}{n}" for name, n in leader.saves.items()),
        "spoils": special.spoils(leader.xp_for_beating, creature) if creature.is_monster else [],
        "special_lines": special.special_lines_of(creature),
        "guesses": special.guesses(creature.unsure),
        "special": excerpt(creature.special, 300),
        "horde": len(members) > 1,
        "small": all(card.max_hp <= FEW_BOXES for card in members),
        "members": [{"card": card, "fives": _boxes(card)} for card in members],
    }


def _boxes(card: Card) -> list[list[bool]]:
    """In fives, and true for a hit point that is already lost."""
    if card.max_hp > MOST_BOXES:
        return []
    lost = [point >= card.hp for point in range(card.max_hp)]
    return [lost[at : at + 5] for at in range(0, len(lost), 5)]
