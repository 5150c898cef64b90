"""A chosen spell, before it is cast: what it will do, and whom it can be aimed at."""

from typing import Any

from campaigns.models import Member
from rules import words
from rules.effects import Does, describe
from rules.effects.formula_words import show
from rules.spells.wording import for_reading
from sheets.display.picker import picker
from spellbooks import rulings, spell_list
from spellbooks.casters import Caster
from spellbooks.models import Casting
from spellbooks.ways import SpellPlan, way_of


def guide(level: int) -> str:
    row = words.guide(level)
    targets = f"{row.targets} target{'s' if row.targets > 1 else ''}"
    figures = (f"{row.range} ft range", f"{row.area} ft area", targets, f"{row.damage_dice}d6")
    return " · ".join(figure.replace(" ", "\N{NO-BREAK SPACE}") for figure in figures)


def preview(me: Member, caster: Caster, plan: SpellPlan) -> dict[str, Any]:
    campaign, casting = me.campaign, Casting(**plan.fields)
    effects, _ = rulings.effects_of(casting, campaign)
    power, ruling = way_of(caster, plan.way).power(casting), rulings.ruling_on(casting, campaign)
    healing = effects.amount if effects and effects.does == Does.HEALS else ""
    if power.sum is None and "sum" in healing:  # There is no figure yet to put in its box.
        healing = ""
    listed = spell_list.spells(campaign).by_key.get(plan.spell)
    return {
        "creature_id": caster.who.creature.pk,
        "plan": plan,
        "listed": listed and for_reading(listed, power),
        "does": describe(effects, power) if effects else "",
        "is_ruled": bool(
            ruling and ruling.effects is not None and rulings.follows_rulings(casting)
        ),
        "ruling": ruling.text if ruling else "",
        "picker": picker(me, caster.who.creature, effects, power),
        "verb": "Declare it" if campaign.round else "Cast it",
        "may_say_healing": not campaign.round and effects is None,
        "healing": show(healing, power) if healing and not campaign.round else "",
    }
