"""The one action that applies effects (M3), for spells, potions and all else."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.act import Act
from campaigns.log.lines import Part, comes_to, gm_only, good, harm, strong
from rules import conditions as named_conditions
from rules.defences import NO_DEFENCES
from rules.effects import Aim, Does, Effects, Outcome, Power, read_effects, resolve
from rules.effects.formulas import arithmetic
from rules.effects.resolving import Condition, Result, Roll, as_magic
from rules.effects.wording import describe_save
from rules.refusal import Refusal
from rules.time import count, duration
from sheets import stats
from sheets.actions import conditions, defences, hit_points, levels, rolls
from sheets.models import Creature, Effect, Resisted, Wound
from sheets.stats import Stats
from sheets.targets import as_target

# A condition that begins afresh keeps nothing of what it did before.
_UNCHANGED = {
    **dict.fromkeys(("ac", "attack", "damage", "saves", "morale", "extra_hp"), None),
    **dict.fromkeys(("least_ac", "least_missile_ac"), None),
    "extra_damage": "",
    "each_round": "",
    "heals": False,
    "light": False,
    "fatal": False,
}


@dataclass(frozen=True)
class Source:
    """Where effects come from."""

    power: Power = field(default_factory=Power)
    # What magic begins, magic can dispel.
    is_magic: bool = False
    # Players don't see the working of a monster's.
    is_secret: bool = False
    # For the prompt for real dice: a spell's name, or a special attack's.
    name: str = ""
    roller: str = ""
    # The monster that must hang on for its condition to last (F1).
    clinger: Creature | None = None
    # The GM has said that no defence works against it (F2).
    overrules: bool = False


def apply(
    act: Act, effects: Effects, targets: Sequence[Stats], source: Source, *, cover: int = 0
) -> None:
    """With no targets the figures are rolled and told, for the GM to use as they see fit."""
    if not effects.does_anything:
        return
    by_id = {who.creature.pk: who for who in targets}
    for who in targets:
        rolls.roller(act, who.creature)
        if effects.does in (Does.HEALS, Does.REVIVES):
            hit_points.check_may_raise(act, who.creature)
    facts, name = [as_target(who) for who in targets], "" if source.is_secret else source.name
    if source.is_magic:
        effects = as_magic(effects)
    if source.overrules:
        facts = [replace(target, defences=NO_DEFENCES) for target in facts]
    outcome = resolve(
        effects, source.power, facts, act.dice, cover=cover, name=name, roller=source.roller
    )
    for pk, spared in outcome.spared.items():
        defences.record(act, by_id[pk].creature, effects.resisted_as, spared)
    unseen = bool(targets) and all(who.creature.secret for who in targets)
    if sums := effects.amount and arithmetic(effects.amount, source.power):
        amount = outcome.amounts[0]
        joint = comes_to(raised=amount.rolled.total < amount.total)
        act.say(f"That is {sums}{joint}{amount.total}.", secret=source.is_secret)
    _tell_reach(act, outcome, secret=unseen or source.is_secret)
    if not targets:
        _tell_figures(act, effects, outcome, secret=source.is_secret)
        return
    touched = [(by_id[result.target.id], result) for result in outcome.results]
    if saves := [result.save for _, result in touched if result.save]:
        rolls.tell_saves(act, [who for who, _ in touched], saves, effects.save.title())
    _end_conditions(act, touched)
    if effects.amount and effects.does == Does.HEALS:
        for who, result in touched:
            working = _working(result.rolls, source)
            hit_points.restore(act, who.creature, result.healing, working)
    elif effects.amount:
        _hurt(act, touched, source, effects, unseen=unseen)
    for who, result in touched:
        if result.dies and not who.creature.dead:
            hit_points.kill(act, who.creature)
        elif result.revives:
            hit_points.revive(act, who.creature)
        elif result.drained and not who.creature.dead:
            levels.suffer_drain(act, who.creature, result.drained)
    bearers = [who for who, r in touched if r.gains_the_condition and not who.creature.dead]
    if outcome.condition and bearers:
        _begin(act, bearers, outcome, outcome.condition, source, effects.resisted_as)
    _tell_the_untouched(act, by_id, outcome)


def overrule(act: Act, resisted: Sequence[Resisted]) -> None:
    """Deal what defences stopped, after all (F2)."""
    for each in resisted:
        act.remove(each)
    creatures = list(dict.fromkeys(each.creature for each in resisted))
    secret = all(creature.secret for creature in creatures)
    act.say(conditions.named(creatures), ": the GM rules that it works after all.", secret=secret)
    for each in resisted:
        spared = replace(read_effects(each.effects), threat=each.threat)
        who = stats.load_one(each.creature, act.campaign)
        apply(act, spared, [who], Source(is_secret=True, overrules=True))


def _rolled(roll: Roll) -> Part:
    return [hit_points.working(roll.dice, roll.rolled), strong(str(roll.total))]


def _one_of_several(roll: Roll) -> Part:
    raised = f" (raised to {roll.total})" if roll.rolled.total < roll.total else ""
    return [hit_points.dice_shown(roll.dice, roll.rolled), raised]


def _working(dealt: Sequence[Roll], source: Source) -> Part:
    if len(dealt) == 1:
        shown = hit_points.working(dealt[0].dice, dealt[0].rolled)
    else:
        each = [_one_of_several(roll) for roll in dealt]
        shown = [[[part, ", "] for part in each[:-1]], each[-1], " = "]
    return shown and gm_only(shown, when=source.is_secret)


def _tell_reach(act: Act, outcome: Outcome, *, secret: bool) -> None:
    for part, unit in (("most", ""), ("hit_dice", " HD")):
        if (roll := outcome.rolls.get(part)) and (roll.rolled.faces or unit):
            act.say("It touches up to ", _rolled(roll), f"{unit}.", secret=secret)


def _tell_figures(act: Act, effects: Effects, outcome: Outcome, *, secret: bool) -> None:
    said: list[Part] = []
    for roll in outcome.amounts:
        style, word = (good, "healing") if effects.does == Does.HEALS else (harm, "damage")
        said.append([hit_points.working(roll.dice, roll.rolled), style(f"{roll.total} {word}")])
    if condition := outcome.condition:
        said.append([strong(condition.name), _how_long(outcome, condition)])
    if said and effects.save:
        said.append(describe_save(effects))
    if said:
        act.say([[part, ", "] for part in said[:-1]], said[-1], ".", secret=secret)


def _end_conditions(act: Act, touched: Sequence[tuple[Stats, Result]]) -> None:
    ending: dict[str, list[Effect]] = {}
    for who, result in touched:
        for effect in act.campaign.snapshot.with_related(who.effects, "creature"):
            if effect.name in result.ended:
                ending.setdefault(effect.name, []).append(effect)
            elif effect.name in result.resisted:
                creature = who.creature
                act.say(
                    strong(effect.name), " holds on ", creature.named, ".", secret=effect.secret
                )
    for alike in ending.values():
        conditions.end(act, *alike)


def _hurt(
    act: Act,
    touched: Sequence[tuple[Stats, Result]],
    source: Source,
    effects: Effects,
    *,
    unseen: bool,
) -> None:
    """Damage that was rolled once for all has its dice told once."""
    shared, threat = not effects.hits, effects.resisted_as
    struck = [(who.creature, result) for who, result in touched if result.damage or result.halved]
    if shared and struck and (working := _working(struck[0][1].rolls, source)):
        act.say(working, harm(f"{struck[0][1].rolls[0].total} damage"), ".", secret=unseen)
    for creature, result in struck:
        end = hit_points.wound(act, creature, result.damage, Wound.Kind.MAGIC, threat)
        saved = result.save and result.save.passed
        dice = "" if shared or saved else _working(result.rolls, source)
        taken = harm(f"{result.damage} damage")
        why = defences.reason(creature, threat, 50) if result.halved else ""
        act.say(
            creature.named, " takes ", "" if why else dice, taken, why, end, secret=creature.secret
        )
    hit_points.run_after_harm(act, [creature for creature, result in struck if result.damage])


def _how_long(outcome: Outcome, condition: Condition, *, secret: bool = False) -> Part:
    if condition.rounds is None:
        return ""
    roll = outcome.rolls["lasts"]
    if working := hit_points.working(roll.dice, roll.rolled, least=1):
        return [" for ", gm_only(working, when=secret), count(max(1, roll.total), condition.unit)]
    return f" for {duration(condition.rounds)}"


def _begin(
    act: Act,
    touched: Sequence[Stats],
    outcome: Outcome,
    condition: Condition,
    source: Source,
    threat: str,
) -> None:
    bearers = [who.creature for who in touched]
    level = source.power.level if source.is_magic else None
    changes: dict[str, Any] = _UNCHANGED | condition.changes | {"caster_level": level}
    changes |= {"threat": threat, "clinger": source.clinger}
    if saps := changes.pop("saps", 0):
        for who in touched:
            _sap(act, who, condition, saps, changes)
        return
    conditions.begin(act, bearers, condition.name, condition.rounds, told=False, **changes)
    extra: Part = harm(", and will then die") if changes["fatal"] else ""
    if roll := outcome.rolls.get("extra_hp"):
        is_a_monsters = any(creature.is_monster for creature in bearers)
        extra = gm_only(", with ", _rolled(roll), " extra HP", when=is_a_monsters)
    how_long = _how_long(outcome, condition, secret=source.is_secret)
    act.say(
        [conditions.named(bearers), ": ", strong(condition.name), how_long, extra, "."],
        secret=all(creature.secret for creature in bearers),
    )


def _sap(act: Act, who: Stats, condition: Condition, saps: int, changes: dict[str, Any]) -> None:
    """One who has no STR left dies."""
    creature = who.creature
    held = act.campaign.snapshot.filter(Effect, creature=creature.pk)
    earlier = next((each.ability_change for each in held if each.name == condition.name), None)
    change = named_conditions.sapped(earlier, saps)
    changes = changes | {"ability": "strength", "ability_change": change}
    conditions.begin(act, [creature], condition.name, condition.rounds, told=False, **changes)
    how_long = f" for {duration(condition.rounds)}" if condition.rounds else ""
    said: Part = [": ", strong(condition.name), ", ", harm(f"{change} STR"), how_long, "."]
    act.say(creature.named, said, secret=creature.secret)
    if not named_conditions.survives_sapping(who.base_score("strength"), change):
        hit_points.kill(act, creature, " has no strength left, and dies.")


def _tell_the_untouched(act: Act, by_id: dict[int, Stats], outcome: Outcome) -> None:
    """Players see who is untouched. Only the GM is told why, which would tell of a monster."""
    by_reason: dict[str, list[Creature]] = {}
    for pk in sorted([*outcome.immune, *outcome.out_of_reach]):
        by_reason.setdefault(outcome.immune.get(pk, ""), []).append(by_id[pk].creature)
    if not by_reason:
        return
    untouched = sorted(
        (each for these in by_reason.values() for each in these), key=attrgetter("pk")
    )
    reasons: list[Part] = []
    for why, these in by_reason.items():
        whose = [conditions.named(these), ": "] if len(by_reason) > 1 else ""
        reasons += [["; " if reasons else " (", whose, why]] if why else []
    act.say(
        ["Untouched: ", conditions.named(untouched), gm_only(reasons, ")") if reasons else "", "."],
        secret=all(creature.secret for creature in untouched),
    )


def check_outside_a_fight(act: Act, effects: Effects | None, targets: Sequence[Stats]) -> None:
    """A player may help a friend at once, but only the GM harms one. Healing isn't wasted."""
    if effects is None:
        return
    if effects.is_hostile and targets and not act.me.is_gm:
        raise PermissionDenied("Only the GM says whom it harms.")
    if effects.needs_targets and effects.aimed_at == Aim.FRIENDS and not targets:
        raise Refusal("Choose whom it is for.")
    if effects.does == Does.HEALS and targets and not (effects.condition or effects.ends):
        hit_points.check_healing_is_of_use(act, [who.creature for who in targets])
