"""Whom a hazard befalls. What it does comes from the text, and can be corrected."""

from django.http import QueryDict

from campaigns.act import Stale
from campaigns.forms.fields import Ids
from campaigns.models import Member
from encounters.state.roster import Roster
from rules.effects import Effects
from rules.effects.vocabulary import PARTS
from sheets import access, stats
from sheets.display.target_list import Section, sections
from sheets.forms.effects import EffectsForm
from sheets.stats import Stats
from sheets.targets import Candidates


class HazardForm(EffectsForm):
    targets = Ids(required=False)

    def __init__(self, data: QueryDict | None, me: Member, as_written: Effects) -> None:
        super().__init__(data)
        self.start_from(as_written)
        self.as_written = as_written
        party = [each for each in access.friends(me.campaign) if not each.away]
        self.everyone = {who.creature.pk: who for who in stats.load(party, me.campaign)}
        self.groups = [Candidates("The party", party, friendly=True)]
        roster = Roster.running(me.campaign)
        for unit in roster.units.values() if roster else ():
            monsters = [who for who in unit.members if who.creature.is_monster]
            self.everyone |= {who.creature.pk: who for who in monsters}
            creatures = [who.creature for who in monsters]
            self.groups.append(Candidates(unit.name, creatures, friendly=False))

    @property
    def victims(self) -> list[Stats]:
        picked = self.cleaned_data["targets"]
        if not all(pk in self.everyone for pk in picked):
            raise Stale("Someone whom you picked isn't here any more.")
        return [self.everyone[pk] for pk in picked]

    def sides(self) -> list[Section]:
        """The party first, and open."""
        ticked = self["targets"].value() or []
        party, foes = (
            sections(groups, self.everyone, self.as_written, ticked, cover=0)
            for groups in (self.groups[:1], self.groups[1:])
        )
        return [
            *(Section(each.name, True, each.targets) for each in party),
            *(Section(each.name, each.open and bool(ticked), each.targets) for each in foes),
        ]

    def has_a_wrong_figure(self) -> bool:
        return any(name in PARTS for name in self.errors)
