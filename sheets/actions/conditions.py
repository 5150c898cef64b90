"""Conditions, and their timers (T2)."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from campaigns import raw_sql
from campaigns.act import Act
from campaigns.log import lines
from campaigns.log.lines import Part, gm_only, strong
from rules import conditions
from rules.time import duration
from sheets.actions import hit_points
from sheets.models import Creature, Effect

MISHAP = "Mishap: "
COMMON = (
    *("Asleep", "Blessed", "Blinded", "Charmed", "Frightened", "Hasted", "Held", "Invisible"),
    *("Paralysed", "Poisoned", "Prone", "Silenced", "Slowed", "Stunned", "Webbed"),
)


def begin(
    act: Act,
    creatures: Sequence[Creature],
    name: str,
    rounds: int | None,
    *,
    top_of_round: bool = False,
    told: bool = True,
    **changes: Any,
) -> None:
    """`changes` are the figures it alters."""
    timer = conditions.timer(act.campaign.now, rounds, top_of_round=top_of_round)
    fields = changes | {
        "ends_at": timer.ends_at,
        "ends_step": list(timer.ends_step),
        # Rounding the clock up after a fight mustn't use up the time left for a cure.
        "counts_rounds": timer.counts_rounds or bool(changes.get("fatal")),
    }
    held: dict[int, dict[str, Effect]] = defaultdict(dict)
    for effect in Effect.objects.filter(creature__in=creatures):
        held[effect.creature_id][effect.name] = effect
    for creature in creatures:
        if earlier := conditions.renewed_by(name, held[creature.pk]):
            if not (earlier.fatal and changes.get("fatal")):  # A second dose buys no time.
                act.change(earlier, **fields)
        else:
            act.add(Effect, creature=creature, name=name, **fields)
    if told and creatures:
        how_long = f" for {duration(rounds)}" if rounds else ""
        act.say(named(creatures), ": ", strong(name), f"{how_long}.", secret=_unseen(creatures))


def named(creatures: Sequence[Creature]) -> Part:
    """Such as "Ysolde, Goblin 1, 2, 5". The hidden come last, and leave players no trace."""
    parts: list[Part] = []
    last = None
    for creature in sorted(creatures, key=lambda creature: creature.secret):
        name = creature.named
        if last and last.number and creature.number and last.name == creature.name:
            name = lines.name(str(creature.number), creature.ref)
        parts.append(gm_only(", " if last else "", name, when=creature.secret))
        last = creature
    return parts


def _unseen(creatures: Sequence[Creature]) -> bool:
    return all(creature.secret for creature in creatures)


def end(act: Act, *alike: Effect, aside: str = "") -> None:
    for effect in alike:
        act.remove(effect)
    freed = [effect.creature for effect in alike]
    act.say(strong(alike[0].name), " ends on ", named(freed), ".", aside, secret=_unseen(freed))


def end_expired(act: Act) -> None:
    now = act.campaign.now
    ended: dict[str, list[Effect]] = {}
    due = {"campaign_id": act.campaign.pk, "archived": False, "ends_at__lte": now.clock}
    ending = sorted(raw_sql.select(Effect, due), key=attrgetter("ends_at", "pk"))
    for effect in act.campaign.snapshot.with_related(ending, "creature"):
        if effect.ends and now.reached(effect.ends):
            left_behind = effect.creature.is_monster and not act.campaign.round
            if effect.fatal and not effect.creature.dead:
                act.remove(effect)
                hit_points.kill(act, effect.creature, f" dies: {effect.name}.")
                act.quiet = False
            elif (left_behind or effect.creature.dead) and act.lines:
                act.remove(effect)  # Nobody need be told.
            else:
                ended.setdefault(effect.name, []).append(effect)
    for alike in ended.values():
        end(act, *alike)
        act.quiet = False


def due(act: Act) -> list[int]:
    timed = Effect.objects.filter(campaign=act.campaign, ends_at__isnull=False)
    return [end for end in timed.values_list("ends_at", flat=True) if end]


def confirm_passing_time(act: Act) -> str:
    fatal = Effect.objects.filter(campaign=act.campaign, fatal=True, ends_at__isnull=False)
    living = fatal.filter(creature__dead=False, creature__archived=False)
    first = living.exclude(creature__kind=Creature.Kind.MONSTER).order_by("ends_at").first()
    return time_left_to_live(first, first.creature, act.campaign.clock) if first else ""


def time_left_to_live(fatal: Effect, creature: Creature, clock: int) -> str:
    left = duration(max(1, (fatal.ends_at or 0) - clock))
    return f"{creature}: {fatal.name}, and will die in {left} unless it is ended."


def counting(act: Act) -> bool:
    alive = Effect.objects.filter(
        creature__dead=False, creature__archived=False, creature__met=True
    )
    return alive.filter(campaign=act.campaign, counts_rounds=True).exists()


def rename(act: Act, effect: Effect, name: str) -> None:
    if act.change(effect, name=name):
        act.say(effect.creature.named, ", instead: ", strong(name), ".", secret=effect.secret)
