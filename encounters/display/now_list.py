"""The Now list as the tracker shows it."""

from dataclasses import dataclass
from typing import Any

from campaigns.forms.results import ResultForm
from encounters.display import special_abilities, wording
from encounters.models import Deed, Duel
from encounters.now_list import listing
from encounters.now_list.handlers import HANDLERS, Button, fight_url, handler_for, results_of
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules.combat import tactics
from rules.combat.declarations import Squad
from rules.combat.now_line import NowLine, Stage
from sheets.models import Wound


@dataclass
class NowRow:
    id: str
    name: str
    hint: str = ""
    needs: str = ""
    reminder: str = ""
    why_here: str = ""
    wraps: bool = False
    initiative: int | None = None
    current: bool = False
    # Of a line that is waiting. `roll` and `overrule` are the labels of its buttons.
    key: str = ""
    idle: bool = False
    roll: str = ""
    overrule: str = ""
    dialog: Button | None = None
    # Nothing can be rolled until its dialog has been through.
    needs_a_decision: bool = False
    may_move_up: bool = False
    # For a GM who rolls real dice.
    results: ResultForm | None = None
    # Of one that is done.
    deed: int | None = None
    past: bool = False
    amend: Button | None = None


def rows(roster: Roster, *, own_dice: bool = False) -> list[NowRow]:
    listed = listing.everything(roster)
    up = roster.sequence.up_now(roster.battle, [each.line for each in listed if each.line])
    current = next((line for line in up if not line.idle), up[0] if up else None)
    done = roster.position.done if roster.turn else frozenset()
    # Each with its group, unless it goes before any group's turn.
    found: list[tuple[int | None, NowRow]] = []
    for each in listed:
        if each.line:
            row = _waiting(roster, each.line)
            row.current = each.line is current
            if own_dice and (results := results_of(roster, each.line, for_players=False)):
                row.results = results.form
        elif each.deed:
            row = _done(roster, each.deed)
        place = roster.places.get(each.creature)
        group = place.group_id if place else None
        of_an_earlier_turn = group in done and row.past and not row.amend
        if roster.sequence.lists_every_turn or not of_an_earlier_turn:
            found.append((None if each.id.urgent else group, row))
    if roster.sequence.lists_every_turn:
        return _by_turn(roster, found)
    movable = [row for group, row in found if row.key and group]
    for row in movable[1:]:
        row.may_move_up = True
    return [row for _, row in found]


def _waiting(roster: Roster, line: NowLine) -> NowRow:
    handler = handler_for(line)
    can_be_rolled = not (line.idle or line.needs_a_decision)
    return NowRow(
        f"line-{line.key}",
        handler.title(roster, line),
        hint=handler.describe(roster, line),
        needs=handler.needs(roster, line) if can_be_rolled else "",
        reminder=handler.reminder(roster, line),
        why_here=handler.why_here(roster, line),
        wraps=handler.wraps,
        key=line.key,
        idle=line.idle,
        roll=handler.verb if can_be_rolled else "",
        overrule=handler.overrule,
        dialog=handler.dialog(roster, line),
        needs_a_decision=line.needs_a_decision and not line.lacks_a_target,
    )


def _done(roster: Roster, deed: Deed) -> NowRow:
    row = NowRow(f"deed-{deed.pk}", deed.title, deed.said, deed=deed.pk, past=True)
    if outcome := HANDLERS[deed.kind].afterwards(roster, deed):
        row.hint, row.amend = outcome
    return row


def _by_turn(roster: Roster, found: list[tuple[int | None, NowRow]]) -> list[NowRow]:
    """Every group has a row, whether or not it has anything to do."""
    listed = [row for group, row in found if group is None]
    done, acting = roster.position.done, roster.acting
    for unit in (roster.units[actor.group] for turn in roster.turns for actor in turn.actors):
        own = [row for group, row in found if group == unit.id] or [_nothing_due(roster, unit)]
        own[0].initiative = next(iter(roster.rank(unit)), None)
        for row in own:
            row.past |= unit.id in done
        if unit in acting and not any(row.current for row in (*listed, *own)):
            own[-1].current = True
        listed += own
    return listed


def _nothing_due(roster: Roster, unit: Unit) -> NowRow:
    squad = roster.squads[unit.id][0]
    able = roster.battle.standing(unit.ids)
    hint = wording.intent(roster, squad, squad.members) if able else "loses this turn"
    declare = Button("Declare", f"{fight_url(roster, 'declare')}?squad={squad.key}")
    return NowRow(f"turn-{unit.id}", wording.told_apart(roster, unit), hint, dialog=declare)


def panel(roster: Roster, *, own_dice: bool = False) -> dict[str, Any]:
    """All that the tracker's Now panel is told of a running fight."""
    fight, battle, sequence = roster.fight, roster.battle, roster.sequence
    listed = rows(roster, own_dice=own_dice)
    return {
        "now_rows": listed,
        "phase_rules": roster.phase.rules,
        "acting_side": roster.acting_side.name if roster.acting_side else "",
        "announcement": "Next turn" if sequence.lists_every_turn else "Up now",
        "nothing_due": roster.phase.nothing_due,
        "may_roll_all": _may_roll_all(roster, listed),
        "finished": not sequence.takes_turns and _are_finished(roster, listed),
        "decided": battle.is_decided(),
        "may_charge": any(_could_charge(roster, squad) for squad in battle.squads),
        "opening": fight.round == 1 and not roster.deeds,
        "ties": _ties(roster),
        "locks": _locks(roster),
        "defence_outcomes": special_abilities.defence_outcomes(roster),
        "last_blows": _last_blows(roster),
    }


def _may_roll_all(roster: Roster, listed: list[NowRow]) -> bool:
    """If not, its key opens the dialog of the line that is waiting for the GM."""
    current = next((row for row in listed if row.current), None)
    if current and current.needs_a_decision:
        return False
    return roster.sequence.takes_turns or bool(current and current.roll)


def _could_charge(roster: Roster, squad: Squad) -> bool:
    """Whether it has nobody to attack. A charge leaves out casters, and what is hidden."""
    battle = roster.battle
    if squad.intent.action and not tactics.is_out_of_targets(battle, squad):
        return False
    casters = {casting.creature_id for casting in roster.castings.values()}
    free = any(not (f.hidden or f.id in casters) for f in battle.standing(squad.members))
    return free and not battle.is_decided()


def _are_finished(roster: Roster, listed: list[NowRow]) -> bool:
    """Something was done, and all that is left is those who declared no attack."""
    left = [row for row in listed if not row.past]
    is_for_declaring = Stage.DECLARING in roster.phase.stages and bool(left)
    return len(left) < len(listed) and all(row.idle for row in left) and not is_for_declaring


def _ties(roster: Roster) -> list[list[dict[str, Any]]]:
    """Groups level on both roll and DEX, for rock-paper-scissors to settle (C1)."""
    if roster.sequence.initiative_by_side or roster.fight.round > 1:
        return []
    ranks: dict[tuple[int, ...], list[dict[str, Any]]] = {}
    for unit in (roster.units[turn.holder] for turn in roster.turns):
        ranks.setdefault(roster.rank(unit), []).append({"id": unit.id, "name": unit.name})
    return [tied for tied in ranks.values() if len(tied) > 1]


def _locks(roster: Roster) -> list[dict[str, Any]]:
    return [
        {
            "id": duel.pk,
            "duellists": [
                {"id": pk, "name": roster.battle.fighters[pk].name}
                for pk in (roster.castings[duel.casting_id].creature_id, duel.counter_id)
                if pk in roster.battle.fighters
            ],
        }
        for duel in roster.duels.values()
        if duel.state == Duel.State.LOCKED and duel.casting_id in roster.castings
    ]


def _last_blows(roster: Roster) -> list[dict[str, Any]]:
    """The latest action's wounds to those who may resist them, for halving or waving away."""
    special = [pk for pk, who in roster.everyone.items() if wording.resistance(who)]
    recent = roster.snapshot.filter(Wound, creature__in=special, clock=roster.clock)[::-1][:30]
    blows: dict[int, dict[str, Any]] = {}
    for wound in recent:
        latest = wound.batch == recent[0].batch and not wound.settled
        # Where Roll all hands on, the blow's own step is already past.
        still_on_show = roster.sequence.takes_turns or wound.step == roster.campaign.step
        if latest and still_on_show and wound.kind != Wound.Kind.OTHER:
            who = roster.everyone[wound.creature_id]
            note = wording.resistance(who)
            blow = {"id": who.creature.pk, "name": str(who.creature), "note": note, "amount": 0}
            blows.setdefault(wound.creature_id, blow | {"batch": wound.batch})
            blows[wound.creature_id]["amount"] += wound.amount
    return list(blows.values())
