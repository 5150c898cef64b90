"""The clock, which counts rounds (T1), and when effects end (T2)."""

from dataclasses import dataclass

MINUTE = 6
TURN = 10 * MINUTE
HOUR = 6 * TURN
DAY = 24 * HOUR
UNITS = {"round": 1, "turn": TURN, "hour": HOUR, "day": DAY}
FIRST_MORNING = 8 * HOUR

# A place within a round. Later places compare greater; () is the top of the round.
Step = tuple[int, ...]


@dataclass(frozen=True)
class Moment:
    """`step` is None outside a fight, where a round has no inside."""

    clock: int
    step: Step | None = None

    def after(self, rounds: int) -> "Moment":
        return Moment(self.clock + rounds, self.step or ())

    def reached(self, end: "Moment") -> bool:
        if self.step is None:
            return self.clock >= end.clock
        return (self.clock, self.step) >= (end.clock, end.step or ())


def time_of_day(clock: int) -> str:
    day, rest = divmod(clock, DAY)
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR // 6:02}"


def duration(rounds: int, largest: str = "day") -> str:
    """As people say it: rounds up to a turn, turns up to an hour, and then hours and days.

    Past a turn it is to the nearest turn, and past a day to the nearest hour.
    """
    if rounds <= 0:
        return "this round"
    if rounds < TURN:
        return count(rounds, "round")
    turns = (rounds + TURN // 2) // TURN
    if turns * TURN < HOUR or largest == "turn":
        return count(turns, "turn")
    if turns * TURN < DAY or largest == "hour":
        hours, rest = divmod(turns * TURN, HOUR)
        return f"{hours} h {rest // MINUTE} min" if rest else count(hours, "hour")
    days, rest = divmod((rounds + HOUR // 2) // HOUR * HOUR, DAY)
    return f"{count(days, 'day')} {rest // HOUR} h" if rest else count(days, "day")


def count(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"
