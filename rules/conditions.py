"""How conditions stack and how long they last (T2), and what those with well-known names do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.abilities import modifier
from rules.time import TURN, Moment, Step

UNCONSCIOUS, HELD, PRONE, DISARMED = "Unconscious", "Held", "Prone", "Disarmed"
PETRIFIED = "Petrified"
FLED, RETREATED, SURRENDERED, TURNED = "Fled", "Retreated", "Surrendered", "Turned"
FEEBLEMIND, NO_SPELLS, RISING = "Feeblemind", "No spellcasting", "Rising"
# Plain "Charmed" and "Blinded" do nothing by themselves.
CHARMED, BLINDED = "Charmed by magic", "Blinded by magic"

# These take a creature out of action, for its own go and for its side's morale.
_OUT = {"asleep", "sleeping", "paralysed", "paralyzed", "petrified", "webbed"} | {
    name.casefold() for name in (UNCONSCIOUS, HELD, CHARMED, FLED, RETREATED, SURRENDERED, TURNED)
}
# These cost it its go, but it still counts as fighting.
_DELAYED = {"stunned", RISING.casefold(), BLINDED.casefold()}
_GONE = {name.casefold() for name in (FLED, RETREATED, SURRENDERED, TURNED)}
_MUTE = {"silenced", FEEBLEMIND.casefold(), NO_SPELLS.casefold()}

Condition = TypeVar("Condition")


@dataclass(frozen=True)
class Timer:
    """`ends_at` is a reading of the clock, or None for one that lasts until it is removed."""

    ends_at: int | None
    ends_step: Step
    # It isn't a whole number of turns, so the clock mustn't be rounded up past it (T5).
    counts_rounds: bool


def timer(now: Moment, rounds: int | None, *, top_of_round: bool = False) -> Timer:
    """It ends at the point in the round where it began, unless `top_of_round`."""
    step = () if top_of_round else now.step or ()
    if not rounds:
        return Timer(None, step, counts_rounds=False)
    return Timer(now.clock + rounds, step, counts_rounds=rounds % TURN > 0)


def renewed_by(name: str, held: Mapping[str, Condition]) -> Condition | None:
    """Conditions of one name don't stack: the one already held begins afresh."""
    return held.get(name)


def stacked(changes: Iterable[int | None]) -> int:
    """Conditions of different names do: their changes to one figure add up."""
    return sum(change or 0 for change in changes)


def raised(ac: int, floors: Iterable[int | None]) -> int:
    """An AC that conditions make so much at least (M3)."""
    return max([ac, *filter(None, floors)])


def changed_morale(morale: int, change: int) -> int:
    """Nothing moves those who never fight, or those who never break (X7)."""
    return morale if morale in (2, 12) else max(2, min(morale + change, 12))


def soak(damage: int, extra_hp: int) -> tuple[int, int]:
    """Extra HP are lost first (M3). Returns the damage that gets through, and the extra HP left."""
    return max(0, damage - extra_hp), max(0, extra_hp - damage)


def changed_score(score: int, changes: Iterable[int | None]) -> int:
    return max(1, score + stacked(changes))


def sapped(earlier: int | None, by: int) -> int:
    """Doses add up, unlike other conditions of one name (F1). It is a change, so below 0."""
    return max(min(earlier or 0, 0) - by, -20)


def survives_sapping(strength: int, change: int) -> bool:
    """Losing the last point of STR is death (F1)."""
    return strength + change > 0


def changed_modifier(usual: int, score: int, score_now: int) -> int:
    """A condition moves even a typed modifier, by as much as it moves the score's."""
    return usual + modifier(score_now) - modifier(score)


def on_changing_sides(name: str) -> str:
    """One who was charmed out of the fight takes it up again for their new friends."""
    return "Charmed" if name == CHARMED else name


def _first(names: Iterable[str], kinds: set[str]) -> str | None:
    return next((name for name in names if name.casefold() in kinds), None)


def out(names: Iterable[str]) -> str | None:
    return _first(names, _OUT)


def unconscious(names: Iterable[str]) -> bool:
    return _first(names, {UNCONSCIOUS.casefold()}) is not None


def cannot_cast(names: Iterable[str]) -> str | None:
    return _first(names, _OUT | _DELAYED | _MUTE)


def can_struggle(names: Iterable[str]) -> bool:
    """Against a hold. One who is also out cold doesn't."""
    return out(name for name in names if name != HELD) is None


def delayed(names: Iterable[str]) -> bool:
    return _first(names, _DELAYED) is not None


def gone(names: Iterable[str]) -> bool:
    """No longer anyone's target."""
    return _first(names, _GONE) is not None
