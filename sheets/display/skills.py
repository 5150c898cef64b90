"""What pages are told of a creature's skills, traits, counters and turning of undead."""

from typing import Any

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules import languages, undead
from rules.classes import ClassFeature
from rules.classes.traits import aim
from rules.doors_and_searching import EXPLORING
from sheets.actions import skills
from sheets.display.lycanthropy import curse_card
from sheets.models import Knack, OwnTrait
from sheets.stats import Stats


def powers_card(who: Stats, campaign: Campaign) -> dict[str, Any]:
    own = skills.of(who.creature, campaign)
    traits = campaign.snapshot.filter(OwnTrait, creature=who.creature.pk) if who.sheet else []
    return {"curse": curse_card(who, campaign.clock)} | _powers(who, own, traits)


@memo
def _powers(who: Stats, own: list[Knack], own_traits: list[OwnTrait]) -> dict[str, Any]:
    chances = skills.chances(who, own)
    return {
        "exploring": {c.name: c.odds for c in chances if c.name in EXPLORING},
        "skills": {c.name: c.odds for c in chances if c.name not in EXPLORING},
        "secret_rolls": [chance.name for chance in chances if chance.secret],
        "languages": languages.spoken(who.origins, who.sheet.languages) if who.sheet else (),
        "traits": _traits(who),
        "own_traits": list(map(_own_trait, own_traits)),
        "own_skills": [
            {n: getattr(k, n) for n in ("id", "name", "roll", "count", "most")} for k in own
        ],
        "turning": _turning(who) if who.has(ClassFeature.TURNING) else [],
    }


def _traits(who: Stats) -> list[dict[str, str]]:
    """The missile bonus is given as it plays, since the sheet can override it."""
    traits = [trait for trait in who.traits if not trait.missile_bonus]
    if who.missile_bonus:
        traits.insert(0, aim(who.missile_bonus))
    return [{"name": trait.name, "line": trait.line} for trait in traits]


def _own_trait(trait: OwnTrait) -> dict[str, object]:
    kind = "" if trait.kind == OwnTrait.Kind.TRAIT else trait.get_kind_display().lower()
    return {"id": trait.pk, "name": trait.name, "line": trait.line, "kind": kind}


def _turning(who: Stats) -> list[dict[str, object]]:
    return [
        {"label": label, "hit_dice": label.partition("-")[0], "cell": undead.cell(who.level, n)}
        for n, label in enumerate(undead.COLUMNS, start=1)
    ]
