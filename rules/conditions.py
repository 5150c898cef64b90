"""What the conditions with well-known names do."""

from collections.abc import Iterable

UNCONSCIOUS, HELD, PRONE = "Unconscious", "Held", "Prone"
FLED, SURRENDERED, TURNED = "Fled", "Surrendered", "Turned"
FEEBLEMIND, NO_SPELLS, RISING = "Feeblemind", "No spellcasting", "Rising"

# These take a creature out of action, for its own go and for its side's morale.
_OUT = {"asleep", "sleeping", "paralysed", "paralyzed", "petrified", "webbed"} | {
    name.casefold() for name in (UNCONSCIOUS, HELD, FLED, SURRENDERED, TURNED)
}
# These cost it its go, but it still counts as fighting.
_DELAYED = {"stunned", RISING.casefold()}
_GONE = {name.casefold() for name in (FLED, SURRENDERED, TURNED)}
_MUTE = {"silenced", FEEBLEMIND.casefold(), NO_SPELLS.casefold()}


def _first(names: Iterable[str], kinds: set[str]) -> str | None:
    return next((name for name in names if name.casefold() in kinds), None)


def out(names: Iterable[str]) -> str | None:
    return _first(names, _OUT)


def unconscious(names: Iterable[str]) -> bool:
    return _first(names, {UNCONSCIOUS.casefold()}) is not None


def cannot_cast(names: Iterable[str]) -> str | None:
    return _first(names, _OUT | _DELAYED | _MUTE)


def delayed(names: Iterable[str]) -> bool:
    return _first(names, _DELAYED) is not None


def gone(names: Iterable[str]) -> bool:
    """No longer anyone's target."""
    return _first(names, _GONE) is not None
