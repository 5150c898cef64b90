"""Release 0.1.0 knew what gear was for by its name. This works that out once, to be stored.

A migration and the import of older files both use this, so what it does must never change.
It changes nobody's AC, attacks or saves.
"""

import re
from typing import Any

from rules.effects import read_effects
from rules.refusal import Refusal

Figures = dict[str, Any]

# The first whose pattern is in the name: its key in the price list, weight and ranges.
WEAPONS = (
    (r"cross.?bow", "crossbow", 50, "80/160/240"),
    (r"long.?bow", "long-bow", 30, "70/140/210"),
    (r"bows?\b", "short-bow", 30, "50/100/150"),
    (r"sling", "sling", 20, "40/80/160"),
    (r"javelin", "javelin", 20, "30/60/90"),
    (r"\bdarts?\b", "dart", 5, "10/20/30"),
    (r"(?:two|2).?handed sword|great.?sword|claymore", "two-handed-sword", 150, ""),
    (r"short.?sword", "short-sword", 30, ""),
    (r"sword|scimitar|sabre", "sword", 60, ""),
    (r"silver dagger", "silver-dagger", 10, "10/20/30"),
    (r"dagger|knife", "dagger", 10, "10/20/30"),
    (r"pole.?arm|halberd|glaive|pike", "polearm", 150, ""),
    (r"battle.?axe", "battle-axe", 50, ""),
    (r"axe|hatchet", "hand-axe", 30, "10/20/30"),
    (r"hammer", "war-hammer", 30, ""),
    (r"mace|flail|morning.?star", "mace", 30, ""),
    (r"spear", "spear", 30, "20/40/60"),
    (r"lance", "lance", 120, ""),
    (r"staff", "staff", 40, ""),
    (r"club", "club", 50, ""),
    (r"", "", 30, ""),
)
TWO_HANDED = r"(?:two|2).?handed|great.?sword|pole.?arm|halberd|battle.?axe|staff|bows?\b"
SLOW = r"battle.?axe|cross.?bow|pole.?arm|halberd|staff\b|great.?sword|(?:two|2).?handed sword"
SHOOTS = (("crossbow", "bolts"), ("bow", "arrows"), ("sling", "stones"))
# Up to this AC: its key if the AC is just that, its weight and its slots.
SUITS = ((12, "leather", 200, 1), (14, "chain", 400, 2), (16, "plate", 500, 3))

WRAPPING = r"^(?:\d+ )?(?:flask|vial|bottle|pint|quiver|case|bag|pouch|bundle|coil)s? (?:of|with) "
HEALS = r"\bheal(?:s|ing)?\b|\bcure \w+ wounds\b"
HEALING_DICE = r"\b\d{0,2}d[1-9]\d{0,2}(?: ?[-+] ?\d{1,3})?\b"
# The first whose pattern fits the thing itself: its purpose, key, weight and slots.
GEAR = (
    (r"\bsilver(?:.tipped)? arrows?$", "arrows", "silver-arrow", None, None),
    (r"\barrows?$", "arrows", "arrows", None, None),
    (r"(?<!lightning )\b(?:bolt|quarrel)s?$", "bolts", "bolts", None, None),
    (
        r"(?:^|^\d+ |\b(?:sling|smooth|river) ?)stones?$|\bbullets?$",
        "stones",
        "sling-stones",
        None,
        None,
    ),
    (r"\btorch(?:es)?$", "torch", "torches", None, None),
    (r"\blanterns?$", "lantern", "lantern", None, 1),
    (
        r"(?:^|\b(?:lamp|lantern|burning|flaming|flasks?) )oil(?: flasks?)?$",
        "oil",
        "oil",
        None,
        None,
    ),
    (r"\bholy water\b", "holy-water", "holy-water", None, None),
    (r"\biron rations?$", "rations", "iron-rations", None, None),
    (r"\b(?:rations?|food|provisions)$", "rations", "rations", None, None),
    (r"\b(?:potion|elixir)s?$", "potion", "potion", 10, None),
    (r"\bscrolls?$", "scroll", "scroll", 1, None),
    (r"\bwands?$", "wand", "wand", 10, 1),
    (r"\bspikes?$", "supplies", "iron-spikes", None, None),
    (
        r"\b(?:gem|jewel|pearl|diamond|emerald|sapphire|opal)s?$|\brub(?:y|ies)$",
        "treasure",
        "gem",
        1,
        None,
    ),
    (r"\brope$", "", "rope", None, 1),
    (r"\bpole$", "", "pole", None, 1),
    (r"^backpack$", "", "backpack", None, 1),
    (r"^crowbar$", "", "crowbar", None, 1),
    (r"^grappling hook$", "", "grappling-hook", None, 1),
    (r"^holy symbol$", "", "holy-symbol", None, 1),
    (r"^thieves.? tools$", "", "thieves-tools", None, 1),
    (r"^tinder.?box$", "", "tinder-box", None, None),
    (r"^water.?skins?$", "", "waterskin", None, 1),
)
USED_UP = (
    r"\b(?:potion|scroll|flask|oil|water|ration|arrow|bolt|spike|candle|vial|herb|torch)(?:e?s)?\b"
)
PROTECTS = r"\b(?:ring|cloak)s? of protection$"
IN_COPPER = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


def figures_of(item: Figures) -> Figures:
    """What to add to a stored item."""
    name, kind = str(item.get("name", "")).lower(), item.get("kind", "gear")
    if kind in ("melee", "missile"):
        return _weapon(name, kind)
    if kind == "armour":
        ac = item["ac"] if isinstance(item.get("ac"), int) else 10
        most, key, weight, slots = next((suit for suit in SUITS if ac <= suit[0]), SUITS[-1])
        return {"listed_as": key if ac == most else "", "weight": weight, "slots": slots}
    if kind == "shield":
        # It counted whatever else was in hand.
        return {"listed_as": "shield", "weight": 100, "slots": 1, "hands": 0}
    if kind == "charm":
        return {"slots": 1}
    if kind == "gear" and re.search(PROTECTS, name) and not item.get("worn"):
        # It couldn't be worn before, and it isn't yet.
        return {"kind": "charm", "adds_to_saves": True, "weight": 10, "slots": 1}
    return _with_its_value(_gear(name), item) if kind == "gear" else {}


def _weapon(name: str, kind: str) -> Figures:
    _, key, weight, ranges = next(each for each in WEAPONS if re.search(each[0], name))
    hands = 2 if re.search(TWO_HANDED, name) else 1
    shoots = next((what for word, what in SHOOTS if word in name and kind == "missile"), "")
    slow = bool(re.search(SLOW, name))
    figures = {"listed_as": key, "weight": weight, "ranges": ranges, "hands": hands, "slow": slow}
    return figures | {"shoots": shoots, "slots": None if key == "dart" else hands}


def _gear(name: str) -> Figures:
    unwrapped = re.sub(WRAPPING, "", name)
    itself = re.split(r" of | ?[(,]", unwrapped)[0]
    found = next((each[1:] for each in GEAR if re.search(each[0], itself)), ("", "", None, None))
    figures = dict(zip(("purpose", "listed_as", "weight", "slots"), found, strict=True))
    if re.match(r"oils? of ", unwrapped):
        figures |= {"purpose": "potion", "listed_as": "potion", "weight": 10}
    if re.search(HEALS, name):
        dice = re.search(HEALING_DICE, name)
        wounds = {"serious": "2d6+2", "critical": "3d6+3"}
        usual = next((each for word, each in wounds.items() if word in name), "1d6+1")
        return figures | {"purpose": "healing", "damage": dice[0] if dice else usual}
    if not figures["purpose"] and re.search(USED_UP, name):
        figures["purpose"] = "supplies"
    return figures


def _with_its_value(figures: Figures, item: Figures) -> Figures:
    """It was kept as a note, "500 gp", or left in the name, "gem worth 50 gp"."""
    worth = r"(\d{1,3}(?:,\d{3})?|\d{1,6}) ?([pgesc]p)( each)?"
    found = re.fullmatch(worth, str(item.get("note", "")))
    found = found or re.search(rf" worth {worth}$", str(item.get("name", "")).lower())
    if not found:
        return figures
    quantity = item["quantity"] if isinstance(item.get("quantity"), int) else 1
    value = int(found[1].replace(",", "")) * IN_COPPER[found[2]]
    if not (figures["purpose"] or figures["listed_as"]):
        figures = figures | {"purpose": "treasure", "weight": 10}
    return figures | {"value": value if found[3] else value // max(quantity, 1)}


def store_what_gear_is_for(tables: dict[str, dict[int, Figures]]) -> None:
    for item in tables.get("sheets.item", {}).values():
        item.update(figures_of(item))


def healing_of(item: Figures) -> Figures:
    """What to change on a thing that heals, so that its dice are among the effects (M3)."""
    dice = str(item.get("damage") or "1d6+1")
    potion = {"purpose": "potion", "damage": ""}
    if dice == "1d6+1" and item.get("listed_as") == "potion":
        return potion | {"spell": "potion-of-healing"}
    effects = {"does": "heals", "amount": dice, "aimed_at": "friends", "most": "1"}
    try:
        read_effects(effects)
    except Refusal:  # Its name had dice that could never be rolled.
        effects["amount"] = "1d6+1"
    return potion | {"effects": effects}


def store_what_heals(tables: dict[str, dict[int, Figures]]) -> None:
    for item in tables.get("sheets.item", {}).values():
        if item.get("purpose") == "healing":
            item.update(healing_of(item))
