"""What the steps of making a character show."""

from typing import Any

from campaigns.models import Campaign
from rules import armour, coins, kits, languages
from rules.abilities import short
from rules.adventurer import ALIGNMENTS
from rules.classes import Ancestry, CharacterClass
from rules.classes.definitions import ANY_SCORE
from rules.gear import load, wearing
from rules.gear.things import amount
from rules.random_character import best_suited
from sheets import class_list, price_list
from sheets.actions import creation, creation_steps
from sheets.display import cards
from sheets.display.classes import class_picture, minimums
from sheets.models import Adventurer
from sheets.stats import Stats

LABELS = {
    "ancestry": "Ancestry",
    "class": "Class",
    "kit": "Kit",
    "details": "Outlook",
    "picture": "Picture",
}


def step_of(sheet: Adventurer, campaign: Campaign) -> str:
    """Empty once the character is made."""
    if sheet.character_class:
        return sheet.making
    return "ancestry" if class_list.must_pick_an_ancestry(sheet, campaign) else "class"


def step_card(step: str, who: Stats, campaign: Campaign) -> dict[str, Any]:
    apart = campaign.ancestry == "apart"
    card: dict[str, Any] = {
        "step": step,
        "steps": {key: label for key, label in LABELS.items() if apart or key != "ancestry"},
        "apart": apart,
        "abilities": cards.abilities(who),
        "gold": coins.show_copper(creation_steps.purse(who)),
    }
    match step:
        case "ancestry":
            card["ancestries"] = list(map(_ancestry, class_list.ancestries(campaign).offered))
        case "class":
            card |= _classes(who, campaign)
        case "kit":
            card["kit"] = _kit(who, campaign)
        case "details":
            card |= _details(who)
    return card


def _ancestry(ancestry: Ancestry) -> dict[str, str]:
    reroll = "any one score" if ancestry.reroll == ANY_SCORE else short(ancestry.reroll)
    return {
        "key": ancestry.key,
        "name": ancestry.name,
        "summary": ancestry.summary or ", ".join(trait.name for trait in ancestry.traits),
        "reroll": reroll,
    }


def _classes(who: Stats, campaign: Campaign) -> dict[str, Any]:
    offered, scores = class_list.offered_classes(campaign), who.base_scores
    suited = best_suited(offered, scores)

    def shown(class_: CharacterClass) -> dict[str, Any]:
        return {
            "key": class_.key,
            "name": class_.name,
            "summary": class_.summary,
            "picture": class_picture(class_),
            "hit_die": class_.hit_die,
            "primes": str(class_.prime_requisites),
            "xp_bonus": class_.prime_requisites.xp_bonus(scores),
            "unmet": minimums(class_.unmet_minimums(scores)),
            "suits": class_ in suited and class_.prime_requisites.xp_bonus(scores) > 0,
        }

    assert who.sheet
    return {
        "classes": list(map(shown, offered)),
        "ancestry": who.sheet.ancestry,
        "rerolled": who.sheet.rerolled,
        "rerolls": {name: short(name) for name in creation.rerollable(who, campaign)},
    }


def _kit(who: Stats, campaign: Campaign) -> dict[str, Any]:
    kit = creation_steps.kit_for(who, price_list.of(campaign))
    afterwards = creation_steps.after_buying(who, kit)
    ac = wearing.protection(afterwards).armour_class(who.modifiers["dexterity"])
    carried = who.load_with([row.gear for row in afterwards])
    return {
        "things": [(amount(e.gear, e.gear.quantity), coins.show(e.cost) or "free") for e in kit],
        "cost": coins.show_copper(kits.cost(kit)),
        "left": coins.show_copper(creation_steps.purse(who) - kits.cost(kit)),
        "ac": armour.show(ac, who.house),
        "move": load.show(carried.feet, who.house) if carried else "",
    }


def _details(who: Stats) -> dict[str, Any]:
    spoken = languages.spoken(who.origins)
    intelligence = who.base_score("intelligence")
    return {
        "spoken": spoken,
        "intelligence": intelligence,
        "extra": languages.extra(intelligence),
        "to_learn": languages.left_to_learn(spoken),
        "alignments": ALIGNMENTS,
    }
