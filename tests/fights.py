"""Running a fight over HTTP, as the GM."""

from campaigns.models import Campaign
from encounters.models import Fight
from encounters.now_list import listing
from encounters.now_list.handlers import handler_for
from encounters.state.roster import Roster


def _named(roster, name):
    return next(who.creature for who in roster.everyone.values() if str(who.creature) == name)


def _ids(roster, names):
    return [_named(roster, name).pk for name in names]


class Tracker:
    """Each reading of `roster` loads the whole fight."""

    def __init__(self, gm, *foes):
        self.gm = gm
        gm.tap("new-fight")
        self.pk = gm.last.added(Fight)
        gm.page = gm.url("tracker", self.pk)
        for text in foes:
            self.add(text)

    @classmethod
    def resumed(cls, gm, fight):
        """For a fight that is there already."""
        tracker = cls.__new__(cls)
        tracker.gm, tracker.pk = gm, fight.pk
        return tracker

    @property
    def roster(self):
        campaign = Campaign.objects.get(pk=self.gm.campaign.pk)
        return Roster(Fight.everything.get(pk=self.pk), campaign)

    @property
    def at(self):
        roster = self.roster
        return roster.fight.round, roster.phase.name

    @property
    def lines(self):
        return listing.pending(self.roster)

    @property
    def order(self):
        """Whose lines are waiting on the "Now" list."""
        roster = self.roster
        return [handler_for(line).title(roster, line) for line in listing.pending(roster)]

    @property
    def hints(self):
        roster = self.roster
        return [handler_for(line).describe(roster, line) for line in listing.pending(roster)]

    @property
    def acting(self):
        roster = self.roster
        if not roster.sequence.takes_turns:
            return next(iter(self.order), None)
        return roster.whose_turn(roster.acting[0].id) if roster.acting else None

    @property
    def names(self):
        return [str(who.creature) for who in self.roster.everyone.values()]

    def creature(self, name):
        return _named(self.roster, name)

    def group(self, name):
        return next(unit.group for unit in self.roster.units.values() if unit.name == name)

    def side(self, name):
        return next(side for side in self.roster.sides if side.name == name)

    def ids(self, *names):
        return _ids(self.roster, names)

    def add(self, text, **data):
        return self.gm.tap("add-foes", self.pk, text=text, **data)

    def start(self, *faces):
        self.gm.roll(faces, "start-fight", self.pk) if faces else self.gm.tap(
            "start-fight", self.pk
        )
        return self

    def next(self, times=1):
        for _ in range(times):
            self.gm.tap("next", self.pk, seen=self.roster.token)

    def go_to(self, phase):
        roster = self.roster
        for _ in range(20):
            self.gm.tap("next", self.pk, seen=roster.token)
            roster = self.roster
            if roster.phase.name.startswith(phase):
                return
        raise AssertionError(f"No phase starts with {phase}.")

    def done(self):
        self.gm.tap("skip", self.pk, line=self.lines[0].key)

    def declare(self, who, action, *targets, seat=None, **choices):
        roster = self.roster
        unit = next((u for u in roster.units.values() if u.name == who), None)
        actors = unit.ids if unit else _ids(roster, who.split(", "))
        data = {"actors": actors, "action": action, "targets": _ids(roster, targets)} | choices
        return (seat or self.gm).tap("declare", self.pk, **data)

    def do(self, *faces, seat=None):
        """Roll the first line of the list with these dice."""
        (seat or self.gm).roll(faces, "do", self.pk, line=self.lines[0].key)

    def resolve(self, *faces):
        self.gm.roll(faces, "resolve", self.pk, seen=self.roster.token)

    def hp(self, *names):
        roster = self.roster
        return [_named(roster, name).hp for name in names]

    def conditions(self, name):
        roster = self.roster
        return roster.everyone[_named(roster, name).pk].conditions

    def remove(self, *names):
        self.gm.tap("remove-picked", self.pk, who=self.ids(*names))

    def hurt(self, name, amount):
        self.gm.tap("hit-points", who=self.ids(name), amount=amount)
