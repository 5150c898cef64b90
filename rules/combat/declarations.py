"""What fighters mean to do, and who shares each declaration."""

from dataclasses import dataclass
from enum import StrEnum

from rules import attacks


class DeclaredAction(StrEnum):
    NONE = ""
    MELEE = "melee"
    SHOOT = "shoot"
    MOVE = "move"
    SPECIAL = "special"
    WITHDRAW = "withdraw"
    RETREAT = "retreat"
    FLEE = "flee"
    GRAPPLE = "grapple"
    CHOKE = "choke"
    MANOEUVRE = "manoeuvre"
    COUNTER = "counter"
    TURN_UNDEAD = "turn"
    FIRST_AID = "aid"
    OTHER = "other"
    WAIT = "wait"

    @property
    def label(self) -> str:
        if self == DeclaredAction.FLEE:
            return "All flee"
        return self.name.replace("_", " ").capitalize()

    @property
    def runs(self) -> bool:
        return self in (DeclaredAction.RETREAT, DeclaredAction.FLEE)

    @property
    def uses_a_weapon(self) -> bool:
        return self in (DeclaredAction.MELEE, DeclaredAction.SHOOT)

    @property
    def closes(self) -> bool:
        """It is done hand to hand."""
        wrestling = self in (DeclaredAction.GRAPPLE, DeclaredAction.CHOKE, DeclaredAction.MANOEUVRE)
        return wrestling or self == DeclaredAction.MELEE

    @property
    def needs_a_target(self) -> bool:
        is_aimed = self in (DeclaredAction.TURN_UNDEAD, DeclaredAction.SPECIAL)
        return self.uses_a_weapon or self.closes or is_aimed


@dataclass(frozen=True, slots=True)
class Intent:
    """A declaration. It stands from round to round until it is changed."""

    action: DeclaredAction = DeclaredAction.NONE
    weapon: str = ""
    targets: tuple[int, ...] = ()
    # How many of the group can reach. None leaves it to the rules (F4).
    reach: int | None = None
    moving: bool = False
    # The attack is made during a fighting withdrawal (F3).
    withdrawing: bool = False
    # It was made for someone in a rage, and ends with that (F5).
    raging: bool = False
    range: str = "medium"
    cover: int = 0
    concealment: int = 0
    behind: bool = False
    modifier: int = 0
    # Whether to take an attack per HD against weak foes.
    many: bool = True
    # Who is in the way of a shot. None leaves it to the rules, and 0 is nobody.
    friend: int | None = None
    # Of the damage, in percent, for a target that resists.
    harm: int = 100
    manoeuvre: str = ""
    # The name of a breath or a gaze (F1).
    special: str = ""
    note: str = ""

    @property
    def shoots(self) -> bool:
        return self.action == DeclaredAction.SHOOT

    @property
    def withdraws(self) -> bool:
        return self.withdrawing or self.action == DeclaredAction.WITHDRAW

    @property
    def moves(self) -> bool:
        backs_out = self.withdraws or self.action.runs
        return backs_out or self.action == DeclaredAction.MOVE or (self.shoots and self.moving)

    @property
    def bonus(self) -> int:
        """What the circumstances add to an attack roll."""
        bonus = attacks.obstruction(self.cover, self.concealment) + self.modifier
        if self.behind:
            bonus += attacks.FROM_BEHIND
        if self.shoots:
            bonus += attacks.RANGES[self.range]
        return bonus


@dataclass(frozen=True, slots=True)
class Squad:
    """Those of a group who share a declaration."""

    group: int
    members: tuple[int, ...]
    intent: Intent
    # If they declared apart from their group, the first of them. They go by that one.
    leader: int | None = None

    def declaring(self, intent: Intent) -> "Squad":
        return Squad(self.group, self.members, intent, self.leader)

    @property
    def key(self) -> str:
        """Names it in a form. It is only ever compared, and never stored."""
        return f"c{self.leader}" if self.leader else f"g{self.group}"
