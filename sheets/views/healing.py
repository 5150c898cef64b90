"""The healing, or the harm, that can go with casting a spell or using a potion."""

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import clean
from rules import healing
from rules.refusal import Refusal
from sheets import access, stats
from sheets.actions import hit_points
from sheets.forms.hit_points import HealingForm
from sheets.models import Creature


def _within_reach(me: Member, source: Creature | None) -> list[Creature]:
    party = list(access.party(me).filter(dead=False, away=False))
    return [source, *party] if source and source not in party and not source.dead else party


def offer(
    me: Member, source: Creature | None, name: str, *, own_first: bool = False
) -> dict[str, object]:
    """What the fields start as: the usual dice, on whoever is worst hurt."""
    near = _within_reach(me, source)
    hurt = [creature for creature in near if creature.hp < creature.max_hp]
    likely = min(hurt, key=lambda creature: creature.hp / creature.max_hp, default=source)
    if own_first and source in hurt:
        likely = source
    hurts = healing.hurts(name)
    return {
        "amount": healing.usual_dice(name) if me.is_gm or not hurts else "",
        "may_hurt": me.is_gm,
        "hurts": hurts,
        "targets": [
            {"id": c.pk, "text": f"{c}, {c.hp} of {c.max_hp} HP", "likely": c == likely}
            for c in near
        ],
    }


def take_effect(act: Act, data: QueryDict, source: Creature | None) -> None:
    """This is the one way in which a player changes the hit points of a friend's character."""
    form = clean(HealingForm(data))
    if not form["amount"]:
        return
    if form["hurts"] and not act.me.is_gm:
        raise PermissionDenied("Only the GM says whom it hurts.")
    user = stats.load_one(source, act.campaign) if source else None
    if user and user.out_cold and not act.me.is_gm:
        raise Refusal(f"{source} is {user.plight}. Give it to someone who is on their feet.")
    target = next((c for c in _within_reach(act.me, source) if c.pk == form["on"]), None)
    if target is None:
        raise Refusal("Choose someone who is with the party.", "on")
    (hit_points.hurt if form["hurts"] else hit_points.heal)(act, [target], form["amount"])
