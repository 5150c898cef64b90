"""A room's foes as its page shows them."""

from typing import Any

from adventures.room_foes.known_monsters import KnownMonsters
from adventures.room_foes.memory import FoeBand, Memory, strangers, tally
from campaigns.models import Campaign
from encounters.bestiary import monster_rows
from encounters.bestiary.display import spell_names
from encounters.bestiary.statblocks import Foes
from encounters.bestiary.statblocks.names import plural
from rules.house_rules import HouseRules
from sheets.display.special import guesses, special_lines
from sheets.pictures.display import monster_icon, of_icon

MOST_HP_LISTED = 12


def foe_card(band: FoeBand, place: int, house: HouseRules, known: KnownMonsters) -> dict[str, Any]:
    """`place` is the band's among the room's, by which a tap names it."""
    assert band.printed
    foes, block = band.printed.foes, band.printed.foes.block
    who = monster_rows.preview_stats(monster_rows.as_fields(block), house)
    count = str(foes.count) if band.left is None else str(band.left or "")
    is_one = count == "1" or (not count and len(band.met) == 1)
    xp = f"{who.xp_for_beating:,} XP{'' if is_one else ' each'}"
    if band.unbeaten and not band.unmet and all(each.creature.xp == 0 for each in band.unbeaten):
        xp = "no more XP"
    return {
        "place": place,
        "title": block.name if is_one else f"{count} {foes.plural}".strip(),
        "picture": of_icon(monster_icon(block.name, block.icon)),
        "worth": " · ".join(filter(None, (_hit_points(band), xp))) if count else "",
        "figures": [*monster_rows.stat_line(who, " · ").split(" · "), block.move],
        "special_lines": special_lines(block.special_attacks, block.defences, block.unsure),
        "spells": spell_names(block.spells),
        "caster_level": block.caster_level,
        "guesses": guesses(block.unsure - {"special_attacks", "defences"}),
        "origin": "" if band.printed.has_a_stat_line else _origin(foes, known),
        "notes": block.special,
        "is_hidden": band.starts_hidden,
        "wanders": band.wanders,
        "fates": tally(each.fate for each in band.met),
        "is_beaten": band.left == 0,
        "can_fight": band.can_fight,
        "may_return": len(band.may_return),
    }


def _hit_points(band: FoeBand) -> str:
    assert band.printed
    each = [str(hp) for hp in band.printed.foes.block.hp]
    if band.met:
        creatures = (met.creature for met in band.unbeaten)
        each = [str(c.hp) if c.hp == c.max_hp else f"{c.hp}/{c.max_hp}" for c in creatures]
    if len(each) > 3 and len(set(each)) == 1:
        each = each[:1]
    return f"HP {', '.join(each)}" if 0 < len(each) <= MOST_HP_LISTED else ""


def _origin(foes: Foes, known: KnownMonsters) -> str:
    is_own = any(block.source == foes.block.source for block in known.own)
    return "from the appendix" if is_own else "from the bestiary"


def others_beaten(campaign: Campaign, memory: Memory) -> list[str]:
    """Such as "Wolves: 2 slain", for those who have no card."""
    fates: dict[str, list[str]] = {}
    for band in memory.bands:
        for met in () if band.printed else band.met:
            fates.setdefault(met.row.name, []).append(met.fate or "unbeaten")
    for foe in strangers(campaign, memory):
        fates.setdefault(foe.who.creature.name, []).append(foe.fate)
    return [f"{plural(name) if each[1:] else name}: {tally(each)}" for name, each in fates.items()]
