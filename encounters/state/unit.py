"""A group as it stands in a fight, with its side and its members."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.log.lines import Span
from encounters.models import Group, Side
from encounters.state.public_names import PublicNames
from rules import conditions
from sheets.stats import Stats


@dataclass
class Unit:
    """A group that has someone in it."""

    group: Group
    side: Side
    members: list[Stats]
    public_names: PublicNames

    @property
    def id(self) -> int:
        return self.group.pk

    @property
    def name(self) -> str:
        return self.group.name if len(self.members) > 1 else str(self.members[0].creature)

    @cached_property
    def ids(self) -> list[int]:
        return [who.creature.pk for who in self.members]

    @cached_property
    def able(self) -> list[Stats]:
        """On their feet and still in the fight, though they may be asleep or held."""
        here = (who for who in self.members if not who.creature.away)
        return [w for w in here if w.creature.health.standing and not conditions.gone(w.conditions)]

    @property
    def typical(self) -> Stats:
        """One whose figures most of the group share."""
        alike = defaultdict(list)
        for who in self.able or self.members:
            alike[who.creature.ac, who.creature.attacks, bool(who.effects)].append(who)
        return max(alike.values(), key=lambda these: (len(these), not these[0].effects))[0]

    @cached_property
    def visible(self) -> list[Stats]:
        return [member for member in self.members if not member.creature.secret]

    @property
    def public_name(self) -> str:
        return self.public_names.text(self.name, [who.creature for who in self.members])

    @property
    def named(self) -> Span:
        """Players know a group by those of it that they can see."""
        if len(self.visible) == 1 or len(self.members) == 1:
            return (self.visible or self.members)[0].creature.named
        return self.public_names.for_the_log(self.name, [who.creature for who in self.members])
