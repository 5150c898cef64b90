"""The conditions that spells put on a fighter in a forecast, and what they do to its figures."""

from dataclasses import dataclass, field, replace

from rules import conditions
from rules.combat.battle import Battle, Fighter
from rules.dice import Dice, parse
from rules.effects import Target
from rules.effects.resolving import Condition


@dataclass
class Bearer:
    fighter: Fighter
    # As they were before any spell.
    usual: Fighter
    usual_target: Target
    # By name, each with the round at whose top it ends, if it does.
    held: dict[str, tuple[Condition, int | None]] = field(default_factory=dict)

    @property
    def target(self) -> Target:
        usual, bonus = self.usual_target, self._boost("saves")
        saves = {name: (needs, adds + bonus) for name, (needs, adds) in usual.saves.items()}
        names = {**usual.conditions, **dict.fromkeys(self.held)}
        return replace(usual, saves=saves, conditions=names)

    def gain(self, condition: Condition, battle: Battle) -> None:
        """So many rounds are so many goes, whether or not it has had this round's."""
        start = battle.round + (self.fighter.id in battle.had_their_go())
        ends = None if condition.rounds is None else start + condition.rounds
        self.fighter.extra_hp += int(condition.changes.get("extra_hp", 0))
        self._hold({**self.held, condition.name: (condition, ends)})

    def lose(self, names: list[str]) -> None:
        self._hold({name: each for name, each in self.held.items() if name not in names})

    def begin_a_round(self, battle: Battle, dice: Dice) -> None:
        for condition, _ in self.held.values():
            if harm := condition.changes.get("each_round"):
                self.fighter.take(parse(str(harm)).roll(dice, "").total, battle.house, battle.clock)
        if over := [name for name, (_, ends) in self.held.items() if ends == battle.round]:
            self.lose(over)

    def _changes(self, part: str) -> list[int | str]:
        found = (condition.changes.get(part) for condition, _ in self.held.values())
        return [change for change in found if change]

    def _boost(self, part: str) -> int:
        return conditions.stacked(map(int, self._changes(part)))

    def _hold(self, held: dict[str, tuple[Condition, int | None]]) -> None:
        fighter, usual = self.fighter, self.usual
        has_fled = fighter.gone and not conditions.gone(self.held)
        self.held = held
        fighter.out = usual.out or has_fled or conditions.out(held) is not None
        fighter.gone = has_fled or conditions.gone(held)
        fighter.delayed = usual.delayed or conditions.delayed(held)
        fighter.mute = usual.mute or conditions.cannot_cast(held) is not None
        fighter.morale = conditions.changed_morale(usual.morale, self._boost("morale"))
        fighter.extra_hp = min(fighter.extra_hp, usual.extra_hp + self._boost("extra_hp"))
        fighter.ac = self._ac(usual.ac, "least_ac")
        fighter.missile_ac = max(fighter.ac, self._ac(usual.missile_ac or 0, "least_missile_ac"))
        attack, damage = self._boost("attack"), self._boost("damage")
        weapons = [weapon.with_bonuses(attack, damage) for weapon in usual.weapons]
        for dice in self._changes("extra_damage"):
            weapons = [weapon.with_extra_damage(str(dice)) for weapon in weapons]
        fighter.weapons = tuple(weapons)

    def _ac(self, usual: int, floor: str) -> int:
        return conditions.raised(usual, map(int, self._changes(floor))) + self._boost("ac")
