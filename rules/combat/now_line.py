"""A line of the Now list: one thing that is due in a fight.

Each kind is a subclass of `NowLine`, in the file of its subject. The subclass says when one is
due, what it uses up and what it refers to, and no other list of kinds is kept.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, ClassVar, Self

from rules.combat.battle import Battle
from rules.combat.declarations import DeclaredAction, Squad
from rules.combat.deeds import Deed, DeedKind, Pair
from rules.dice import Dice

# The tier of a line that goes before all others, whoever's turn it is.
URGENT = -1


class Stage(Enum):
    """The part of a round that a kind belongs to. A sequence says when each part comes."""

    AT_ONCE = auto()
    MORALE = auto()
    DECLARING = auto()
    MOVEMENT = auto()
    MISSILES = auto()
    BEGINNING_SPELLS = auto()
    MELEE = auto()
    MAGIC = auto()


@dataclass(frozen=True, slots=True)
class LineId:
    """What tells a line from the others of its phase. Each id is of one sort of row."""

    kind: str
    tier: int = 0
    # Its squad: a group, or the leader of those who declared apart from it.
    group: int | None = None
    leader: int | None = None
    # What it is about.
    creature: int | None = None
    casting: int | None = None
    duel: int | None = None
    save: int | None = None

    @property
    def urgent(self) -> bool:
        return self.tier == URGENT

    @property
    def key(self) -> str:
        """Names it in a form. It is only ever compared, and never stored."""
        ids = (self.group, self.leader, self.creature, self.casting, self.duel, self.save)
        return "-".join([self.kind, *(str(pk or 0) for pk in ids), str(self.tier)])


KINDS: dict[str, type["NowLine"]] = {}


@dataclass(frozen=True)
class NowLine(DeedKind):
    stage: ClassVar[Stage]
    # The declaration that brings it about, if one does.
    declared_as: ClassVar[DeclaredAction | None] = None

    squad: Squad
    who: tuple[int, ...]
    # Within a phase, a lower tier goes before a higher one, whatever the initiative.
    tier: int = 0
    pairs: tuple[Pair, ...] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            assert cls.kind not in KINDS, f"Two kinds of line are stored as {cls.kind}."
            KINDS[cls.kind] = cls

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        """Those that the declarations and the facts call for, whatever the phase."""
        raise NotImplementedError

    @property
    def id(self) -> LineId:
        """A kind of which a squad can have several adds what each is about."""
        if self.squad.leader:
            return LineId(self.kind, self.tier, leader=self.squad.leader)
        return LineId(self.kind, self.tier, group=self.squad.group)

    @property
    def key(self) -> str:
        return self.id.key

    @property
    def urgent(self) -> bool:
        return self.tier == URGENT

    @property
    def idle(self) -> bool:
        """Nothing was declared, so Roll all passes it by."""
        return False

    @property
    def lacks_a_target(self) -> bool:
        return self.declared_as is not None and self.declared_as.needs_a_target and not self.pairs

    @property
    def needs_a_decision(self) -> bool:
        """Roll all stops here."""
        return self.lacks_a_target

    @property
    def cannot_be_passed(self) -> bool:
        """Next carries it out, since passing it by would decide it."""
        return False

    def forecast(self, battle: Battle, dice: Dice) -> None:
        """Carry it out on `battle` itself. A forecast leaves out a kind that doesn't."""

    def done(self, battle: Battle) -> Deed:
        return Deed(battle.round, type(self), self.who, self.pairs)

    def only(self, who: tuple[int, ...]) -> Self:
        """The same line, for just some of those in it."""
        return replace(self, who=who, pairs=tuple(pair for pair in self.pairs if pair[0] in who))


def due_in(battle: Battle, *stages: Stage) -> list[NowLine]:
    kinds = [kind for stage in stages for kind in KINDS.values() if kind.stage is stage]
    return [line for kind in kinds for line in kind.due(battle)]


def out_of_turn(battle: Battle, squad: Squad) -> list[NowLine]:
    """The squad's attack, whatever the phase and whatever it has done already."""
    afresh = replace(battle, squads=[squad], deeds=[], spells=[], duels=[], surprised=frozenset())
    kinds = (kind for kind in KINDS.values() if kind.declared_as == squad.intent.action)
    return [line for kind in kinds for line in kind.due(afresh) if line.pairs]
