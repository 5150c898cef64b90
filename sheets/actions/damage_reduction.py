"""Working a blow out again after it has landed: a sundered shield (C8), or a foe that resists."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, die, gm_only, harm, strong
from campaigns.models import Campaign
from rules import dying, health
from rules.time import TURN
from sheets.actions import hit_points
from sheets.models import Creature, Item, Wound
from sheets.stats import Stats


def _shield(who: Stats) -> Item | None:
    """One that is given up for a two-handed weapon can't take a blow."""
    if who.protection.shield is None:
        return None
    return next(i for i in who.items if i.kind == Item.Kind.SHIELD and i.worn and i.quantity)


def _last_wounds(creature_ids: Collection[int], campaign: Campaign) -> Iterable[Wound]:
    """Of those who took a blow on a shield lately. Most pages find none, and make no query."""
    unsettled = campaign.snapshot.filter(
        Wound, creature__in=creature_ids, shielded=True, settled=False
    )
    recent = [wound for wound in unsettled if campaign.clock - wound.clock <= TURN]
    if not recent:
        return []
    struck = sorted({wound.creature_id for wound in recent})
    since = Wound.objects.filter(creature__in=struck, pk__gte=recent[0].pk).order_by("pk")
    last = {wound.creature_id: wound for wound in since}
    return [last[pk] for pk in struck if pk in last]


def shield_offers(everyone: Iterable[Stats], campaign: Campaign) -> dict[Creature, Wound]:
    """The blows that shields could still be given up to."""
    if campaign.shields != "sunder":
        return {}
    bearers = {
        who.creature.pk: who.creature
        for who in everyone
        if who.creature.kind == Creature.Kind.CHARACTER and _shield(who)
    }
    return {
        bearers[last.creature_id]: last
        for last in _last_wounds(bearers, campaign)
        if last.shielded and last.amount and not last.settled
        if campaign.clock - last.clock <= TURN
    }


def close_offers(act: Act, acting: Iterable[Stats]) -> None:
    for wound in shield_offers(acting, act.campaign).values():
        act.change(wound, settled=True)


def answer_offer(act: Act, who: Stats, wound_id: int, *, sunder: bool) -> None:
    creature, shield = who.creature, _shield(who)
    wound = shield_offers([who], act.campaign).get(creature)
    if wound is None or shield is None or wound.pk != wound_id:
        raise Stale("That blow is past stopping.")
    act.change(wound, settled=True)
    if not sunder:
        act.quiet = True
        act.say(creature.named, " keeps the shield.")
        return
    (face,) = act.dice.roll(f"{creature}: sundered shield", dying.SHIELD_DIE)
    act.change(shield, quantity=shield.quantity - 1, worn=False, archived=shield.quantity == 1)
    outcome = _rework(act, creature, [wound], [dying.sundered(wound.amount, face)])
    act.say(creature.named, "'s shield is ", strong("sundered"), ": ", die(face), " off. ", outcome)


def resist(act: Act, creature: Creature, batch: int, percent: int) -> None:
    """Scale the damage that one action did to a creature. A half rounds down."""
    wounds = list(Wound.objects.filter(creature=creature, batch__gte=batch).order_by("pk"))
    if not wounds or any(wound.batch != batch or wound.settled for wound in wounds):
        raise Stale(f"{creature} has been hurt again since. Heal it by hand.")
    for wound in wounds:
        act.change(wound, settled=True)
    outcome = _rework(act, creature, wounds, [wound.amount * percent // 100 for wound in wounds])
    act.say(creature.named, " resists. ", outcome, secret=creature.secret)


def _rework(act: Act, creature: Creature, wounds: Sequence[Wound], amounts: list[int]) -> Part:
    """From the earlier HP, keeping any healing since."""
    healed = max(0, creature.hp - wounds[-1].hp_after)
    new = replace(creature.health, hp=wounds[0].hp_before, dead=False)
    for wound, amount in zip(wounds, amounts, strict=True):
        new = hit_points.after_blow(act, creature, new, amount, wound.threat)
        act.change(wound, amount=amount)
    if new.standing or new.hp > wounds[-1].hp_after:
        hit_points.set_health(act, creature, health.heal(new, healed))
    left = gm_only(f" ({creature.hp} of {creature.max_hp})", when=creature.is_monster)
    return ["The blow does ", harm(f"{sum(amounts)} damage"), left, "."]
