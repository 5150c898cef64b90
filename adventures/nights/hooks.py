"""What this subject adds to the lists that lower apps keep."""

from adventures.models.nights import Night
from adventures.nights.display import in_the_log
from campaigns import limits
from campaigns.log import nights


def register() -> None:
    nights.finders.append(in_the_log)
    limits.limits.append(limits.Limit(Night, 2000, "A campaign has {} game nights at most."))
