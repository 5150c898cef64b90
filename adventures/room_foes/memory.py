"""Who is left in a room, read from its fights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from adventures.models import Room
from adventures.models.room_fight import RoomFight, RoomFoe
from adventures.room_foes.known_monsters import KnownMonsters
from adventures.room_foes.printed import Printed, printed_foes
from campaigns.models import Campaign, Member
from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks import Foes
from encounters.models import Fight
from encounters.state.fates import SLAIN
from encounters.state.foes import Foe, foes_of
from encounters.state.roster import Roster
from rules.conditions import gone
from sheets.models import Creature

# How alike two names must be for one to be a correction of the other.
ALIKE = 0.8


@dataclass(frozen=True)
class Met:
    """One of a room's creatures that has been in a fight."""

    row: RoomFoe
    creature: Creature
    fight: Fight
    # Empty while it is unbeaten.
    fate: str

    @property
    def is_fighting(self) -> bool:
        return is_unfinished(self.fight)

    @property
    def earned_its_xp(self) -> bool:
        """One that slipped away without ever showing itself wasn't routed."""
        return bool(self.fate) and not (self.creature.hidden and gone([self.fate]))


@dataclass
class FoeBand:
    """The foes of one stat line, as they are now. If the text has lost them, `printed` is None."""

    number: int
    printed: Printed | None
    met: list[Met] = field(default_factory=list)

    @property
    def unbeaten(self) -> list[Met]:
        return [each for each in self.met if not each.fate]

    @property
    def waiting(self) -> list[Met]:
        """The unbeaten, whose fight is over."""
        return [each for each in self.unbeaten if not each.is_fighting]

    @property
    def may_return(self) -> list[Met]:
        """Those who fled, gave up or were put out of action, and could fight another day."""
        beaten = (each for each in self.met if each.fate and not each.is_fighting)
        return [each for each in beaten if each.creature.health.standing]

    @property
    def unmet(self) -> int | None:
        """How many have never been in a fight, or None while that is still to be rolled."""
        if self.printed is None:
            return 0
        count = self.printed.foes.count
        if count.minimum == count.maximum:
            return max(0, count.minimum - len(self.met))
        return 0 if self.met else None

    @property
    def left(self) -> int | None:
        if self.printed is None:
            return 0
        return None if self.unmet is None else self.unmet + len(self.unbeaten)

    @property
    def wanders(self) -> bool:
        return self.printed is not None and self.printed.wanders

    @property
    def starts_hidden(self) -> bool:
        """Unless the GM says otherwise. Those who have shown themselves don't hide again."""
        if self.waiting:
            return any(each.creature.hidden for each in self.waiting)
        return self.printed is not None and self.printed.foes.hidden and not self.met

    @property
    def can_fight(self) -> bool:
        return self.printed is not None and (self.unmet != 0 or bool(self.waiting))


@dataclass(frozen=True)
class Memory:
    bands: list[FoeBand]
    room_fights: list[RoomFight]
    # The room's fight, if it is prepared, under way or left for later.
    fight: Fight | None

    @property
    def is_cleared(self) -> bool:
        has_fought = any(band.met for band in self.bands)
        return has_fought and all(band.left == 0 or band.wanders for band in self.bands)


def is_unfinished(fight: Fight) -> bool:
    return fight.state in Fight.UNFINISHED and not fight.archived


def tally(fates: Iterable[str]) -> str:
    """Such as "2 slain, 1 fled"."""
    counted = sorted(Counter(filter(None, fates)).items(), key=lambda each: each[0] != SLAIN)
    return ", ".join(f"{count} {fate}" for fate, count in counted)


def load(campaign: Campaign, rooms: Sequence[Room]) -> None:
    """Fetch at once what `remember` will ask the snapshot for, room by room."""
    snapshot = campaign.snapshot
    room_fights = snapshot.filter(RoomFight, room__in=[room.pk for room in rooms])
    snapshot.everything(Fight, pk__in=[each.fight_id for each in room_fights])
    rows = snapshot.filter(RoomFoe, room_fight__in=[each.pk for each in room_fights])
    snapshot.everything(Creature, pk__in=[row.creature_id for row in rows])


def remember(campaign: Campaign, room: Room, printed: Sequence[Printed]) -> Memory:
    """A fight that has been deleted still happened."""
    room_fights = campaign.snapshot.filter(RoomFight, room=room.pk)
    by_band: dict[int, list[Met]] = defaultdict(list)
    unfinished = None
    for room_fight in room_fights:
        (fight,) = campaign.snapshot.everything(Fight, pk=room_fight.fight_id)
        if is_unfinished(fight) and not (unfinished and unfinished.running):
            unfinished = fight
        for met in _met_in(campaign, room_fight, fight):
            by_band[met.row.band].append(met)
    return Memory(_matched(printed, by_band), room_fights, unfinished)


def memory_of(me: Member, room: Room) -> Memory:
    return remember(me.campaign, room, printed_foes(room, KnownMonsters(me, room.adventure_id)))


def strangers(campaign: Campaign, memory: Memory) -> list[Foe]:
    """Those beaten here who came from no room, such as any that the GM added on the tracker."""
    snapshot, found = campaign.snapshot, []
    for room_fight in memory.room_fights:
        sharing = snapshot.everything(RoomFight, fight=room_fight.fight_id)
        if next(each for each in sharing if not each.archived).pk == room_fight.pk:
            rows = snapshot.everything(RoomFoe, room_fight__in=[each.pk for each in sharing])
            from_rooms = {row.creature_id for row in rows}
            (fight,) = snapshot.everything(Fight, pk=room_fight.fight_id)
            foes = foes_of(Roster(fight, campaign))
            found += [foe for foe in foes if foe.fate and foe.who.creature.pk not in from_rooms]
    return found


def carried_from(roster: Roster) -> set[int]:
    """The ids of this fight's creatures whose place a copy has taken, in a later one."""
    room_fights = roster.snapshot.everything(RoomFight, fight=roster.fight.pk)
    rows = roster.snapshot.everything(RoomFoe, room_fight__in=[each.pk for each in room_fights])
    return {row.creature_id for row in rows if row.archived}


def _met_in(campaign: Campaign, room_fight: RoomFight, fight: Fight) -> list[Met]:
    rows = campaign.snapshot.filter(RoomFoe, room_fight=room_fight.pk)
    ids = [row.creature_id for row in rows]
    creatures = {each.pk: each for each in campaign.snapshot.everything(Creature, pk__in=ids)}
    fates = {pk: SLAIN for pk, creature in creatures.items() if creature.dead}
    if len(fates) < len(creatures):
        roster = Roster(fight, campaign)
        # One who now fights for the party is no longer the room's foe.
        friends = (unit for unit in roster.units.values() if unit.side.is_party)
        fates = {pk: "changed sides" for unit in friends for pk in unit.ids} | fates
        fates |= {foe.who.creature.pk: foe.fate for foe in foes_of(roster)}
    return [Met(r, creatures[r.creature_id], fight, fates.get(r.creature_id, "")) for r in rows]


def _matched(printed: Sequence[Printed], by_band: dict[int, list[Met]]) -> list[FoeBand]:
    """The text may have been edited, so each band goes to the stat line that is most like it."""
    # Bands are numbered in the order of the text, which tells twins apart.
    pairs = [
        (-likeness, abs(number - 1 - place), number, place)
        for number, met in by_band.items()
        for place, each in enumerate(printed)
        if not each.wanders and (likeness := _likeness(each.foes, met))
    ]
    numbers: dict[int, int] = {}
    for *_, number, place in sorted(pairs):
        if place not in numbers and number not in numbers.values():
            numbers[place] = number
    unused = max(by_band, default=0) + 1
    bands = [
        FoeBand(numbers[place], each, by_band[numbers[place]])
        if place in numbers
        else FoeBand(unused + place, each)
        for place, each in enumerate(printed)
    ]
    lost = (number for number in by_band if number not in numbers.values())
    return bands + [FoeBand(number, None, by_band[number]) for number in lost]


def _likeness(foes: Foes, met: Sequence[Met]) -> int:
    """0 if they can't be the same creatures."""
    name, earlier = foes.block.name.casefold(), met[-1].row.name.casefold()
    block, creature = foes.block, met[-1].creature
    same_figures = (creature.hit_dice, creature.ac) == (str(block.hit_dice), block.ac)
    same_count = foes.count.minimum <= len(met) <= (foes.count.maximum or len(met))
    if name == earlier:
        return 8 + 2 * same_figures + same_count
    if SequenceMatcher(None, name, earlier).ratio() >= ALIKE:
        return 4 + 2 * same_figures + same_count
    if same_figures and same_count:
        return int(creature.attacks == monster_rows.as_fields(block)["attacks"])
    return 0
