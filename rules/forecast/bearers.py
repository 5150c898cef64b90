"""The conditions that are put on a fighter in a forecast, and what they do to its figures."""

from dataclasses import dataclass, field, replace

from rules import conditions, health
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
    # By the name of a condition: the monster that must hang on for it to last (F1).
    clingers: dict[str, Fighter] = field(default_factory=dict)

    @property
    def target(self) -> Target:
        usual, bonus = self.usual_target, self._boost("saves")
        saves = {name: (needs, adds + bonus) for name, (needs, adds) in usual.saves.items()}
        names = {**usual.conditions, **dict.fromkeys(self.held)}
        return replace(usual, saves=saves, conditions=names)

    @property
    def is_doomed(self) -> bool:
        """It has a slow poison, which a forecast takes nobody to cure."""
        return bool(self._changes("fatal"))

    def gain(self, condition: Condition, battle: Battle, clinger: Fighter | None = None) -> None:
        """So many rounds are so many goes, whether or not it has had this round's."""
        if clinger:
            condition = replace(condition, name=f"{condition.name} of {clinger.id}")
            self.clingers[condition.name] = clinger
            self.fighter.clung_to_by += (clinger.id,)
        start = battle.round + (self.fighter.id in battle.had_their_go())
        ends = None if condition.rounds is None else start + condition.rounds
        self.fighter.extra_hp += int(condition.changes.get("extra_hp", 0))
        self._hold({**self.held, condition.name: (condition, ends)})

    def lose(self, names: list[str]) -> None:
        self._hold({name: each for name, each in self.held.items() if name not in names})

    def begin_a_round(self, battle: Battle, dice: Dice) -> None:
        if loosened := [name for name, each in self.clingers.items() if not each.fighting]:
            self.lose(loosened)
        for condition, _ in self.held.values():
            if harm := condition.changes.get("each_round"):
                self.fighter.take(parse(str(harm)).roll(dice, "").total, battle.house, battle.clock)
        if over := [name for name, (_, ends) in self.held.items() if ends == battle.round]:
            if any(self.held[name][0].changes.get("fatal") for name in over):
                self.fighter.become(health.slain(self.fighter.health), battle.house, battle.clock)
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
        fighter.conditions = (*usual.conditions, *held)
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
