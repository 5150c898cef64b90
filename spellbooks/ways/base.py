"""What every way of casting can say: what is known and ready, its cost, and what rest restores."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import QueryDict

from campaigns.act import Act
from rules.effects import Effects, Power
from rules.memorising import Memorised
from rules.refusal import Refusal
from rules.spells import Use
from spellbooks.casters import Caster
from spellbooks.models import Casting, Spell, Spellbook


@dataclass(frozen=True)
class Choice:
    """A row of radio buttons in the dialog that aims a spell. Its answer goes to `Way.plan`."""

    name: str
    label: str
    # Each value, and its label.
    options: Sequence[tuple[str, str]]
    chosen: str


@dataclass(frozen=True, kw_only=True)
class SpellPlan:
    """A spell that has been chosen but not yet declared. It becomes a `Casting`."""

    way: str
    name: str
    # As `Casting` has them.
    spell: str = ""
    effects: Effects | None = None
    offered: bool = False
    level: int | None = None
    steady: bool = False
    slow: bool = False
    # The fields of `Casting` from which this way reads its cost.
    cost: Mapping[str, Any] = field(default_factory=dict)
    choices: Sequence[Choice] = ()
    # For the dialog that aims it.
    note: str = ""

    @property
    def fields(self) -> dict[str, Any]:
        """Those of its `Casting`."""
        names = ("way", "spell", "offered", "level", "steady", "slow")
        effects = None if self.effects is None else self.effects.written
        shared = {name: getattr(self, name) for name in names}
        return {**shared, "name": self.name[:100], "effects": effects, **self.cost}


@dataclass(frozen=True, kw_only=True)
class ReadySpell:
    """A spell that could be cast now, as a forecast needs to know it."""

    name: str
    # None if only the GM could say.
    effects: Effects | None
    power: Power
    castings: int
    # What it draws on. Casting it takes a casting from every spell that draws on any of the same.
    draws_on: frozenset[str]
    slow: bool = False
    # If `power` has no sum it is cast with magic dice, and a double brings one of these.
    mishaps: tuple[Effects, ...] = ()


class Way(ABC):
    """One caster's way of casting."""

    # Its name in the database and in exports, of up to 12 letters.
    key: ClassVar[str]
    # It has the partials "notice", "cast", "book" and "paper". Each is given `panel()` as `book`.
    template: ClassVar[str] = ""

    def __init__(self, caster: Caster) -> None:
        self.caster = caster

    @property
    @abstractmethod
    def is_theirs(self) -> bool:
        """Whether this caster casts so."""

    @property
    @abstractmethod
    def known(self) -> Sequence[str]:
        """The names of all that they could make ready."""

    def ready(self) -> list[ReadySpell]:
        """One for each use of each spell that they could cast now."""
        return []

    def panel(self) -> dict[str, Any]:
        """Plain values for casting, on any page. It is worked out for each tap on a sheet."""
        return {}

    def study(self) -> dict[str, Any]:
        """Those further values that only the Magic tab needs."""
        return {}

    @staticmethod
    def after_a_rest(book: Spellbook) -> dict[str, Any]:
        """The fields of a book that a night's rest changes, whichever way it is used just now."""
        return {}

    def start_by_chance(self, act: Act) -> None:  # noqa: B027
        """Give a character who is made by the dice something to cast."""

    def replace_spell(self, act: Act, row: Spell, now: Memorised | None) -> None:  # noqa: B027
        """What is ready of this row's spell is dropped, or else becomes the spell it is `now`."""

    @property
    def can_counter(self) -> bool:
        """It takes a book (D1)."""
        return True

    @abstractmethod
    def plan(self, data: QueryDict) -> SpellPlan:
        """The spell that a page asks for. It is refused only if there is no such spell."""

    @abstractmethod
    def check(self, plan: SpellPlan) -> None:
        """Refuse one that isn't ready. The GM can set this aside."""

    def check_is_theirs(self) -> None:
        """What they had ready is kept when they take up another way, but can't be cast."""
        if not self.is_theirs:
            raise Refusal(f"{self.caster.who.creature} doesn't cast in that way.")

    def check_is_complete(self, plan: SpellPlan) -> None:  # noqa: B027
        """Refuse one that couldn't be paid for at all, whatever the GM says."""

    @abstractmethod
    def pay(self, act: Act, casting: Casting) -> None:
        """As it is begun, since a spell that is lost costs the same."""

    def power(self, casting: Casting) -> Power:
        """What its formulas are worked out from, as far as that is known yet."""
        return Power(casting.level or self.caster.level)

    def roll(self, act: Act, casting: Casting) -> None:  # noqa: B027 (most ways have no dice)
        """Once the log has said that it goes off or is lost, and before its effects."""

    def afterwards(self, act: Act, casting: Casting) -> None:  # noqa: B027
        """After its effects, or after it is lost."""

    def cost_in_words(self, casting: Casting) -> str:
        """What the log adds after its name."""
        return ""


def choose_a_use(uses: Sequence[Use], data: QueryDict) -> tuple[Use, list[Choice]]:
    """The use that a page asks for, or else the first; and the choice to show, if there is one."""
    use = next((each for each in uses if each.name == data.get("use")), uses[0])
    choice = Choice("use", "Cast as", [(each.name, each.name) for each in uses], use.name)
    return use, [choice] if len(uses) > 1 else []
