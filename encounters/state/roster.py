"""A whole fight, loaded once, in the shape that the rules take."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.log.lines import Part, Span, gm_only, name
from campaigns.models import Campaign, Tracked
from encounters.models import Deed, Duel, Fight, Group, Side
from encounters.state import queries
from encounters.state.battle import as_deed, as_fighter, as_removed_fighter, as_squads
from encounters.state.fates import Removed
from encounters.state.public_names import PublicNames
from rules import conditions
from rules.combat import battle, duels, turns
from rules.combat.battle import Battle, DuelState, Fighter
from rules.combat.declarations import Squad
from rules.combat.turns import Actor, Position, Turn
from rules.initiative import Rank
from rules.morale import MoraleRecord
from rules.sequences import SEQUENCES
from rules.sequences.base import Phase
from sheets import stats
from sheets.actions import rolls
from sheets.display import cards
from sheets.models import Wound
from sheets.stats import Stats
from spellbooks.casters import Caster
from spellbooks.models import Casting, Spellbook

# How many rounds apart two fighters must be before they close afresh (P10).
REMEMBERED = 5
Value = TypeVar("Value")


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


def _card(who: Stats, roster: "Roster") -> cards.Card:
    return cards.card(who, roster.clock)


def _glimpse(who: Stats, roster: "Roster") -> cards.PublicCard:
    return cards.public_card(who, roster.clock)


def _fighter(who: Stats, roster: "Roster") -> Fighter:
    place = roster.places[who.creature.pk]
    return as_fighter(who, place, roster.units[place.group_id].group)


class Roster:
    def __init__(self, fight: Fight, campaign: Campaign) -> None:
        self.fight, self.campaign = fight, campaign
        self.house, self.clock = campaign.house, campaign.clock
        self.odds_are_open = campaign.open_odds
        self.sequence = SEQUENCES[fight.sequence or self.house.sequence]
        self._known: defaultdict[int, dict[object, Any]] = defaultdict(dict)
        self._load()

    def _load(self) -> None:
        sides = {side.pk: side for side in queries.sides(self.fight.pk)}
        groups = {group.pk: group for group in queries.groups(sides)}
        # Of one who stepped out and came back, the place that still stands.
        ever = sorted(queries.combatants(groups), key=lambda place: not place.archived)
        places = {place.creature_id: place for place in ever}
        creatures = queries.creatures(self.campaign.pk, places)
        self.public_names = PublicNames(creatures)
        self.sides = [side for side in sides.values() if not side.archived]
        self.everyone: dict[int, Stats] = {}
        self.removed: dict[int, Removed] = {}
        members = defaultdict(list)
        for who in stats.load(creatures, self.house):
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
        return next((cls(fight, campaign) for fight in queries.running(campaign.pk)), None)

    def again(self) -> "Roster":
        """As it stands after what this action has done so far."""
        return Roster(self.fight, self.campaign)

    def after_blows(self, written: Iterable[Tracked]) -> "Roster":
        """Like `again`, but blows that only wounded its own rows need no second load of them."""
        owners = {
            id(row): pk for pk, who in self.everyone.items() for row in (who.creature, *who.items)
        }
        owners |= {id(place): pk for pk, place in self.places.items()}
        deeds, untouched = list(self.deeds), set(self.everyone)
        for row in written:
            if row.archived or not (id(row) in owners or isinstance(row, Wound | Deed)):
                return self.again()
            if isinstance(row, Deed):
                deeds.append(row)
            else:
                untouched.discard(row.creature_id if isinstance(row, Wound) else owners[id(row)])
        after = copy(self)
        after.deeds, after.units = deeds, {pk: replace(unit) for pk, unit in self.units.items()}
        for stale in ("battle", "squads"):
            vars(after).pop(stale, None)
        after.inherit(self, untouched)
        return after

    def inherit(self, before: "Roster", unchanged: Iterable[int]) -> None:
        """Keep what `before` worked out about these creatures."""
        self._known = defaultdict(dict, {pk: before._known[pk] for pk in unchanged})

    def about(self, who: Stats, work_out: Callable[[Stats, "Roster"], Value]) -> Value:
        """`work_out` may read only the creature's own rows, its group, the house and the clock."""
        known = self._known[who.creature.pk]
        if work_out not in known:
            known[work_out] = work_out(who, self)
        value: Value = known[work_out]
        return value

    def card(self, who: Stats) -> cards.Card:
        return self.about(who, _card)

    def glimpse(self, who: Stats) -> cards.PublicCard:
        return self.about(who, _glimpse)

    @cached_property
    def battle(self) -> Battle:
        """The fight as the rules read it. Those who are away tonight aren't in it."""
        fighters: dict[int, Fighter] = {}
        squads: list[Squad] = []
        for unit in self.units.values():
            here = [who for who in unit.members if not who.creature.away]
            fighters |= {who.creature.pk: self.about(who, _fighter) for who in here}
            squads += as_squads(unit.group, (self.places[who.creature.pk] for who in here))
        return Battle(
            self.house,
            self.sequence.options,
            fighters,
            squads,
            position=self.position,
            initiative=self.initiative,
            clock=self.clock,
            deeds=[as_deed(deed) for deed in self.deeds],
            spells=[
                battle.Spell(pk, casting.creature_id, casting.state == Casting.State.BEGUN)
                for pk, casting in self.castings.items()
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
            hurt=self._hurt_casters(),
            morale={
                unit.id: MoraleRecord(unit.group.morale_tested, unit.group.morale_passes)
                for unit in self.units.values()
            },
            surprised=frozenset(side.pk for side in self.sides if side.surprised),
            removed={pk: as_removed_fighter(each) for pk, each in self.removed.items()},
        )

    def _hurt_casters(self) -> frozenset[int]:
        steps = [[phase] for phase in self.sequence.options.save_if_hurt_in]
        casters = [casting.creature_id for casting in self.castings.values()] if steps else []
        return frozenset(pk for pk, step in queries.hurts(casters, self.clock) if step in steps)

    @cached_property
    def squads(self) -> dict[int, list[Squad]]:
        """By group."""
        found = defaultdict(list)
        for squad in self.battle.squads:
            found[squad.group].append(squad)
        return found

    @cached_property
    def deeds(self) -> list[Deed]:
        recent = queries.deeds(self.fight.pk, self.fight.round - REMEMBERED)
        # Release 0.1.0's admin could add one that was of no kind.
        return [deed for deed in recent if deed.kind]

    @cached_property
    def castings(self) -> dict[int, Casting]:
        """Spells declared or under way."""
        found = {casting.pk: casting for casting in queries.castings(self.everyone)}
        for casting in found.values():
            casting.creature = self.everyone[casting.creature_id].creature
        return found

    @cached_property
    def duels(self) -> dict[int, Duel]:
        now = self.fight.round
        return {
            duel.pk: duel
            for duel in queries.duels(self.fight.pk, now)
            if duel.casting_id in self.castings or duel.blast_id or duel.rolled_in == now
        }

    @cached_property
    def _books(self) -> dict[int, Spellbook]:
        return {book.creature_id: book for book in queries.spellbooks(self.everyone)}

    def caster(self, pk: int) -> Caster:
        return Caster(self.everyone[pk], self._books.get(pk) or Spellbook())

    def why_not_counter(self, pk: int) -> str:
        if not self.caster(pk).has_words:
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
            Actor(unit.id, unit.side.pk, self.rank(unit), able=bool(unit.able))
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
