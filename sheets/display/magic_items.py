"""What a page is told of a potion, a scroll or a wand that is about to be used."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from campaigns.models import Campaign, Member
from rules.effects import Aim, Does, Effects, Power, describe
from rules.effects.formula_words import show
from rules.gear import magic
from rules.gear.magic import Magic
from sheets import access, price_list
from sheets.actions import using
from sheets.display.picker import Picker, picker
from sheets.models import Creature, Item

# The app that keeps books adds here whether a scroll's owner has one that it could go into.
copy_tests: list[Callable[[Item, Campaign], bool]] = []


def magic_of(item: Item, campaign: Campaign) -> Magic | None:
    return magic.magic_of(item.gear, price_list.spells(campaign))


def buttons(me: Member, item: Item) -> dict[str, bool]:
    """Those of the thing's own form."""
    if item.place or using.is_used_up(item):
        return {}
    return {
        "can_be_cast": magic.can_be_cast(item.gear, magic_of(item, me.campaign)),
        "can_be_copied": any(test(item, me.campaign) for test in copy_tests),
    }


def dialog(me: Member, item: Item, use_name: str | None) -> dict[str, Any]:
    does = magic_of(item, me.campaign)
    shown: dict[str, Any] = {"item_id": item.pk, "name": str(item), **buttons(me, item)}
    if does:
        use, power = does.use_named(use_name), Power(magic.level_of(item.gear, does))
        shown |= {"summary": does.summary, "is_offered": does.is_offered}
        shown["does"] = magic.in_words(item.gear, does)
    if not (does and magic.works_at_once(item.gear)):
        return shown | {"users": _users(me, item), "is_in_the_stash": item.owner is None}
    heals = use.effects.does == Does.HEALS
    return shown | {
        "does": describe(use.effects, power),
        "use": use.name,
        "uses": [each.name for each in does.uses],
        "healing": show(use.effects.amount, power) if heals else "",
        "picker": _drinkers(me, item.owner, use.effects),
    }


def _users(me: Member, item: Item) -> list[dict[str, Any]]:
    if item.owner:
        able = [item.owner]
    else:
        party = access.friends(me.campaign) if me.is_gm else access.living_run_by(me)
        able = [c for c in party if not (c.dead or c.away or c.kind == Creature.Kind.PET)]
    return [{"id": creature.pk, "name": str(creature)} for creature in able]


def _drinkers(me: Member, owner: Creature | None, effects: Effects) -> Picker:
    """Its owner comes first, unless it heals and they aren't hurt."""
    helps = effects.does in (Does.HEALS, Does.REVIVES)
    for_one = Effects(
        does=effects.does if helps else Does.HURTS, ends="any", aimed_at=Aim.FRIENDS, most="1"
    )
    everyone = picker(me, owner, for_one, Power())
    quick = everyone.quick
    if effects.is_hostile and not me.is_gm:
        mine = {str(creature.pk) for creature in access.living_run_by(me)}
        return replace(everyone, quick=[pick for pick in quick if pick.ids in mine], others=[])
    if owner and owner.hp < owner.max_hp:
        quick = sorted(quick, key=lambda pick: pick.ids != str(owner.pk))
    return replace(everyone, quick=quick)
