"""What the tracker says of special attacks and defences. It is all for the GM alone."""

from dataclasses import dataclass

from campaigns.snapshot.memo import memo
from encounters.display import wording
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules import regeneration
from rules.combat.special_attacks import uses_left
from rules.special_attacks import describe_special_attack
from sheets.actions.regeneration import injuries_of
from sheets.display.special import guesses, special_lines_of
from sheets.models import Creature, Resisted, Wound


@dataclass(frozen=True)
class SpecialTag:
    """A breath or a gaze. Pressing it declares it for `who`."""

    name: str
    who: int
    left: int | None
    does: str


@dataclass(frozen=True)
class DefenceOutcome:
    """What the app did about a defence, and the one tap that says otherwise."""

    name: str
    said: str
    button: str
    route: str
    # What the button sends.
    field: str
    ids: tuple[int, ...]


@dataclass(frozen=True)
class Marks:
    """What stands beside a group's name."""

    group: int
    declared: tuple[SpecialTag, ...]
    # The names of its figures that are guesses.
    guesses: str


def marks(roster: Roster, unit: Unit) -> Marks | None:
    leader = unit.members[0].creature
    if not (leader.special_attacks or leader.unsure):
        return None
    return Marks(unit.id, _tags(roster, unit), ", ".join(guesses(leader.unsure)))


def _tags(roster: Roster, unit: Unit) -> tuple[SpecialTag, ...]:
    """Each leads to whoever has most uses of it left."""
    able = roster.battle.standing(unit.ids)
    found = []
    for special in able[0].special_attacks if able else ():
        user = max(able, key=lambda fighter: uses_left(fighter, special) or 0)
        does = describe_special_attack(special)
        found.append(SpecialTag(special.name, user.id, uses_left(user, special), does))
    return tuple(found)


@memo
def summary(creature: Creature) -> str:
    lines = (f"{line}." for line in special_lines_of(creature))
    return " ".join([*lines, creature.special]).strip()


def defence_outcomes(roster: Roster) -> list[DefenceOutcome]:
    return [*_resisted(roster), *_regenerating(roster)]


def _recent(roster: Roster) -> range:
    """Where Roll all hands on, the round may have turned since."""
    return range(roster.clock - roster.sequence.takes_turns, roster.clock + 1)


def _resisted(roster: Roster) -> list[DefenceOutcome]:
    """Only the latest action's."""
    defended = [pk for pk, fighter in roster.battle.fighters.items() if fighter.defences]
    rows = roster.snapshot.filter(Resisted, creature__in=defended, clock__in=_recent(roster))
    alike: dict[tuple[str, int], list[Resisted]] = {}
    for row in rows:
        if row.batch == rows[-1].batch and not roster.everyone[row.creature_id].creature.dead:
            alike.setdefault((row.threat, roster.places[row.creature_id].group_id), []).append(row)
    found = []
    for (threat, _), these in alike.items():
        ids = list(dict.fromkeys(row.creature_id for row in these))
        is_half = roster.battle.fighters[ids[0]].defences.percent(threat)
        said = f"{'half from' if is_half else 'immune to'} {threat}"
        pks = tuple(row.pk for row in these)
        found.append(
            DefenceOutcome(wording.who(roster, ids), said, "Overrule", "overrule", "resisted", pks)
        )
    return found


def _regenerating(roster: Roster) -> list[DefenceOutcome]:
    """A troll that is down can be burnt, and damage that the GM typed may have been fire."""
    found = []
    for pk, fighter in roster.battle.fighters.items():
        defences = fighter.defences
        if not defences.regenerates or fighter.health.dead:
            continue
        button = " or ".join(defences.scarred_by).capitalize()
        if not fighter.health.standing:
            injuries = injuries_of(roster.everyone[pk].creature, roster.campaign)
            wait = max(1, regeneration.begins_at(defences, injuries) - roster.clock)
            said = f"is down, and gets up in round {roster.fight.round + wait}"
            found.append(DefenceOutcome(fighter.name, said, button or "Slay", "scar", "who", (pk,)))
        elif button and (wounds := roster.snapshot.filter(Wound, creature=pk)):
            last = wounds[-1]
            if last.kind == Wound.Kind.OTHER and not last.threat and last.clock == roster.clock:
                said = f"will regenerate that {last.amount}, unless it was"
                found.append(DefenceOutcome(fighter.name, said, button, "scar", "who", (pk,)))
    return found
