"""A fight as the GM's tracker shows it. Plain values, for a page with fifty creatures on it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from campaigns.snapshot.memo import memo
from encounters.bestiary import monster_rows
from encounters.display import special_abilities, wording
from encounters.models import Fight, Side
from encounters.state.flight import speed_of
from encounters.state.foes import lapsed_fates
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules.combat import aiming, duels, morale, spells
from rules.combat.battle import AGAINST_A_RETREAT, DuelState
from rules.combat.declarations import Squad
from rules.conditions import gone
from rules.morale import REASONS
from sheets.display import cards, classes
from sheets.display.cards import Card
from sheets.pictures.display import ShownPortrait
from sheets.stats import Stats
from spellbooks.ways import ready_spells, ways_of

PLACES = dict(enumerate(["first", "second", "third", "fourth", "fifth", "sixth"]))


@dataclass(frozen=True)
class SpellsTag:
    caster: int
    # The names of those that it could cast now.
    ready: str


@dataclass(frozen=True)
class CreatureRow:
    """A creature that is a group of its own."""

    card: Card
    line: str
    group: int
    flag: str
    keeps_back: bool
    spells: SpellsTag | None
    marks: special_abilities.Marks | None


@dataclass(frozen=True)
class Horde:
    """A group of several, each of whom is a tile."""

    id: int
    name: str
    picture: ShownPortrait
    line: str
    declared: str
    spells: SpellsTag | None
    marks: special_abilities.Marks | None
    special: str
    hidden: bool
    members: list[Card]
    conditions: list[dict[str, Any]]
    # Such as "turned (1, 2)", once the fight is over and the condition has ended.
    fates: list[str]


@dataclass(frozen=True)
class TrackerSide:
    id: int
    name: str
    is_party: bool
    initiative: int | None
    # Its die stands out, as it acts first or is acting.
    lit: bool
    flags: list[str]
    acts: str
    may_flee: bool
    characters: list[CreatureRow]
    others: list[CreatureRow]
    hordes: list[Horde]


def rail(roster: Roster) -> list[dict[str, Any]]:
    """The phases of the round, if it has any to name."""
    under_way = roster.fight.state in (Fight.State.RUNNING, Fight.State.PAUSED)
    phases = []
    for number, phase in enumerate(roster.sequence.phases):
        state = ""
        if under_way and number <= roster.fight.phase:
            state = "now" if number == roster.fight.phase else "done"
        if phase.name:
            phases.append({"number": number, "name": phase.name, "state": state})
    return phases


def next_label(roster: Roster) -> str:
    position = roster.sequence.next(roster.battle)
    if position.round > roster.fight.round:
        return f"Round {position.round}"
    if position.turn:
        return roster.whose_turn(position.turn)
    unrolled = any(not roster.rank(unit) for unit in roster.units.values())
    if unrolled and roster.sequence.needs_initiative(position):
        return "Initiative"
    phase = roster.sequence.phases[position.phase]
    return phase.button or phase.name


def sides(roster: Roster) -> list[TrackerSide]:
    """In the order they came, so that nothing moves when initiative does."""
    rolled = [s for s in roster.sides if s.initiative and roster.units_of(s)]
    fastest = sorted(rolled, key=lambda side: (side.initiative, -side.pk), reverse=True)
    acting = roster.acting_side if roster.fight.running else None
    return [_side(roster, side, fastest, acting) for side in roster.sides]


def _side(roster: Roster, side: Side, fastest: list[Side], acting: Side | None) -> TrackerSide:
    units = roster.units_of(side)
    singles = [
        CreatureRow(
            _card(roster, unit.members[0]),
            _line(roster, unit),
            unit.id,
            _flag(roster, unit.ids[0]),
            unit.members[0].creature.keeps_back,
            _spells(roster, unit),
            special_abilities.marks(roster, unit),
        )
        for unit in units
        if len(unit.members) == 1
    ]
    acts = f"acts {PLACES.get(fastest.index(side), 'later')}" if side in fastest else ""
    if side == acting:
        acts = "acting now"
    elif roster.fight.state == Fight.State.OVER:
        acts = ""
    return TrackerSide(
        id=side.pk,
        name=side.name,
        is_party=side.is_party,
        initiative=side.initiative[0] if side.initiative else None,
        lit=side == acting if acting else fastest[:1] == [side],
        flags=_flags(roster, side),
        acts=acts,
        may_flee=roster.fight.running and any(unit.able for unit in units),
        characters=[row for row in singles if row.card.is_character],
        others=[row for row in singles if not row.card.is_character],
        hordes=[_horde(roster, unit) for unit in units if len(unit.members) > 1],
    )


def _card(roster: Roster, who: Stats) -> Card:
    fate = lapsed_fates(roster).get(who.creature.pk)
    return replace(roster.card(who), gone=True) if fate and gone([fate]) else roster.card(who)


def _flags(roster: Roster, side: Side) -> list[str]:
    flags = []
    if side.surprised and roster.fight.round == 1:
        flags.append("surprised")
    if strains := [strain for pk, strain in _morale_due(roster) if pk == side.pk]:
        flags.append(f"morale check: {REASONS[max(strains)]}")
    return flags


@memo
def _morale_due(roster: Roster) -> list[tuple[int, int]]:
    """For each check that is due, its side and its strain."""
    battle = roster.battle
    checks = morale.CheckMorale.due(battle) if roster.fight.running else ()
    leaders = (battle.fighters[check.who[0]] for check in checks)
    return [(leader.side, morale.strain(battle, leader)) for leader in leaders]


def _flag(roster: Roster, pk: int) -> str:
    battle = roster.battle
    if not roster.everyone[pk].creature.health.standing:
        return ""
    if fate := lapsed_fates(roster).get(pk):
        return fate
    if pk in duels.duellists(battle, DuelState.LOCKED):
        return "locked in a duel"
    casting = any(spell.caster == pk and spell.begun for spell in battle.spells)
    if casting and spells.owes_a_save(battle, pk):
        return "hurt: save due"
    return "crossbow empty" if roster.places[pk].unloaded else ""


def _spells(roster: Roster, unit: Unit) -> SpellsTag | None:
    """For monsters. It leads to the first who has a spell ready and hasn't declared one."""
    busy = {casting.creature_id for casting in roster.castings.values()}
    with_books = [who.creature for who in unit.able if who.creature.pk in roster.books]
    spent = None
    for monster in sorted(with_books, key=lambda creature: creature.pk in busy):
        caster = roster.caster(monster.pk)
        if not (monster.is_monster and any(way.known for way in ways_of(caster))):
            continue
        if ready := ready_spells(caster):
            names = dict.fromkeys(spell.name.partition(", ")[0] for spell in ready)
            return SpellsTag(monster.pk, ", ".join(names))
        spent = spent or SpellsTag(monster.pk, "")
    return spent


def _limit(roster: Roster, squad: Squad, able: int) -> str:
    if not squad.intent.action.needs_a_target:
        return ""
    reach = aiming.reach(roster.battle, squad.intent)
    return f" ({reach} can reach)" if reach is not None and reach < able else ""


def _declared(roster: Roster, unit: Unit) -> str:
    if not unit.able or roster.fight.state == Fight.State.OVER:
        return ""
    squads, said = roster.squads[unit.id], []
    for squad in squads:
        standing = roster.battle.standing(squad.members)
        able = len(standing)
        if able or len(squads) == 1:
            text = wording.intent(roster, squad, squad.members) + _limit(roster, squad, able)
            if roster.fight.running and any(fighter.retreating for fighter in standing):
                text += f" (+{AGAINST_A_RETREAT} to be hit, no shield)"
            if used := wording.special_attack_used(roster, squad):
                text = f"{used}; next round: {text}" if text else used
            said.append((able, text))
    if len(said) == 1:
        return said[0][1]
    return "; ".join(f"{count}: {text}" for count, text in said if text)


def _line(roster: Roster, unit: Unit) -> str:
    """What they mean to do, or else what they are. Speed is left out for one who is staying put."""
    who = unit.members[0]
    declared = _declared(roster, unit)
    if declared and not roster.squads[unit.id][0].intent.moves:
        return declared
    return " · ".join(filter(None, [declared or _description(who), _speed(who)]))


def _speed(who: Stats) -> str:
    feet = speed_of(who)
    return "" if feet is None else f"MV {wording.feet_a_round(feet)}"


@memo
def _description(who: Stats) -> str:
    if who.creature.is_monster:
        return monster_rows.stat_line(who, " · ").partition(" · ")[2]
    return f"{classes.class_and_level(who)} · {who.weapons[0].name}" if who.sheet else ""


def _horde(roster: Roster, unit: Unit) -> Horde:
    members = [roster.card(who) for who in unit.members]
    fighting = sum(not who.helpless for who in unit.members)
    beaten = defaultdict(list)
    if lapsed := lapsed_fates(roster):
        members = [_card(roster, who) for who in unit.members]
        for member in members:
            if member.id in lapsed:
                beaten[lapsed[member.id]].append(member.number)
                fighting -= 1
    leader, apart = unit.typical, defaultdict(list)
    usual = roster.card(leader).ac
    for member in members:
        if member.ac != usual and member.standing:
            apart[member.ac].append(member.number)
    odd = "".join(f" · no. {wording.numbers(held)}: AC {ac}" for ac, held in apart.items())
    figures = " · ".join(filter(None, [monster_rows.stat_line(leader, " · "), _speed(leader)]))
    return Horde(
        id=unit.id,
        name=unit.name,
        picture=roster.card(leader).picture,
        line=f"{fighting} of {len(members)} · {figures}{odd}",
        declared=_declared(roster, unit),
        spells=_spells(roster, unit),
        marks=special_abilities.marks(roster, unit),
        special=special_abilities.summary(leader.creature),
        hidden=not unit.visible and all(member.hidden for member in members),
        members=members,
        conditions=shared_conditions(members),
        fates=[f"{fate} ({wording.numbers(numbers)})" for fate, numbers in beaten.items()],
    )


def shared_conditions(members: list[Card] | list[cards.PublicCard]) -> list[dict[str, Any]]:
    """Each condition once, with the numbers of those who have it."""
    holders = defaultdict(list)
    for member in members:
        for condition in member.conditions:
            holders[condition.name, condition.left].append((member.number, condition.id))
    return [
        {
            "name": name,
            "left": left,
            "numbers": wording.numbers(number for number, _ in held),
            "ids": [pk for _, pk in held],
        }
        for (name, left), held in holders.items()
    ]
