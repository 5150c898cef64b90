"""What pages are told of a creature's skills, counters and turning of undead."""

from typing import Any

from campaigns.models import Campaign
from rules import undead
from rules.classes import ClassFeature
from sheets.actions import skills
from sheets.display.lycanthropy import curse_card
from sheets.stats import Stats


def powers_card(who: Stats, campaign: Campaign) -> dict[str, Any]:
    own = skills.of(who.creature, campaign)
    return {
        "curse": curse_card(who, campaign.clock),
        "skills": skills.thief_skills(who, own),
        "own_skills": [
            {n: getattr(k, n) for n in ("id", "name", "roll", "count", "most")} for k in own
        ],
        "turning": _turning(who) if who.has(ClassFeature.TURNING) else [],
    }


def _turning(who: Stats) -> list[dict[str, object]]:
    return [
        {"label": label, "hit_dice": label.partition("-")[0], "cell": undead.cell(who.level, n)}
        for n, label in enumerate(undead.COLUMNS, start=1)
    ]
