"""Declaring, beginning and finishing a spell. Outside a fight these all happen at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import Part, Span, gm_only, harm
from rules import conditions
from rules.effects import Aim, Effects, Power, describe
from rules.effects.formula_words import fill_in
from rules.refusal import Refusal
from sheets import stats
from sheets.actions import effects
from sheets.stats import Stats
from spellbooks import rulings, spell_list
from spellbooks.casters import Caster
from spellbooks.models import Casting, Ruling
from spellbooks.ways import SpellPlan, way_of

# Fights add here whether a spell that is declared now is for the next round.
must_wait: list[Callable[[Act], bool]] = []


@dataclass(frozen=True)
class Landing:
    """What a spell does as it goes off, and to whom."""

    # None if nobody has said.
    effects: Effects | None
    targets: Sequence[Stats] = ()
    cover: int = 0
    # The GM's ruling: whether these effects are kept as it, and its text if that was edited.
    is_kept: bool = False
    ruling: str | None = None


def check(caster: Caster, plan: SpellPlan) -> None:
    who = caster.who
    stopped_by = conditions.out if plan.steady else conditions.cannot_cast
    if reason := stopped_by(who.conditions) or (who.beast and who.beast.name):
        raise Refusal(f"{who.creature} can't cast just now ({reason.lower()}).")
    if not who.creature.health.standing:
        raise Refusal(f"{who.creature} is down, and can't cast.")
    way_of(caster, plan.way).check(plan)


def cast_now(
    act: Act, caster: Caster, plan: SpellPlan, landing: Landing, *, anyway: bool = False
) -> None:
    casting, aside = _new_casting(act, caster, plan, landing.targets, anyway)
    begin(act, caster, casting)
    finish(act, caster, casting, landing, aside)


def declare(
    act: Act, caster: Caster, plan: SpellPlan, targets: Sequence[Stats], *, anyway: bool = False
) -> None:
    """In a fight, for this round if there is still time to begin it."""
    campaign, creature = act.campaign, caster.who.creature
    if any(casting.state == Casting.State.BEGUN for casting in caster.under_way):
        raise Refusal(f"{creature} is still in the middle of a spell.")
    for earlier in caster.under_way:
        act.remove(earlier)
    casting, aside = _new_casting(act, caster, plan, targets, anyway)
    too_late = any(waits(act) for waits in must_wait)
    act.change(casting, due_at=campaign.clock + 1 if too_late else campaign.clock)
    act.say(
        [creature.named, " declares", gm_only(f": {casting}"), ".", aside],
        secret=creature.is_monster,
    )
    act.quiet = not aside
    if not creature.secret:
        act.show()


def take_back(act: Act, caster: Caster) -> None:
    """A spell only declared costs nothing."""
    declared = [c for c in caster.under_way if c.state == Casting.State.DECLARED]
    if not declared:
        raise Stale("That spell has already been begun.")
    act.remove(declared[0])
    caster.say(act, " thinks better of the spell.")


def _new_casting(
    act: Act, caster: Caster, plan: SpellPlan, targets: Sequence[Stats], anyway: bool
) -> tuple[Casting, str]:
    """With it, words for the log if the GM has set a rule aside."""
    aside = gm_override.allow(act, partial(check, caster, plan), anyway=anyway)
    way_of(caster, plan.way).check_is_complete(plan)
    casting = act.add(
        Casting,
        creature=caster.who.creature,
        targets=[who.creature.pk for who in targets],
        aimed_by_gm=act.me.is_gm,
        **plan.fields,
    )
    return casting, aside


def begin(act: Act, caster: Caster, casting: Casting) -> None:
    way_of(caster, casting.way).pay(act, casting)
    act.change(casting, state=Casting.State.BEGUN)
    if casting.slow:
        act.change(casting, due_at=act.campaign.clock)


def lose(act: Act, casting: Casting, why: str) -> None:
    act.change(casting, state=Casting.State.LOST)
    creature = casting.creature
    act.say(creature.named, f" {why}: ", titled(casting), harm(" is lost."), secret=creature.secret)
    way = way_of(Caster.of(stats.load_one(creature, act.campaign), act.campaign), casting.way)
    way.roll(act, casting)
    way.afterwards(act, casting)


def finish(act: Act, caster: Caster, casting: Casting, landing: Landing, aside: Part = "") -> None:
    creature, way = casting.creature, way_of(caster, casting.way)
    act.change(casting, state=Casting.State.CAST)
    cost = gm_only(way.cost_in_words(casting), when=creature.is_monster)
    # Those whom a hidden caster's spell falls on know that something has cast one.
    unnoticed = creature.secret and all(who.creature.is_monster for who in landing.targets)
    act.say([creature.named, " casts ", titled(casting), cost, "."], aside, secret=unnoticed)
    way.roll(act, casting)
    _remind(act, casting, landing, way.power(casting))
    _land(act, caster, casting, landing)
    way.afterwards(act, casting)
    _keep_the_ruling(act, casting, landing)


def rule_afterwards(act: Act, caster: Caster, casting: Casting, landing: Landing) -> None:
    """From the grimoire, on a spell that has already been cast."""
    _keep_the_ruling(act, casting, landing)
    if landing.targets:
        act.say(titled(casting), " takes effect.", secret=casting.creature.secret)
        _land(act, caster, casting, landing)


def _remind(act: Act, casting: Casting, landing: Landing, power: Power) -> None:
    """Of what the rulebook or the grimoire would be opened for. Dice speak for themselves."""
    ruling = rulings.ruling_on(casting, act.campaign)
    listed = spell_list.spells(act.campaign).by_key.get(casting.spell)
    if ruling and ruling.text and landing.ruling is None:
        act.say(Span(f"As ruled before: {ruling.text}", "soft"), secret=casting.secret)
    elif landing.effects is None:
        act.say(Span("It has no ruling yet. Give one in the Grimoire.", "soft"), secret=True)
    elif listed and not (landing.effects.amount or landing.effects.hit_dice):
        act.say(Span(fill_in(listed.summary, power), "soft"), secret=casting.secret)


def _land(act: Act, caster: Caster, casting: Casting, landing: Landing) -> None:
    if landing.effects is None:
        return
    targets = [caster.who] if landing.effects.aimed_at == Aim.CASTER else landing.targets
    act.change(casting, targets=[])
    power = way_of(caster, casting.way).power(casting)
    source = effects.Source(power, is_magic=True, is_secret=casting.secret, name=casting.name)
    effects.apply(act, landing.effects, targets, source, cover=landing.cover)


def _keep_the_ruling(act: Act, casting: Casting, landing: Landing) -> None:
    changes: dict[str, object] = {}
    if landing.is_kept:
        changes["effects"] = None if landing.effects is None else landing.effects.written
    if landing.ruling is not None:
        changes["text"] = landing.ruling
    ruling = rulings.ruling_on(casting, act.campaign)
    if ruling is None and any(value not in (None, "") for value in changes.values()):
        ruling = act.add(Ruling, combination=casting.combination, **changes)
    elif ruling is None or not act.change(ruling, **changes):
        return
    if casting.words and not casting.secret:
        act.change(ruling, name=casting.name)
    does = describe(landing.effects) if landing.is_kept and landing.effects else ""
    said = " ".join(filter(None, [does and f"{does}.", ruling.text]))
    is_withdrawn = ruling.effects is None and not ruling.text
    told = " is withdrawn." if is_withdrawn else f": {said}" if said else " is kept."
    act.say("The ruling on ", titled(casting), told, secret=casting.secret)
    act.show()


def titled(casting: Casting) -> Span:
    """Players see a monster cast, but don't hear the spell's name."""
    return Span(casting.name, "spell", public="a spell" if casting.creature.is_monster else None)
