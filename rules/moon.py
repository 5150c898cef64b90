"""The moon (T5). Times here are on the calendar: rounds since the first midnight."""

from dataclasses import dataclass

from rules.time import DAY, HOUR

CYCLE = 28
DUSK, DAWN = 20 * HOUR, 6 * HOUR


@dataclass(frozen=True)
class Moon:
    """Full on day `full_on` (counted from 0), and every `cycle` days before and after."""

    cycle: int = CYCLE
    full_on: int = CYCLE // 2

    def nights_to_full(self, time: int) -> int:
        return (self.full_on - night_of(time)) % self.cycle

    def is_full_night(self, time: int) -> bool:
        return self.nights_to_full(time) == 0 and not DAWN <= time % DAY < DUSK

    def next_full_dusk(self, time: int) -> int:
        dusk = (night_of(time) + self.nights_to_full(time)) * DAY + DUSK
        return dusk if dusk > time else dusk + self.cycle * DAY

    def phase(self, time: int) -> str:
        wait = self.nights_to_full(time)
        since, half = self.cycle - wait, self.cycle // 2
        if wait in (0, half):
            return "New moon" if wait else "Full moon"
        if wait < half:
            return ("Waxing gibbous", "First quarter", "Waxing crescent")[_third(wait, half)]
        return ("Waning gibbous", "Last quarter", "Waning crescent")[
            _third(since, self.cycle - half)
        ]


def night_of(time: int) -> int:
    """The small hours belong to the evening before."""
    return (time - DAWN) // DAY


def _third(days: int, span: int) -> int:
    if days == span // 2:
        return 1
    return 0 if days < span / 2 else 2
