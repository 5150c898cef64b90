"""Riders, breath and gazes, and the saves that they call for (F1)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.act import Act
from campaigns.log.lines import Part, Span, gm_only, harm, strong
from encounters.actions import declarations
from encounters.display import wording
from encounters.models import DueSave
from encounters.now_list.handlers import LineHandler
from encounters.now_list.results import Results, first_dice, saving_throw
from encounters.state.roster import Roster
from rules import checks
from rules.checks import Saver
from rules.combat import special_attacks
from rules.combat.attack_rolls import Landed
from rules.combat.special_attacks import (
    Exposure,
    SaveAgainst,
    UseSpecialAttack,
    UseSpecialAttackAndStrike,
)
from rules.effects import Effects, Power, describe
from rules.effects.targets import why_immune
from rules.special_attacks import describe_special_attack
from sheets.actions import conditions, effects, hit_points
from sheets.models import Creature
from sheets.stats import Stats
from sheets.targets import as_target


def deliver_riders(act: Act, roster: Roster, landed: Sequence[Landed]) -> None:
    for each in landed:
        for rider in each.aimed.swing.riders:
            act.dice.withhold(f"{rider.name}: 1 in")
    for exposure in special_attacks.riders(landed, act.dice):
        if exposure.damage:
            act.say(strong(exposure.special.name), _damage(exposure), ".", secret=_unseen(exposure))
        _expose(act, roster, exposure)


def _unseen(exposure: Exposure) -> bool:
    return all(victim.hidden for victim in exposure.victims)


def _damage(exposure: Exposure) -> Part:
    if exposure.damage is None:
        return ""
    working = hit_points.working(exposure.damage.dice, exposure.damage.rolled, least=1)
    return [": ", gm_only(working), harm(f"{exposure.effects.amount} damage")]


def _expose(act: Act, roster: Roster, exposure: Exposure) -> None:
    """A save falls due for each group that gets one. For anyone else it is settled at once."""
    name, level = exposure.special.name, exposure.source.level
    source = roster.everyone[exposure.source.id].creature
    clinger = source if exposure.special.clings else None
    at_once: list[Stats] = []
    saving: dict[int, list[Creature]] = {}
    for victim in exposure.victims:
        who = roster.everyone[victim.id]
        # One who has just fallen may yet sunder a shield, and would then owe the save.
        is_immune = why_immune(exposure.effects, replace(as_target(who), dead=False))
        if exposure.effects.save and roster.fight.running and not (is_immune or clinger):
            saving.setdefault(victim.group, []).append(who.creature)
        elif not who.creature.dead:
            at_once.append(who)
    if at_once:
        _apply(act, name, exposure.effects, level, at_once, clinger)
    for victims in saving.values():
        act.add(
            DueSave,
            fight=roster.fight,
            round=roster.fight.round,
            source=source,
            name=name,
            effects=exposure.effects.written,
            victims=[victim.pk for victim in victims],
        )
    if living := [victim for group in saving.values() for victim in group if not victim.dead]:
        against = exposure.effects.save.title()
        why = "" if name.casefold() == against.casefold() else f" ({name})"
        act.say(
            [conditions.named(living), strong(f" must save against {against}"), why, "."],
            secret=all(victim.secret for victim in living),
        )


def _apply(
    act: Act,
    name: str,
    what: Effects,
    level: int,
    victims: Sequence[Stats],
    clinger: Creature | None = None,
) -> None:
    # How long it lasts is rolled by the app, so that a save is one input even with real dice.
    act.dice.withhold(f"{name}: ")
    source = effects.Source(Power(level), is_secret=True, roller=name, clinger=clinger)
    effects.apply(act, what, victims, source)


class SaveAgainstHandler(LineHandler[SaveAgainst], handles=SaveAgainst):
    overrule = "Saved"
    players_may = True
    wraps = True

    def describe(self, roster: Roster, line: SaveAgainst, *, for_players: bool = False) -> str:
        what, name = line.save.effects, line.save.name
        said = f"save against {what.save.title()}"
        if for_players:
            source = wording.who(roster, [line.save.source], for_players=True)
            named = "" if name.casefold() == what.save else f"{name.lower()} "
            return f"{said} ({named}from {source})"
        return f"{said}: {describe(replace(what, save=''))}"

    def needs(self, roster: Roster, line: SaveAgainst, *, for_players: bool = False) -> str:
        faces = {max(1, saver.target - saver.bonus) for saver in _savers(roster, line)}
        return f"needs {'/'.join(map(str, sorted(faces)))}"

    def results(
        self, roster: Roster, line: SaveAgainst, *, for_players: bool = False
    ) -> Results | None:
        savers = _savers(roster, line)
        if len(savers) == 1:
            return saving_throw(savers[0])
        return first_dice(roster, partial(checks.saves, savers), for_players=for_players)

    def once_done(self, roster: Roster, line: SaveAgainst) -> str:
        return f"save against {line.save.effects.save.title()}"

    def perform(self, act: Act, roster: Roster, line: SaveAgainst, *, sure: bool) -> None:
        save, victims = line.save, [roster.everyone[pk] for pk in line.who]
        if not sure:
            _apply(act, save.name, save.effects, save.level, victims)
            return
        creatures = [who.creature for who in victims]
        said = f" against {save.effects.save.title()}: the GM rules it saved."
        act.say(conditions.named(creatures), said, secret=roster.unseen(line.who))
        _apply(act, save.name, save.effects.after_a_save, save.level, victims)


def _savers(roster: Roster, line: SaveAgainst) -> list[Saver]:
    what = line.save.effects
    victims = (roster.everyone[pk] for pk in line.who)
    return [
        Saver(
            f"{who.creature}: save",
            who.saves[what.save],
            who.save_bonus(what.save) + what.save_bonus,
        )
        for who in victims
    ]


class SpecialAttackHandler(LineHandler[UseSpecialAttack], handles=UseSpecialAttack):
    verb = "Use"

    def reminder(self, roster: Roster, line: UseSpecialAttack) -> str:
        return describe_special_attack(line.special)

    def describe(self, roster: Roster, line: UseSpecialAttack, *, for_players: bool = False) -> str:
        if not line.pairs:
            return super().describe(roster, line, for_players=for_players)
        touched = dict.fromkeys(pk for _, pk in line.pairs)
        return f"{line.special.name} at {wording.who(roster, touched, for_players=for_players)}"

    def results(
        self, roster: Roster, line: UseSpecialAttack, *, for_players: bool = False
    ) -> Results | None:
        return first_dice(roster, partial(line.exposures, roster.battle), for_players=for_players)

    def perform(self, act: Act, roster: Roster, line: UseSpecialAttack, *, sure: bool) -> None:
        special = line.special
        exposures = line.exposures(roster.battle, act.dice)
        for pk in line.who:
            creature = roster.everyone[pk].creature
            own = next((each for each in exposures if each.source.id == pk), None)
            left = _count_a_use(act, creature, line)
            act.say(
                [creature.named, " uses ", strong(special.name), _damage(own) if own else "", "."],
                gm_only(left),
                secret=roster.fight.secret or (creature.secret and (not own or _unseen(own))),
            )
        for exposure in exposures:
            _expose(act, roster, exposure)
        if (afterwards := line.afterwards(roster.battle)) != line.squad.intent:
            declarations.store(act, roster, line.who, afterwards)


class SpecialAttackAndStrikeHandler(SpecialAttackHandler, handles=UseSpecialAttackAndStrike):
    pass


def _count_a_use(act: Act, creature: Creature, line: UseSpecialAttack) -> Part:
    name, most = line.special.name, line.special.uses
    if not most:
        return ""
    used = creature.special_uses.get(name, 0) + 1
    act.change(creature, special_uses=creature.special_uses | {name: used})
    if used > most:
        return harm(f" That is more than its {most} a day.")
    return Span(f" {most - used} left today.", "soft")


def refill(act: Act) -> None:
    """After a night's rest."""
    for creature in Creature.objects.filter(campaign=act.campaign).exclude(special_uses={}):
        act.change(creature, special_uses={})
