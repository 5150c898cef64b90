"""The labels that books put before a monster's figures. A new dialect starts here."""

import re
from dataclasses import dataclass
from enum import Enum


class FieldKind(Enum):
    """Each has its usual label, and the name of the `StatBlock` field that it fills."""

    NAME = "Name", "name"
    ASCENDING_AC = "AAC", "ac"
    AC = "AC", "ac"
    HIT_DICE = "HD", "hit_dice"
    LEVEL = "Level", "hit_dice"
    HIT_POINTS = "HP", "hp"
    BONUS = "Attack bonus", "attack_bonus"
    THAC0 = "THAC0", "attack_bonus"
    ATTACKS = "Attacks", "attacks"
    DAMAGE = "Damage", "attacks"
    MOVE = "Move", "move"
    SAVES = "Saves", "saves"
    MORALE = "Morale", "morale"
    XP = "XP", "xp"
    APPEARING = "No. Appearing", "appearing"
    TREASURE = "Treasure", "treasure"
    SPECIAL = "Special", ""
    UNUSED = "", ""  # Known so that it ends the field before it.

    def __init__(self, label: str, fills: str) -> None:
        self.label, self.fills = label, fills


@dataclass(frozen=True)
class Label:
    kind: FieldKind
    spellings: str
    # Without a colon, these spellings are a label only before this. Many are everyday words.
    before: str = ""


NUMBER = r"[-+]?[\d½¼]|d\d"
A_NUMBER_SOON = r"[^\n.;]{0,40}?\d"
NEVER = r"(?!)"
WORN = r"(?:as )?(?:unarmou?red|none|leather|chain|plate)"
# With no label: "F6" or "Cleric 3".
CLASS_TAG = (
    r"(?:(?:(?:Fighter|Cleric|Thief|Magic-[Uu]ser|MU):? ?|Ftr|Clr|Th?f?|[FCMEH])\d\d?|N[HM])\b"
)
ROOM_KEY = re.compile(
    r"(?:(?i:room|area) \d+[a-z]?\b|[A-Z]?\d+(?:-\d+|[a-zA-Z])?(?:[.):]| -)) *[^\W\d_a-z]"
)

# Longer spellings come before those they start with.
LABELS = (
    Label(FieldKind.ASCENDING_AC, r"aac|ascending (?:ac|armou?r class)"),
    Label(FieldKind.AC, r"armou?r[ _]class|d?ac|armou?r(?=:? [12]\d)"),
    Label(FieldKind.AC, rf"(?:def|defen[cs]e|armou?r)(?=:? {WORN})", WORN),
    Label(FieldKind.HIT_DICE, r"hit[ _]dic?e|hd"),
    Label(FieldKind.HIT_POINTS, r"hit[ _]points|hps?|htk"),
    Label(FieldKind.THAC0, r"thac[0oø]"),
    Label(FieldKind.BONUS, r"(?:attack|atk|hit) bonus|to[ -]hit|b?ab", r"[-+]?\d"),
    Label(
        FieldKind.SPECIAL, r"special(?: (?:attacks?|defen[cs]es?|abilit(?:y|ies)))?|s[ad]", r"\w"
    ),
    Label(FieldKind.SPECIAL, r"spells|notes?|desc|magic resistance|mr", NEVER),
    Label(FieldKind.DAMAGE, r"damage(?:/attacks?)?", rf"{NUMBER}|by weapon|special"),
    Label(FieldKind.DAMAGE, r"dmg|dam|dg|(?-i:D)(?=[ :]|\d+[-d]\d)", r"\w"),
    Label(
        FieldKind.ATTACKS, r"(?:# ?|no\.? (?:of )?|number of )at(?:tacks?|t?ks?|ts?)?|atts?|atks?"
    ),
    Label(
        FieldKind.ATTACKS,
        r"(?:(?:melee|missile|ranged) (?=attacks?:|(?-i:A)))?attacks?|(?-i:AT)",
        A_NUMBER_SOON,
    ),
    Label(FieldKind.MOVE, r"mv"),
    Label(FieldKind.MOVE, r"move(?:ment)?(?: rate)?|speed", rf"{NUMBER}|fly|swim|normal|fast|slow"),
    Label(FieldKind.SAVES, r"sv|jds"),
    Label(
        FieldKind.SAVES,
        r"saving throws?|saves?(?: as)?",
        r"\d|[a-z-]{1,10}:? ?\d|n[hm]\b|normal|by h",
    ),
    Label(FieldKind.MORALE, r"ml"),
    Label(FieldKind.MORALE, r"morale?|mor", rf"{NUMBER}|[a-z]+ \(\d|n/a\b|varies\b"),
    Label(FieldKind.NAME, r"name", NEVER),
    Label(
        FieldKind.XP,
        r"(?:(?:challenge level|cl|level|hde) ?/ ?|total )?"
        r"(?:xp|x\.p\.?|experience(?: points)?)(?: value)?",
        r"\d|\S{1,4} ?/ ?\d|varies|(?-i:[A-Z])|$",
    ),
    Label(
        FieldKind.APPEARING,
        r"(?:no\.?|number|#)[ _]?(?:appearing|app|enc(?:ountered)?)|na|enc",
        r"\w",
    ),
    Label(FieldKind.LEVEL, r"level|lvl?", r"\d"),
    Label(FieldKind.APPEARING, r"appearing|nbr", NEVER),
    Label(FieldKind.TREASURE, r"treasure[ _](?:type|class)|hoard class|t[tc]|hc", r"\w"),
    Label(FieldKind.TREASURE, r"treasure|loot|hoard", NEVER),
    Label(FieldKind.UNUSED, r"% in lair|alignment|al|sz|int", r"\w"),
    Label(
        FieldKind.UNUSED,
        r"frequency|size|intelligence|psionic ability|tags|stats|lair probability"
        r"|climate/terrain|organi[sz]ation|activity cycle|diet|source",
        NEVER,
    ),
)
# These say nothing of how it fights, so they make no stat block by themselves.
DETAILS = (FieldKind.XP, FieldKind.APPEARING, FieldKind.TREASURE, FieldKind.UNUSED)

_CHOICES = "|".join(f"({label.spellings})" for label in LABELS)
LABEL = re.compile(
    rf"(?<![^\W\d])(?<![-/'])(?:{_CHOICES})(?![^\W\d½¼]|')(?P<mark>\.?(?: ?[:=|])*)\s*",
    re.I,
)


def label_of(match: re.Match[str]) -> tuple[Label, str]:
    """Which label `LABEL` found, and how it was spelt."""
    return next(
        (label, spelt) for label, spelt in zip(LABELS, match.groups(), strict=False) if spelt
    )
