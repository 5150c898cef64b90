"""Where a fight was, and where its foes came from."""

from functools import cached_property

from adventures import access
from adventures.models import Adventure, Room, RoomFight
from adventures.models.exploring import Wanderer
from adventures.models.room_fight import RoomFoe
from adventures.reading import read_room
from adventures.reading.found import StatLine
from adventures.treasure.finding.carriers import carried_by
from adventures.treasure.finding.hoards import HoardLine, find_hoards
from encounters.state.foes import foes_of
from encounters.state.roster import Roster
from rules.conditions import gone
from sheets.models import Creature


class Battlefield:
    def __init__(self, roster: Roster) -> None:
        self.roster, self.snapshot = roster, roster.campaign.snapshot
        links = self.snapshot.filter(RoomFight, fight=roster.fight.pk)
        rooms = self.snapshot.filter(Room, pk__in=[link.room_id for link in links])
        by_id = {r.pk: r for r in rooms if self.snapshot.filter(Adventure, pk=r.adventure_id)}
        by_link = {link.pk: by_id[link.room_id] for link in links if link.room_id in by_id}
        # In the order in which their foes came.
        self.rooms = list(by_link.values())
        rows = self.snapshot.everything(RoomFoe, room_fight__in=list(by_link))
        self._homes = {row.creature_id: (by_link[row.room_fight_id], row.name) for row in rows}
        self.foes = foes_of(roster)

    @cached_property
    def party_at(self) -> Room | None:
        adventure = access.in_play(self.roster.campaign)
        if adventure is None or adventure.party_at_id is None:
            return None
        return next(iter(self.snapshot.filter(Room, pk=adventure.party_at_id)), None)

    @cached_property
    def room(self) -> Room | None:
        """Where it was fought, if any room's foes took part. The party may since have moved on."""
        if not self.rooms:
            return None
        began_with_strangers = self.foes and self.foes[0].who.creature.pk not in self._homes
        if self.party_at and (self.party_at in self.rooms or began_with_strangers):
            return self.party_at
        return next((r for r in self.rooms if str(r) == self.roster.fight.name), self.rooms[0])

    def is_in_a_lair_to_roll(self, creature: Creature) -> bool:
        """A room that gives its own treasure has been stocked already."""
        if self.room and find_hoards(self.room.text):
            return False
        if creature.pk in self._homes:
            return self._homes[creature.pk][0] == self.room
        return not self.snapshot.everything(Wanderer, fight=self.roster.fight.pk)

    def has_its_purse_in_the_text(self, creature: Creature) -> bool:
        return self._homes.get(creature.pk) in self._with_purses

    @cached_property
    def _with_purses(self) -> set[tuple[Room, str]]:
        return {
            (room, name)
            for room in self.rooms
            for hoard in find_hoards(room.text)
            for line in hoard.lines
            for name in self._carriers(room, line)
        }

    def is_on_the_fallen(self, room: Room, line: HoardLine) -> bool:
        fallen = (foe.who.creature.pk for foe in self.foes if foe.fate and not gone([foe.fate]))
        homes = {self._homes.get(pk) for pk in fallen}
        return any((room, name) in homes for name in self._carriers(room, line))

    def _carriers(self, room: Room, line: HoardLine) -> set[str]:
        if not line.carrier:
            return set()
        came = {name for home, name in self._homes.values() if home == room}
        lines = (block for block in read_room(room.text) if isinstance(block, StatLine))
        return carried_by(line.carrier, came | {e.foes.block.name for e in lines if e.foes})
