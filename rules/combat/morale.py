"""Morale in a fight: how hard a group is pressed, and checking it (X7, P3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from rules import morale
from rules.combat.battle import Battle, Fighter
from rules.combat.now_line import URGENT, NowLine, Stage
from rules.dice import Dice, Faces
from rules.morale import FEARLESS, MoraleRecord


class CheckMorale(NowLine):
    """`who` is the one whose score the group goes by."""

    kind = "morale"
    stage = Stage.MORALE

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        strains: dict[tuple[int, int], int] = {}
        listed = set()
        for squad in battle.squads:
            members = (battle.fighters[pk] for pk in squad.members)
            leader = next(filter(_can_break, members), None)
            if leader is None or leader.morale >= FEARLESS or squad.group in listed:
                continue
            listed.add(squad.group)
            wave = (leader.side, leader.earlier_losses)
            if wave not in strains:
                strains[wave] = strain(battle, leader)
            if battle.morale.get(squad.group, MoraleRecord()).due(strains[wave]):
                yield cls(squad, (leader.id,), URGENT)

    def forecast(self, battle: Battle, dice: Dice) -> None:
        result = check(battle, self.squad.group, dice, "")
        battle.deeds.append(self.done(battle))
        battle.morale[self.squad.group] = result.record
        for pk in result.broken:
            battle.fighters[pk].out = battle.fighters[pk].gone = True


@dataclass(frozen=True)
class MoraleResult:
    score: int
    faces: Faces
    held: bool
    # The group's record from now on.
    record: MoraleRecord
    # Those who flee or surrender.
    broken: tuple[int, ...]


def _can_break(fighter: Fighter) -> bool:
    return fighter.fighting and not fighter.player_character


def who_checks(battle: Battle, group: int) -> list[Fighter]:
    return [f for f in battle.fighters.values() if f.group == group and _can_break(f)]


def strain(battle: Battle, fighter: Fighter) -> int:
    """From the losses of those who came with it, or of its whole side since it came."""
    # Those who broke this round weigh on the next round's checks, not on this one's.
    leaders = (battle.fighters.get(pk) for pk in battle.did(CheckMorale))
    checked = {leader.group for leader in leaders if leader}

    def out(these: list[Fighter]) -> int:
        return sum(not f.fighting and not (f.gone and f.group in checked) for f in these)

    earlier = fighter.earlier_losses
    side = [f for f in battle.took_part() if f.side == fighter.side]
    own = [f for f in side if f.earlier_losses == earlier]
    return max(
        morale.strain(len(own), sum(f.health.dead for f in own), out(own)),
        morale.strain(len(side) - earlier, 0, max(0, out(side) - earlier)),
    )


def record_after(battle: Battle, group: int, *, held: bool) -> MoraleRecord:
    """Once its present strain has been dealt with, by a check or by the GM waving it away."""
    member = next((f for f in battle.fighters.values() if f.group == group), None)
    before = battle.morale.get(group, MoraleRecord())
    return before.after(strain(battle, member) if member else 0, held=held)


def check(
    battle: Battle, group: int, dice: Dice, label: str, shift: int = 0, held: bool | None = None
) -> MoraleResult:
    """One roll for the group, unless the GM says whether it `held`. Someone must be left in it."""
    members = who_checks(battle, group)
    score = members[0].morale
    faces: Faces = ()
    if held is None:
        faces, held = morale.check(score, dice, label, shift)
    broken = () if held else tuple(member.id for member in members)
    return MoraleResult(score, faces, held, record_after(battle, group, held=held), broken)
