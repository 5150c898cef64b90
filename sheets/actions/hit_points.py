"""Damage and healing. The sheet, the tracker and attacks all come through here."""

import re
from collections.abc import Callable, Sequence

from django.db.models import F

from campaigns.act import Act
from campaigns.log.lines import Part, comes_to, die, faces, gm_only, good, harm, strong
from rules import conditions, dying, exploring, health, regeneration
from rules.defences import read_defences
from rules.dice import Expression, Rolled
from rules.health import Health
from rules.refusal import Refusal
from sheets.models import Creature, Effect, Gates, Item, Wound

# Run once for all who were hurt together, after their wounds have been told.
after_harm: list[Callable[[Act, Sequence[Creature]], None]] = []


def hurt(
    act: Act, creatures: Sequence[Creature], amount: Expression, cause: str = "", threat: str = ""
) -> None:
    total, dice = roll(act, amount, cause or "Damage")
    _headline(act, creatures, harm(f"{total} damage"))
    for creature in creatures:
        kind = Wound.Kind.MAGIC if cause else Wound.Kind.OTHER
        outcome = wound(act, creature, total, kind, threat)
        _say(
            act,
            creature,
            cause and f", {cause},",
            " takes ",
            dice,
            harm(f"{total} damage"),
            outcome,
        )
    run_after_harm(act, creatures if total else [])


def run_after_harm(act: Act, hurt: Sequence[Creature]) -> None:
    if hurt:
        for hook in after_harm:
            hook(act, hurt)


def wound(act: Act, creature: Creature, amount: int, kind: str, threat: str = "") -> Part:
    """Deal damage, and return the end of the sentence that tells of it."""
    if creature.dead:
        return ", but is already dead."
    through = _past_extra_hp(act, creature, amount)
    if through == amount:
        return _wound(act, creature, amount, kind, threat)
    soaked = gm_only(f", {amount - through} of it off extra HP", when=creature.is_monster)
    return [soaked, _wound(act, creature, through, kind, threat)]


def _past_extra_hp(act: Act, creature: Creature, amount: int) -> int:
    for effect in act.campaign.snapshot.filter(Effect, creature=creature.pk):
        if effect.extra_hp:
            amount, left = conditions.soak(amount, effect.extra_hp)
            act.change(effect, extra_hp=left)
    return amount


def _wound(act: Act, creature: Creature, amount: int, kind: str, threat: str) -> Part:
    before, now = creature.health, act.campaign
    set_health(
        act, creature, after_blow(act, creature, before, amount, threat), struck=bool(amount)
    )
    act.add(
        Wound,
        creature=creature,
        amount=amount,
        kind=kind,
        threat=threat,
        hp_before=before.hp,
        hp_after=creature.hp,
        clock=now.clock,
        step=now.step,
        batch=now.gm_revision,
        shielded=kind != Wound.Kind.MAGIC and _has_a_shield_to_give(act, creature),
    )
    if creature.dead:
        return [". ", strong("Slain.")]
    if dying.at_the_gates(creature.health) and not dying.at_the_gates(before):
        return [". ", strong("The Black Gates open.")]
    if before.standing and not creature.health.standing:
        spare = amount - before.hp
        dropped = f" The {spare} damage past 0 HP is dropped." if spare else ""
        fallen = strong("Down and bleeding." if creature.bleeding_since else "Down.")
        return [". ", fallen, gm_only(dropped, when=creature.is_monster)]
    return _left(creature)


def _has_a_shield_to_give(act: Act, creature: Creature) -> bool:
    if act.campaign.shields != "sunder" or creature.kind != Creature.Kind.CHARACTER:
        return False
    items = act.campaign.snapshot.filter(Item, owner=creature.pk)
    return any(item.kind == Item.Kind.SHIELD and item.worn for item in items)


def _is_mending(act: Act, creature: Creature) -> bool:
    effects = act.campaign.snapshot.filter(Effect, creature=creature.pk)
    return any(effect.heals and effect.each_round for effect in effects)


def after_blow(act: Act, creature: Creature, before: Health, amount: int, threat: str) -> Health:
    mends = False
    if amount >= before.hp:
        rises = regeneration.survives_falling(read_defences(creature.defences), threat)
        mends = rises or _is_mending(act, creature)
    return health.hurt(before, amount, bleeds=_bleeds(act, creature), mends=mends)


def heal(act: Act, creatures: Sequence[Creature], amount: Expression) -> None:
    check_healing_is_of_use(act, creatures)
    mend(act, creatures, amount)


def check_healing_is_of_use(act: Act, creatures: Sequence[Creature]) -> None:
    for creature in creatures:
        check_may_raise(act, creature)
    if all(creature.hp >= creature.max_hp and not creature.dead for creature in creatures):
        if len(creatures) > 1:
            raise Refusal("None of them is hurt.")
        raise Refusal(f"{creatures[0]} isn't hurt.")


def mend(act: Act, creatures: Sequence[Creature], amount: Expression, cause: str = "") -> None:
    total, dice = roll(act, amount, cause or "Healing")
    _headline(act, creatures, good(f"{total} healing"))
    for creature in creatures:
        restore(act, creature, total, dice, cause)


def restore(act: Act, creature: Creature, total: int, dice: Part, cause: str = "") -> None:
    """Healing that has been rolled. `dice` is its working."""
    before = creature.health
    set_health(act, creature, health.heal(before, total))
    # How much a monster regained would tell players its maximum.
    gained = total if creature.is_monster else creature.hp - before.hp
    raised = " and lives again" if before.dead and not creature.dead else ""
    if creature.hp == before.hp:
        _say(act, creature, " needs no healing.")
    else:
        spare = f", {total - gained} to spare" if dice and gained < total else ""
        healed = [dice, good(f"{total if dice else gained} HP"), spare, raised, _left(creature)]
        _say(act, creature, cause and f", {cause},", " heals ", *healed)


def set_hit_points(act: Act, creature: Creature, hp: int) -> None:
    if hp > 0:
        check_may_raise(act, creature)
    new = health.set_to(creature.health, hp, bleeds=_bleeds(act, creature))
    set_health(act, creature, new, struck=hp < creature.hp)


def set_dead(act: Act, creature: Creature, dead: bool) -> None:
    hp = creature.hp if dead else max(1, creature.hp)
    set_health(act, creature, Health(hp, creature.max_hp, dead))


def fall_if_down(act: Act, creature: Creature) -> None:
    """For one who came to be at 0 HP or less without a blow: they bleed or die as their kind do."""
    new = health.set_to(creature.health, creature.hp, bleeds=_bleeds(act, creature))
    if creature.hp <= 0:
        set_health(act, creature, new, struck=True)


def kill(act: Act, creature: Creature, told: str = " dies.") -> None:
    set_health(act, creature, health.slain(creature.health))
    _say(act, creature, strong(told))


def revive(act: Act, creature: Creature) -> None:
    set_health(act, creature, Health(max(1, creature.hp), creature.max_hp))
    _say(act, creature, good(" is up again"), _left(creature))


def kill_all(act: Act, creatures: Sequence[Creature]) -> None:
    living = [creature for creature in creatures if not creature.dead]
    if len(living) > 1:
        act.say(f"{len(living)} creatures die.", secret=True)
    for creature in living:
        kill(act, creature)


def revive_all(act: Act, creatures: Sequence[Creature]) -> None:
    fallen = [creature for creature in creatures if not creature.health.standing]
    if len(fallen) > 1:
        act.say(f"{len(fallen)} creatures are up again.", secret=True)
    for creature in fallen:
        revive(act, creature)


def heal_by_resting(act: Act) -> None:
    party = Creature.objects.filter(campaign=act.campaign, dead=False, hp__lt=F("max_hp"))
    resting = party.filter(hp__gt=health.BLACK_GATES).exclude(kind=Creature.Kind.MONSTER)
    hurt = list(resting.order_by("pk"))
    faces = exploring.days_healing([str(creature) for creature in hurt], act.dice)
    for creature, face in zip(hurt, faces, strict=True):
        set_health(act, creature, health.heal(creature.health, face))
        _say(act, creature, " heals ", die(face), _left(creature))


def set_health(act: Act, creature: Creature, new: Health, *, struck: bool = False) -> None:
    """Set its health, and whether it is bleeding."""
    before, opens_a_wound = creature.health, struck and _bleeds(act, creature)
    since = dying.bleeding_since(
        before, new, creature.bleeding_since, act.campaign.clock, opens_a_wound=opens_a_wound
    )
    if new.dead != before.dead:
        act.change(creature, died_at=act.campaign.calendar if new.dead else None)
    if dying.at_the_gates(before) and not dying.at_the_gates(new):
        for visit in Gates.objects.filter(creature=creature, outcome=Gates.Outcome.OPEN):
            act.change(visit, outcome=Gates.Outcome.DIED if new.dead else Gates.Outcome.LIVED)
    act.change(creature, hp=new.hp, dead=new.dead, bleeding_since=since)


def check_may_raise(act: Act, creature: Creature) -> None:
    if act.me.is_gm:
        return
    if creature.dead:
        raise Refusal(f"{creature} is dead. Undo the damage if it was a slip, or ask the GM.")
    if dying.at_the_gates(creature.health):
        raise Refusal(f"{creature} is at the Black Gates, and past healing.")


def roll(act: Act, amount: Expression, label: str) -> tuple[int, Part]:
    """The total, and the working for the log. One plain die needs none."""
    rolled = amount.roll(act.dice, label)
    return max(0, rolled.total), working(amount, rolled)


def working(amount: Expression, rolled: Rolled, *, least: int = 0) -> Part:
    """Such as "[4]+1 = ". `least` is the floor of the result that is to follow."""
    if [face.value for face in rolled.faces] in ([], [max(least, rolled.total)]):
        return ""
    return [dice_shown(amount, rolled), comes_to(raised=rolled.total < least)]


def dice_shown(amount: Expression, rolled: Rolled) -> Part:
    if not rolled.faces:
        return str(rolled.total)
    bonus = re.fullmatch(r"\d*d\d+([-+]\d+)", str(amount))
    return [faces(rolled), bonus[1] if bonus else ""]


def _bleeds(act: Act, creature: Creature) -> bool:
    return health.bleeds(creature.kind == Creature.Kind.CHARACTER, act.campaign.house)


def _left(creature: Creature) -> Part:
    return [gm_only(f" ({creature.hp} of {creature.max_hp})", when=creature.is_monster), "."]


def _headline(act: Act, creatures: Sequence[Creature], what: Part) -> None:
    # The count would give away a hidden one.
    if len(creatures) > 1:
        act.say(what, f" to {len(creatures)} creatures.", secret=True)


def _say(act: Act, creature: Creature, *parts: Part) -> None:
    act.say(creature.named, *parts, secret=creature.secret)
