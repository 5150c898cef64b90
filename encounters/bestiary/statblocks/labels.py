"""The labels that books put before a monster's figures. A new dialect starts here."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class FieldKind(Enum):
    NAME = auto()
    AC = auto()
    ASCENDING_AC = auto()
    HIT_DICE = auto()
    LEVEL = auto()
    HIT_POINTS = auto()
    THAC0 = auto()
    BONUS = auto()
    ATTACKS = auto()
    DAMAGE = auto()
    MOVE = auto()
    SAVES = auto()
    MORALE = auto()
    SPECIAL = auto()
    UNUSED = auto()  # Known so that it ends the field before it.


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
    Label(FieldKind.ATTACKS, r"attacks?|(?-i:AT)", A_NUMBER_SOON),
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
    Label(FieldKind.LEVEL, r"level|lvl?", r"\d"),
    Label(FieldKind.NAME, r"name", NEVER),
    Label(
        FieldKind.UNUSED,
        r"(?:no\.?|number|#) ?(?:appearing|app|enc(?:ountered)?)|% in lair|alignment"
        r"|(?:challenge level|cl|level) ?/ ?xp(?: value)?|xp(?: value)?|treasure type|hoard class"
        r"|al|na|tt|hc|sz|enc|int",
        r"\w",
    ),
    Label(
        FieldKind.UNUSED,
        r"frequency|appearing|treasure|size|intelligence|psionic ability|tags|stats"
        r"|climate/terrain|organi[sz]ation|activity cycle|diet|source",
        NEVER,
    ),
)

_CHOICES = "|".join(f"({label.spellings})" for label in LABELS)
LABEL = re.compile(
    rf"(?<![^\W\d])(?<![-/'])(?:{_CHOICES})(?![^\W\d]|')(?P<mark>\.?(?: ?[:=|])*)\s*",
    re.I,
)


def label_of(match: re.Match[str]) -> tuple[Label, str]:
    """Which label `LABEL` found, and how it was spelt."""
    return next(
        (label, spelt) for label, spelt in zip(LABELS, match.groups(), strict=False) if spelt
    )
