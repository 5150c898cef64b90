"""A whole fight, loaded once, in the shape that the rules take."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.log.lines import Part, Span, gm_only, name
from campaigns.models import Campaign, Tracked
from campaigns.snapshot.memo import memo
from encounters.models import Combatant, Deed, Duel, DueSave, Fight, Group, Side
from encounters.state.battle import (
    as_deed,
    as_fighter,
    as_removed_fighter,
    as_save,
    as_spell,
    as_squads,
)
from encounters.state.fates import Removed
from encounters.state.public_names import PublicNames
from encounters.state.unit import Unit
from rules.combat import battle, duels, rage, retreats, turns
from rules.combat.battle import Battle, DuelState, Fighter, Save
from rules.combat.declarations import Squad
from rules.combat.turns import Actor, Position, Turn
from rules.initiative import Rank
from rules.morale import MoraleRecord
from rules.sequences import SEQUENCES
from rules.sequences.base import Phase
from sheets import stats
from sheets.actions import rolls
from sheets.display import cards
from sheets.models import Creature, Wound
from sheets.stats import Stats
from spellbooks.casters import Caster
from spellbooks.models import Casting, Spellbook
from spellbooks.ways import can_counter

# How many rounds apart two fighters must be before they close afresh (P10).
REMEMBERED = 5


class Roster:
    def __init__(self, fight: Fight, campaign: Campaign) -> None:
        self.fight, self.campaign = fight, campaign
        self.house, self.clock = campaign.house, campaign.clock
        self.odds_are_open = campaign.open_odds
        self.sequence = SEQUENCES[fight.sequence or self.house.sequence]
        self.snapshot = campaign.snapshot
        self._load()

    def _load(self) -> None:
        sides = {side.pk: side for side in self.snapshot.everything(Side, fight=self.fight.pk)}
        groups = {group.pk: group for group in self.snapshot.everything(Group, side__in=sides)}
        # Of one who stepped out and came back, the place that still stands.
        ever = self.snapshot.everything(Combatant, group__in=groups)
        ever.sort(key=lambda place: not place.archived)
        places = {place.creature_id: place for place in ever}
        creatures = self.snapshot.everything(Creature, pk__in=places)
        self.public_names = PublicNames(creatures)
        self.sides = [side for side in sides.values() if not side.archived]
        self.everyone: dict[int, Stats] = {}
        self.removed: dict[int, Removed] = {}
        members = defaultdict(list)
        for who in stats.load(creatures, self.campaign):
            place = places[who.creature.pk]
            group = groups[place.group_id]
            side = sides[group.side_id]
            if who.creature.archived or place.archived or group.archived or side.archived:
                self.removed[who.creature.pk] = Removed(who, place, group, side)
            else:
                self.everyone[who.creature.pk] = who
                members[group.pk].append(who)
        self.places = {pk: places[pk] for pk in self.everyone}
        self.units = {
            pk: Unit(group, sides[group.side_id], members[pk], self.public_names)
            for pk, group in groups.items()
            if members[pk]
        }

    @classmethod
    def running(cls, campaign: Campaign) -> "Roster | None":
        fights = campaign.snapshot.filter(Fight, state=Fight.State.RUNNING)
        return cls(fights[0], campaign) if fights else None

    def again(self) -> "Roster":
        """As it stands after what this action has done so far."""
        return Roster(self.fight, self.campaign)

    def after_writing(self, rows: list[Tracked]) -> "Roster":
        """As `again`, but quicker for Roll all, whose lines mostly leave just wounds and a deed."""
        deeds = [row for row in rows if isinstance(row, Deed)]
        wounds = [row for row in rows if isinstance(row, Wound)]
        hit = {wound.creature_id for wound in wounds}
        wounded = [self.everyone[pk] for pk in hit if pk in self.battle.fighters]
        expected = [*deeds, *wounds, *(who.creature for who in wounded)]
        if any(row.archived or row not in expected for row in rows):
            return self.again()
        after, fighters = copy(self), dict(self.battle.fighters)
        after.units = dict(self.units)
        for who in wounded:
            place = self.places[who.creature.pk]
            unit = after.units[place.group_id] = replace(self.units[place.group_id])
            fighters[who.creature.pk] = as_fighter(who, place, unit.group)
        after.deeds = [*self.deeds, *deeds]
        after.battle = replace(
            self.battle,
            fighters=fighters,
            deeds=[*self.battle.deeds, *map(as_deed, deeds)],
            saves=after._due_saves(),
            hurt=self._hurt_casters(),
        )
        after.battle.fighters = retreats.with_retreats(after.battle)
        return after

    def card(self, who: Stats) -> cards.Card:
        return cards.card(who, self.clock)

    def public_card(self, who: Stats) -> cards.PublicCard:
        return cards.public_card(who, self.clock)

    def _line_up(self) -> tuple[dict[int, Fighter], list[Squad]]:
        """Until an action has changed something, it can copy what pages have worked out."""
        on_pages = None if self.campaign.times_changed else self.campaign.on_pages
        if on_pages and self.fight.running:
            theirs = shared_roster(on_pages)
            if theirs and theirs.fight == self.fight:
                copies = {pk: copy(each) for pk, each in theirs.battle.fighters.items()}
                return copies, list(theirs.battle.squads)
        fighters: dict[int, Fighter] = {}
        squads: list[Squad] = []
        for unit in self.units.values():
            here = []
            for pk, who in zip(unit.ids, unit.members, strict=True):
                if not who.creature.away:
                    here.append(self.places[pk])
                    fighters[pk] = as_fighter(who, self.places[pk], unit.group)
            squads += as_squads(unit.group, here)
        return fighters, [rage.once_calm(squad, fighters) for squad in squads]

    @cached_property
    def battle(self) -> Battle:
        """The fight as the rules read it. Those who are away tonight aren't in it."""
        fighters, squads = self._line_up()
        built = Battle(
            self.house,
            self.sequence.options,
            fighters,
            squads,
            position=self.position,
            initiative=self.initiative,
            clock=self.clock,
            deeds=[as_deed(deed) for deed in self.deeds],
            spells=[
                as_spell(casting, self.campaign)
                for casting in self.castings.values()
                if casting.due_at <= self.clock and not casting.creature.away
            ],
            duels=[
                battle.Duel(
                    duel.pk,
                    duel.casting_id,
                    duel.counter_id,
                    DuelState(duel.state),
                    rolled_this_round=duel.rolled_in == self.fight.round,
                    blast=duel.blast_id,
                )
                for duel in self.duels.values()
            ],
            saves=self._due_saves(),
            hurt=self._hurt_casters(),
            morale={
                unit.id: MoraleRecord(unit.group.morale_tested, unit.group.morale_passes)
                for unit in self.units.values()
            },
            surprised=frozenset(side.pk for side in self.sides if side.surprised),
            removed={pk: as_removed_fighter(each) for pk, each in self.removed.items()},
        )
        built.fighters = retreats.with_retreats(built)
        return built

    def _due_saves(self) -> list[Save]:
        """Next rolls any that are left, so none outlasts its round."""
        ever_here = [*self.everyone.values(), *(each.who for each in self.removed.values())]
        if not any(who.creature.special_attacks for who in ever_here):
            return []
        rows = self.snapshot.filter(DueSave, fight=self.fight.pk, round=self.fight.round)
        done = {deed.about.get("save") for deed in self.deeds} if rows else set()
        return [
            as_save(row, self.everyone.get(row.source_id)) for row in rows if row.pk not in done
        ]

    def _hurt_casters(self) -> frozenset[int]:
        steps = [[phase] for phase in self.sequence.options.save_if_hurt_in]
        casters = [casting.creature_id for casting in self.castings.values()] if steps else []
        wounds = self.snapshot.filter(Wound, creature__in=casters, clock=self.clock)
        return frozenset(each.creature_id for each in wounds if each.amount and each.step in steps)

    @cached_property
    def squads(self) -> dict[int, list[Squad]]:
        """By group."""
        found = defaultdict(list)
        for squad in self.battle.squads:
            found[squad.group].append(squad)
        return found

    @cached_property
    def deeds(self) -> list[Deed]:
        rounds = range(self.fight.round - REMEMBERED, self.fight.round + 1)
        recent = self.snapshot.filter(Deed, fight=self.fight.pk, round__in=rounds)
        # Release 0.1.0's admin could add one that was of no kind.
        return [deed for deed in recent if deed.kind]

    @cached_property
    def castings(self) -> dict[int, Casting]:
        """Spells declared or under way."""
        found = self.snapshot.filter(
            Casting, creature__in=self.everyone, state__in=Casting.UNDER_WAY
        )
        return {casting.pk: casting for casting in self.snapshot.with_related(found, "creature")}

    @cached_property
    def duels(self) -> dict[int, Duel]:
        now = self.fight.round
        return {
            duel.pk: duel
            for duel in self.snapshot.filter(Duel, fight=self.fight.pk)
            if duel.casting_id in self.castings or duel.blast_id or duel.rolled_in == now
        }

    @cached_property
    def books(self) -> dict[int, Spellbook]:
        books = self.snapshot.filter(Spellbook, creature__in=self.everyone)
        return {book.creature_id: book for book in books}

    def caster(self, pk: int) -> Caster:
        return Caster(self.everyone[pk], self.books.get(pk) or Spellbook(), self.campaign)

    def why_not_counter(self, pk: int) -> str:
        if not can_counter(self.caster(pk)):
            return "Only someone with a spellbook can counter."
        return duels.why_not_counter(self.battle, pk)

    def named(self, ids: Iterable[int]) -> Span:
        """These creatures, for the log. Players read only of those that they can see."""
        everyone = [self.everyone[pk] for pk in ids]
        visible = [who for who in everyone if not who.creature.secret]
        first = (visible or everyone)[0].creature
        if len(visible or everyone) == 1:
            return first.named
        groups = {self.places[who.creature.pk].group_id for who in visible or everyone}
        if len(groups) > 1:
            return name(f"{first} and others", first.ref, hidden=first.secret)
        creatures = [who.creature for who in everyone]
        return self.public_names.for_the_log(self.units[groups.pop()].name, creatures)

    def public_name(self, side: Side) -> str:
        """What players know the side as."""
        members = [who.creature for who in self.members_of(side)]
        return side.name if side.is_party else self.public_names.text(side.name, members)

    def side_named(self, side: Side) -> Part:
        """The side, for the log."""
        members = [who.creature for who in self.members_of(side)]
        if side.is_party or not members:
            return Span(side.name, "name")
        named = self.public_names.for_the_log(side.name, members)
        return [named, gm_only(f" ({side.name})") if named.text != side.name else ""]

    def unseen(self, ids: Iterable[int]) -> bool:
        known = (self.everyone[pk].creature for pk in ids if pk in self.everyone)
        return self.fight.secret or all(creature.secret for creature in known)

    def label(self, act: Act, pk: int) -> str:
        """The name on its dice."""
        return rolls.roller(act, self.everyone[pk].creature)

    def side(self, pk: int) -> Side:
        return next(side for side in self.sides if side.pk == pk)

    def units_of(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side.pk == side.pk]

    def members_of(self, side: Side) -> list[Stats]:
        return [member for unit in self.units_of(side) for member in unit.members]

    # Where the round stands. None of this is kept, as an action changes the rows as it goes.

    @property
    def initiative(self) -> dict[int, Rank]:
        """By side or by group, as the sequence rolls it, for those that have rolled."""
        groups = [unit.group for unit in self.units.values()]
        holders = self.sides if self.sequence.initiative_by_side else groups
        return {holder.pk: tuple(holder.initiative) for holder in holders if holder.initiative}

    def rank(self, unit: Unit) -> Rank:
        return tuple((unit.side if self.sequence.initiative_by_side else unit.group).initiative)

    @property
    def dexterity(self) -> dict[int, int]:
        """By group."""
        return {pk: unit.members[0].score("dexterity") for pk, unit in self.units.items()}

    @property
    def actors(self) -> list[Actor]:
        return [
            Actor(unit.id, unit.side.pk, self.rank(unit), bool(unit.able), unit.side.surprised)
            for unit in self.units.values()
        ]

    @property
    def position(self) -> Position:
        fight = self.fight
        done = frozenset(pk for pk, unit in self.units.items() if unit.group.acted == fight.round)
        return Position(fight.round, fight.phase, fight.turn_id, done)

    @property
    def phase(self) -> Phase:
        return self.sequence.phases[self.fight.phase]

    @property
    def turns(self) -> list[Turn]:
        return self.sequence.turns(self.position, self.actors) if self.sequence.takes_turns else []

    @property
    def turn(self) -> Turn | None:
        return turns.current(self.position, self.turns)

    @property
    def acting(self) -> list[Unit]:
        """Those whose turn it is."""
        turn = self.turn
        return [self.units[pk] for pk in turn.waiting(self.position)] if turn else []

    @property
    def acting_side(self) -> Side | None:
        """Only where a whole side takes its turn together."""
        turn = self.turn if self.sequence.initiative_by_side else None
        return self.side(turn.holder) if turn else None

    def whose_turn(self, group: int) -> str:
        """What the GM calls the turn that this group acts in."""
        unit = self.units[group]
        return unit.side.name if self.sequence.initiative_by_side else unit.name

    @property
    def token(self) -> str:
        """What a Next carries, to show which moment it was pressed in."""
        turn = self.turn
        return f"{self.fight.round}.{self.fight.phase}.{turn.holder if turn else 0}"


@memo
def shared_roster(campaign: Campaign) -> Roster | None:
    """The running fight, worked out once for all the pages that show this revision."""
    assert campaign.read_only, "An action makes its own roster, and changes it as it goes."
    return Roster.running(campaign)
