"""What a way of running a round must say. The tracker, phones and forecasts know only this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules import initiative
from rules.combat import turns
from rules.combat.battle import Battle, Fighter
from rules.combat.now_line import LineId, NowLine, Stage, due_in
from rules.combat.options import Options
from rules.combat.turns import Actor, Position, Turn
from rules.dice import Dice
from rules.house_rules import HouseRules
from rules.initiative import Rank
from rules.time import Step
from rules.weapons import Weapon

# More than a fight can hold, so that each phase's steps come after all of the last one's.
MOST_TURNS = 1000
# Sorts the Now list. Lower goes first.
SortKey = tuple[int | tuple[int, ...], ...]


@dataclass(frozen=True)
class Phase:
    """A part of the round. A round that has only one leaves it unnamed."""

    name: str
    stages: tuple[Stage, ...]
    # The ids of the rules that the ? beside it opens.
    rules: str
    # What the Now list says when it is empty.
    nothing_due: str
    # What Next calls it, if not its name.
    button: str = ""


class Sequence:
    """By default, sides roll initiative as the fight starts, and go through the phases together."""

    label: ClassVar[str]
    phases: ClassVar[tuple[Phase, ...]]
    options: ClassVar[Options]
    # The id of the rule that says how a spell is lost.
    interruption_rule: ClassVar[str] = "P8"
    # Otherwise each group rolls for itself.
    initiative_by_side: ClassVar[bool] = True
    # Roll all also hands on to whoever is next.
    takes_turns: ClassVar[bool] = False
    # The Now list shows every turn of the round, and not just the current one.
    lists_every_turn: ClassVar[bool] = False

    # Initiative

    def holder(self, side: int, group: int) -> int:
        """Whose initiative a group goes by."""
        return side if self.initiative_by_side else group

    def needs_initiative(self, position: Position) -> bool:
        """Whether whoever lacks it must have rolled by this point in the round."""
        return True

    def keeps_initiative(self, house: HouseRules) -> bool:
        """From one round to the next (H2)."""
        return not self.initiative_by_side or house.side_initiative == "fight"

    def roll_initiative(
        self,
        names: Mapping[int, str],
        known: Mapping[int, Rank],
        dexterity: Mapping[int, int],
        dice: Dice,
    ) -> dict[int, Rank]:
        """For each holder in `names`. Those that are `known` keep theirs."""
        if self.initiative_by_side:
            return initiative.roll_sides(names, known, dice)
        unrolled = {group: name for group, name in names.items() if group not in known}
        return {**known, **initiative.roll_each(unrolled, dexterity, dice)}

    def reveals_slower_sides(self, position: Position) -> bool:
        """Whether a side may now read what slower ones have declared."""
        return False

    # Moving through the round

    def turns(self, position: Position, actors: list[Actor]) -> list[Turn]:
        """Those of this phase, first to last. With none, everyone's lines are up together."""
        return []

    def next(self, battle: Battle) -> Position:
        """Where the GM's Next leads."""
        here = battle.position
        handed_on = turns.handed_on(here, self._turns_of(battle))
        if handed_on.turn is not None:
            return handed_on
        if here.phase + 1 < len(self.phases):
            return Position(here.round, here.phase + 1)
        return Position(here.round + 1)

    def step(self, position: Position, actors: list[Actor]) -> Step:
        """The place in the round, for timing effects (T2).

        The order can change from round to round, so a turn counts as the first, second and so on.
        """
        if not self.takes_turns:
            return (position.phase,)
        order = self.turns(position, actors)
        turn = turns.current(position, order)
        return (position.phase * MOST_TURNS + (order.index(turn) if turn else len(order)),)

    def acting(self, battle: Battle) -> list[int]:
        """The groups whose turn it is."""
        turn = turns.current(battle.position, self._turns_of(battle))
        return turn.waiting(battle.position) if turn else []

    def _turns_of(self, battle: Battle) -> list[Turn]:
        if not self.takes_turns:
            return []
        able = {
            fighter.group
            for fighter in battle.fighters.values()
            if fighter.health.standing and not fighter.gone
        }
        members = {fighter.group: fighter for fighter in battle.fighters.values()}
        actors = [
            Actor(
                group,
                member.side,
                self.rank(battle, member),
                able=group in able,
                surprised=member.side in battle.surprised,
            )
            for group, member in sorted(members.items())
        ]
        return self.turns(battle.position, actors)

    # The Now list

    def due(self, battle: Battle) -> list[NowLine]:
        """What is still to do in this phase, in any order."""
        return due_in(battle, Stage.AT_ONCE, *self.phases[battle.position.phase].stages)

    def place(self, battle: Battle, line: LineId, first: Fighter) -> SortKey:
        """Where a line goes, waiting or done. `first` is the first of those that it is for.

        Weapon lengths, and the order of a save, a duel and a spell, work through `line.tier`.
        """
        raise NotImplementedError

    def remark_on(self, weapon: Weapon) -> str:
        """A word for whoever declares it, if it changes when they will strike."""
        return ""

    def up_now(self, battle: Battle, lines: list[NowLine]) -> list[NowLine]:
        """Those that can be carried out without waiting for a turn."""
        if not self._turns_of(battle):
            return lines
        acting = self.acting(battle)
        return [line for line in lines if line.urgent or line.squad.group in acting]

    def now_list(self, battle: Battle) -> list[NowLine]:
        """What is due, in order."""
        lines = self.due(battle)
        if any(line.lacks_a_target for line in lines) and battle.is_decided():
            lines = [line for line in lines if not line.lacks_a_target]
        return sorted(
            lines, key=lambda line: self.place(battle, line.id, battle.fighters[line.who[0]])
        )

    def rank(self, battle: Battle, fighter: Fighter) -> Rank:
        return battle.initiative.get(self.holder(fighter.side, fighter.group), ())
