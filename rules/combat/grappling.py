"""Grappling, choking and breaking free in a fight (P11), and manoeuvres (C7)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Self

from rules import attacks, grappling, odds
from rules.attacks import Strike
from rules.combat import attack_rolls
from rules.combat.attacks import MIDDLE_TIER, CloseCombat, closing
from rules.combat.battle import Battle
from rules.combat.declarations import DeclaredAction, Squad
from rules.combat.deeds import Uses
from rules.combat.now_line import LineId
from rules.combat.options import Grappling
from rules.dice import Dice
from rules.grappling import MANOEUVRES, Contest, Opposed, Wrestler

ACTIONS = {
    Grappling.BY_HIT_DICE: (DeclaredAction.GRAPPLE, DeclaredAction.CHOKE),
    Grappling.BY_MANOEUVRE: (DeclaredAction.MANOEUVRE,),
}
# Wrestling comes after blows, and a struggle to get free after that.
WRESTLING_TIER, STRUGGLING_TIER = 2, 3


class Wrestle(CloseCombat):
    """One against one."""

    uses = Uses.ACTION
    hand_to_hand = True

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        assert cls.declared_as
        for squad, who, pairs in closing(battle, cls, cls.declared_as):
            if not pairs:
                yield cls(squad, who, MIDDLE_TIER)
            for pair in pairs:
                yield cls(squad, (pair[0],), WRESTLING_TIER, (pair,))

    @property
    def target(self) -> int:
        return self.pairs[0][1]

    @property
    def id(self) -> LineId:
        return replace(super().id, creature=self.who[0] if self.pairs else None)


class Grapple(Wrestle):
    kind = "grapple"
    declared_as = DeclaredAction.GRAPPLE

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        """Allies on one foe add their rolls together, so they share a line."""
        allies: dict[int, list[tuple[Squad, int]]] = defaultdict(list)
        for line in super().due(battle):
            if line.pairs:
                allies[line.target].append((line.squad, line.who[0]))
            else:
                yield line
        for target, these in allies.items():
            who = tuple(pk for _, pk in these)
            yield cls(these[0][0], who, WRESTLING_TIER, tuple((pk, target) for pk in who))

    @property
    def id(self) -> LineId:
        return replace(super().id, creature=self.target if self.pairs else None)


class Choke(Wrestle):
    kind = "choke"
    declared_as = DeclaredAction.CHOKE


class Manoeuvre(Wrestle):
    kind = "manoeuvre"
    declared_as = DeclaredAction.MANOEUVRE

    @property
    def trick(self) -> str:
        return self.squad.intent.manoeuvre or next(iter(MANOEUVRES))

    def strike(self, battle: Battle, name: str) -> Strike:
        """Its first part is an attack roll that does no damage."""
        aimed = attack_rolls.aim(battle, self.squad.intent, self.pairs)[0]
        return Strike(f"{name}: {self.trick}", aimed.bonus, "", ac=aimed.ac)


class BreakFree(CloseCombat):
    kind = "break_free"
    uses = Uses.GO

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for held in battle.fighters.values():
            if not (held.held_by and held.health.standing):
                continue
            if held.id not in battle.spent_on(CloseCombat):
                yield cls(battle.squad_of(held.id), (held.id,), STRUGGLING_TIER)

    @property
    def id(self) -> LineId:
        return replace(super().id, creature=self.who[0])


def not_played(battle: Battle) -> list[DeclaredAction]:
    """The declarations that belong to the other way of wrestling."""
    others = (actions for way, actions in ACTIONS.items() if way != battle.options.grappling)
    return [action for actions in others for action in actions]


def struggle(
    battle: Battle, held: Wrestler, holders: Sequence[Wrestler], dice: Dice
) -> Contest | Opposed:
    """Breaking free is rolled as the hold was."""
    if battle.options.grappling == Grappling.BY_HIT_DICE:
        return grappling.contest([held], holders, dice)
    return grappling.opposed(held, holders[0], dice)


def contest_chance(
    challengers: Sequence[Wrestler], defenders: Sequence[Wrestler]
) -> Fraction | None:
    """None if there are too many dice to work it out."""
    ours = tuple(each.hit_dice for each in challengers)
    return odds.grapple(ours, tuple(each.hit_dice for each in defenders))


def opposed_chance(attacker: Wrestler, defender: Wrestler) -> Fraction:
    return odds.opposed(attacker.strength, defender.defence)


def struggle_chance(battle: Battle, held: Wrestler, holders: Sequence[Wrestler]) -> Fraction | None:
    if battle.options.grappling == Grappling.BY_HIT_DICE:
        return contest_chance([held], holders)
    return opposed_chance(held, holders[0])


def manoeuvre_chance(strike: Strike, attacker: Wrestler, defender: Wrestler) -> Fraction:
    """That both its parts succeed."""
    assert strike.ac is not None
    return attacks.chance(strike.bonus, strike.ac) * opposed_chance(attacker, defender)
