"""Saves, checks and attacks, with their working shown in the log."""

from collections.abc import Callable, Sequence

from campaigns.act import Act
from campaigns.log.lines import Part, comes_to, die, gm_only, good, harm, signed, strong
from rules import armour, attacks, checks
from rules.abilities import short
from rules.attacks import LEAST_DAMAGE, Blow, Strike
from rules.dice import parse
from rules.weapons import Swing, Weapon, WeaponUse
from sheets.actions import conditions, equipment, hit_points
from sheets.models import Creature
from sheets.stats import Stats

# For an outcome that was given in place of dice.
AS_STATED = ", as stated"
# Run once for all who failed together, after their saves have been told.
after_failed_saves: list[Callable[[Act, Sequence[Creature]], None]] = []


def roller(act: Act, creature: Creature) -> str:
    """The name that labels its dice, as "name: …". A player never sees or types a monster's."""
    if creature.is_monster and not act.me.is_gm:
        act.dice.withhold(f"{creature}:")
    return str(creature)


def save(
    act: Act, savers: Sequence[Stats], against: str, name: str = "", bonus: int = 0
) -> list[bool]:
    """Returns who saved. `name` is for a save known by another, such as Petrification."""
    name = name or against.title()
    results = checks.saves(
        [
            checks.Saver(
                f"{roller(act, who.creature)}: save against {name}",
                who.saves[against],
                who.save_bonus(against) + bonus,
            )
            for who in savers
        ],
        act.dice,
    )
    tell_saves(act, savers, results, name)
    return [check.passed for check in results]


def tell_saves(
    act: Act, savers: Sequence[Stats], results: Sequence[checks.Check], name: str
) -> None:
    if len(savers) > 1:
        passed = sum(check.passed for check in results)
        act.say(f"{passed} of {len(savers)} save against {name}.", secret=True)
    for creature, check in zip((who.creature for who in savers), results, strict=True):
        act.say(
            [creature.named, f" against {name}"],
            # A few dice and their outcomes would give a monster's save away.
            gm_only(_save_roll(check), when=creature.is_monster),
            [". ", good("Saved.") if check.passed else harm("Failed.")],
            secret=creature.secret,
        )
    failed = [who.creature for who, check in zip(savers, results, strict=True) if not check.passed]
    if failed:
        for hook in after_failed_saves:
            hook(act, failed)


def _save_roll(check: checks.Check) -> Part:
    if not check.faces:
        return AS_STATED
    face = die(check.faces[0], lit=check.passed)
    return [": ", face, signed(check.bonus), f", needing {check.target}"]


def ability_check(act: Act, who: Stats, ability: str) -> None:
    creature = who.creature
    check = checks.ability_check(
        who.score(ability), act.dice, f"{creature}: {short(ability)} check"
    )
    act.say(
        [creature.named, f" tests {short(ability)}: ", die(check.faces[0], lit=check.passed)],
        [
            f", needing {check.target} or less. ",
            good("Passed.") if check.passed else harm("Failed."),
        ],
        secret=creature.secret,
    )


def attack(act: Act, who: Stats, weapon: Weapon) -> None:
    """With no target named, the log says what the roll would hit."""
    creature, house = who.creature, act.campaign.house
    strikes = [
        Strike(
            f"{creature}, {s.name or 'attack'}",
            s.bonus,
            s.damage,
            s.damage_bonus,
            None,
            s.multiplier,
        )
        for s in weapon.swings
    ]
    for swing, blow in zip(weapon.swings, attacks.attack(strikes, house, act.dice), strict=True):
        verb = "throws" if weapon.use == WeaponUse.THROWN else "attacks with"
        line: list[Part] = [
            creature.named,
            f" {verb} {swing.name}: " if swing.name else " attacks: ",
        ]
        line.append(attack_roll(who, blow))
        if not blow.hit:
            line.append(" misses.")
        else:
            ac = "any AC" if blow.natural == 20 else f"AC {armour.show(blow.total, house)}"
            line += [gm_only(" would hit ", strong(ac), when=creature.is_monster)]
            line += [" for ", damage_roll(who, blow, blow.damage), "."] if blow.damage else ["."]
            if swing.lingers:
                line.append(f" It does {swing.damage} again in the next round.")
        act.say(line, attack_note(swing, blow), secret=creature.secret)
        suffer_mishap(act, who, blow)
    equipment.spend_ammunition(act, who, weapon.swings)
    equipment.take_in_hand(act, who, weapon)


def attack_roll(who: Stats, blow: Blow) -> Part:
    bonus = gm_only(signed(blow.strike.bonus), when=who.creature.is_monster)
    return [die(blow.natural or 0, lit=blow.hit), bonus]


def damage_roll(who: Stats, blow: Blow, dealt: int) -> Part:
    assert blow.rolled is not None
    strike = blow.strike
    working = [hit_points.dice_shown(parse(strike.damage), blow.rolled)]
    if blow.doubled:
        has_a_bonus = blow.rolled.total != sum(f.value for f in blow.rolled.faces if f.counts)
        working = ["(", *working, ")×2"] if has_a_bonus else [*working, "×2"]
    working.append(signed(strike.damage_bonus))
    raised = strike.with_bonus(blow.rolled.total, doubled=blow.doubled) < LEAST_DAMAGE
    if raised and dealt != LEAST_DAMAGE:  # More is done to it afterwards.
        working.append(f", raised to {LEAST_DAMAGE}")
        raised = False
    if strike.multiplier > 1:
        working.append(f", ×{strike.multiplier}")
    plain = dealt == blow.rolled.total and len(blow.rolled.faces) <= 1
    if blow.stated and blow.stated.damage is not None:
        plain = raised = False
        working = [strike.written_damage, f" = {blow.damage}" if dealt < blow.damage else ""]
    if dealt < blow.damage:
        working.append(", resisted")
    shown = [] if plain else gm_only(working, comes_to(raised=raised), when=who.creature.is_monster)
    return [shown, harm(f"{dealt} damage")]


def attack_note(swing: Swing, blow: Blow) -> Part:
    return gm_only(" Also: ", strong(swing.note), ".") if blow.hit and swing.note else ""


def suffer_mishap(act: Act, who: Stats, blow: Blow) -> None:
    """It is a condition for a round, so that the GM can replace it or wave it away."""
    if blow.mishap:
        conditions.begin(act, [who.creature], conditions.MISHAP + blow.mishap, rounds=1)
