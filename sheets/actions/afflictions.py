"""Damage, a condition or death for several at once; and what conditions do each round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.act import Act
from campaigns.actions.clock import Tick
from campaigns.log.lines import harm
from rules import checks
from rules.dice import Expression, parse
from rules.health import BLACK_GATES
from sheets.actions import conditions, hit_points, rolls
from sheets.models import Effect, Wound
from sheets.stats import Stats


@dataclass(frozen=True)
class Affliction:
    amount: Expression | None = None
    heals: bool = False
    condition: str = ""
    rounds: int | None = None
    # The figures that the condition alters.
    changes: dict[str, Any] = field(default_factory=dict)
    kills: bool = False
    # The save, if one is allowed; what is added to it; and whether it halves or negates damage.
    against: str = ""
    bonus: int = 0
    for_half: bool = True


def afflict(act: Act, victims: Sequence[Stats], what: Affliction) -> None:
    victims = [who for who in victims if not who.creature.dead]
    if not victims:
        return
    saved = [False] * len(victims)
    if what.against:
        saved = rolls.save(act, victims, what.against, bonus=what.bonus)
    failed = [who.creature for who, safe in zip(victims, saved, strict=True) if not safe]
    if what.amount and what.heals:
        hit_points.mend(act, [who.creature for who in victims], what.amount)
    elif what.amount and (failed or what.for_half):
        _damage(act, victims, saved, what, what.amount)
    living = [creature for creature in failed if not creature.dead]
    if what.condition and living:
        conditions.begin(act, living, what.condition, what.rounds, **what.changes)
    if what.kills:
        for creature in failed:
            if not creature.dead:
                hit_points.kill(act, creature)


def _damage(
    act: Act, victims: Sequence[Stats], saved: list[bool], what: Affliction, amount: Expression
) -> None:
    total, working = hit_points.roll(act, amount, "Damage")
    hurt = []
    if working:
        unseen = all(who.creature.secret for who in victims)
        act.say(working, harm(f"{total} damage"), ".", secret=unseen)
    for who, safe in zip(victims, saved, strict=True):
        damage = checks.after_a_save(total, for_half=what.for_half) if safe else total
        if damage:
            creature = who.creature
            outcome = hit_points.wound(act, creature, damage, Wound.Kind.MAGIC)
            act.say(
                creature.named, " takes ", harm(f"{damage} damage"), outcome, secret=creature.secret
            )
            hurt.append(creature)
    hit_points.run_after_harm(act, hurt)


def _at_work(campaign_id: int) -> QuerySet[Effect]:
    effects = Effect.objects.filter(campaign=campaign_id).exclude(each_round="")
    alive = effects.filter(creature__dead=False, creature__archived=False, creature__met=True)
    useful = Q(heals=False, creature__hp__gt=BLACK_GATES) | Q(
        heals=True, creature__hp__lt=F("creature__max_hp")
    )
    return alive.filter(useful).order_by("pk")


def due(act: Act) -> list[int]:
    return [act.campaign.clock + 1] if _at_work(act.campaign.pk).exists() else []


def each_round(act: Act, tick: Tick) -> None:
    """Runs before the round's expiries, so that an effect of N rounds works N times."""
    for effect in _at_work(act.campaign.pk):
        creature = effect.creature  # Read now, since two effects may share it.
        amount = parse(effect.each_round)
        if effect.heals:
            hit_points.mend(act, [creature], amount, cause=effect.name)
        elif not creature.dead:
            hit_points.hurt(act, [creature], amount, cause=effect.name)
