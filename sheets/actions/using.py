"""Using a thing up, and drinking a potion (M5). Scrolls and wands are cast by the app above."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import PermissionDenied

from campaigns.act import Act
from campaigns.log.lines import Part, Span, gm_only, strong
from rules.effects import Does, Effects, Power, describe
from rules.gear import Gear, magic, secrets, things
from rules.refusal import Refusal
from sheets import access, price_list, stats
from sheets.actions import effects, heaps, hit_points, inventory
from sheets.models import Item
from sheets.stats import Stats


def use(act: Act, item: Item) -> None:
    """Cross off one, or a charge, and nothing more."""
    check_some_is_left(item)
    what, truth = ("one" if item.charges is None else "a charge"), truth_of(act, item)
    is_counted = item.charges is not None or things.is_spent_by_use(item.gear)
    spend(act, item)
    if is_counted:
        left = f" ({item.quantity if item.charges is None else item.charges:,} left)"
        heaps.say(act, item.owner, f" uses {what}: ", strong(str(item)), left, ".", truth)
    else:
        heaps.say(act, item.owner, " uses ", strong(str(item)), ".", truth)


def is_used_up(item: Item) -> bool:
    return not item.quantity or item.charges == 0


def check_some_is_left(item: Item) -> None:
    inventory.check_at_hand(item)
    if is_used_up(item):
        raise Refusal(f"{item}: none left.")


def spend(act: Act, item: Item) -> None:
    """A charge if it has charges, or else one of it. A wand with no count never runs out."""
    truth = secrets.less_a_charge(item.gear, item.truth) if item.gm_name else item.truth
    if item.charges is None and truth == item.truth:
        if things.is_spent_by_use(item.gear):
            act.change(item, quantity=item.quantity - 1)
        return
    if item.quantity > 1:
        # Several were listed on one line. The others keep their charges.
        others = heaps.fields_of(item) | {"quantity": item.quantity - 1}
        act.change(item, quantity=1, gm_name=truth.name)
        heaps.add(act, item.owner, others)
    act.change(item, gm_name=truth.name, charges=item.charges and item.charges - 1)


def what_is_left(item: Item) -> str:
    """Of a scroll or a wand, for the log."""
    if item.charges is not None:
        return f" ({item.charges:,} left)"
    return f" ({item.quantity:,} left)" if item.purpose in things.USED_UP else ""


def truly(act: Act, item: Item) -> Gear:
    return secrets.reveal(item.gear, item.truth, price_list.of(act.campaign))


def truth_of(act: Act, item: Item) -> Part:
    """For the GM's log, if it is unidentified (G5)."""
    if not item.gm_name:
        return ""
    thing = truly(act, item)
    does = magic.magic_of(thing, price_list.spells(act.campaign))
    said = [item.gm_name]
    if thing.charges == 0:
        said.append("It is spent, and does nothing")
    elif does:
        figures = describe(does.uses[0].effects, Power(magic.level_of(thing, does)))
        said += [figures[:1].upper() + figures[1:], does.summary.rstrip(".")]
    return gm_only(f" Truly: {'. '.join(filter(None, said))}.")


def drink(
    act: Act,
    item: Item,
    seeming: Effects | None,
    drinkers: Sequence[Stats],
    *,
    as_ruled: bool = False,
) -> None:
    """It works at once, even in a fight. `seeming` is what its user takes it to do.

    Only that is checked, so that a refusal gives away nothing of an unidentified one.
    """
    check_some_is_left(item)
    _check_can_lift_it(act, item)
    if seeming:
        _check_may_give(act, seeming, drinkers)
    thing, does = truly(act, item), seeming
    known = magic.magic_of(thing, price_list.spells(act.campaign))
    if (thing.spell, thing.effects) != (item.spell, item.gear.effects) and not as_ruled:
        does = known.uses[0].effects if known and thing.charges != 0 else None
        # To be asked for its dice would be to learn what it is, and then put it down.
        act.dice.withhold("")
    use(act, item)
    if does is None or not drinkers:
        return
    is_a_monsters = item.owner is not None and item.owner.is_monster
    if known and known.summary and not (item.gm_name or does.does == Does.HEALS):
        act.say(Span(known.summary, "soft"), secret=is_a_monsters)
    power = Power(magic.level_of(thing, known))
    effects.apply(act, replace(does, most=""), drinkers, effects.Source(power, True, is_a_monsters))


def _check_can_lift_it(act: Act, item: Item) -> None:
    if item.owner and item.purpose == things.Purpose.POTION and not act.me.is_gm:
        user = stats.load_one(item.owner, act.campaign)
        if user.out_cold:
            raise Refusal(
                f"{item.owner} is {user.plight}. Give it to someone who is on their feet."
            )


def _check_may_give(act: Act, does: Effects, drinkers: Sequence[Stats]) -> None:
    """This is how a player changes the hit points of a friend's character."""
    if len(drinkers) != 1:
        raise Refusal("Choose whom it is for.")
    creature = drinkers[0].creature
    if does.is_hostile and not access.runs(act.me, creature):
        raise PermissionDenied("Only the GM says whom it harms.")
    if does.does != Does.REVIVES:
        hit_points.check_may_raise(act, creature)
    if does.does == Does.HEALS and not (does.condition or does.ends):
        hit_points.check_healing_is_of_use(act, [creature])
