from django.db import models

from rules.exploring import PLACES, SLEEPING_TURNS, Watch
from rules.moon import CYCLE, Moon
from rules.time import FIRST_MORNING, Moment, time_of_day


class Timekeeping(models.Model):
    """A campaign's clock, calendar and moon."""

    clock = models.PositiveBigIntegerField(default=FIRST_MORNING, help_text="In rounds.")
    # Setting the date moves the calendar and not the clock, so no timer is disturbed.
    calendar_shift = models.BigIntegerField(default=0, editable=False)

    # Where the running fight has put the clock's hands. All empty outside a fight.
    step = models.JSONField(null=True, editable=False)
    round = models.PositiveIntegerField(null=True, editable=False)
    phase = models.CharField(max_length=40, blank=True, editable=False)
    # A fight has ended, and the clock has yet to round up to the turn.
    after_fight = models.BooleanField(default=False, editable=False)
    # What was left of a stretch of time that was interrupted: its rounds, and its kind of rest.
    unfinished = models.JSONField(null=True, editable=False)

    moon_cycle = models.PositiveSmallIntegerField(default=CYCLE, editable=False)
    moon_full_on = models.BigIntegerField(default=CYCLE // 2, editable=False)
    # The night whose full moon the GM has dealt with.
    moon_answered = models.BigIntegerField(null=True, editable=False)

    place = models.CharField(
        max_length=12,
        choices={name: name.title() for name in PLACES},
        default="safe",
        editable=False,
    )
    # The GM's own interval and chance, by place.
    watches = models.JSONField(default=dict, editable=False)
    last_check = models.PositiveBigIntegerField(default=FIRST_MORNING, editable=False)
    sleeping_turns = models.PositiveSmallIntegerField(default=SLEEPING_TURNS, editable=False)
    # A check has hit, and the GM has yet to deal with what came.
    wanderer = models.BooleanField(default=False, editable=False)
    # The keys of the shipped tables that wanderers come from, where no adventure has its own.
    dungeon_table = models.CharField(max_length=20, default="level-1", editable=False)
    outdoor_table = models.CharField(max_length=20, default="open-country", editable=False)
    last_rest = models.PositiveBigIntegerField(default=FIRST_MORNING, editable=False)

    class Meta:
        abstract = True

    @property
    def now(self) -> Moment:
        return Moment(self.clock, None if self.step is None else tuple(self.step))

    @property
    def calendar(self) -> int:
        return self.clock + self.calendar_shift

    @property
    def time(self) -> str:
        return time_of_day(self.calendar)

    @property
    def moon(self) -> Moon:
        return Moon(self.moon_cycle, self.moon_full_on)

    def watch(self, place: str = "") -> Watch:
        place = place or self.place
        return Watch(*self.watches[place]) if place in self.watches else PLACES[place]

    @property
    def sleeping_watch(self) -> Watch:
        return Watch(max(1, self.sleeping_turns), self.watch("dungeon").chance)
