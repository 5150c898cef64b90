"""The "Now" list as the tracker shows it."""

from dataclasses import dataclass
from typing import Any

from encounters.display import wording
from encounters.models import Duel
from encounters.now_list import listing
from encounters.state import queries
from encounters.state.roster import Roster
from rules.combat import aiming
from rules.combat.tasks import AIMED, ERRANDS, URGENT, Task
from rules.conditions import FLED
from rules.phases import DECLARATIONS, MAGIC, MELEE, MISSILES, MORALE
from sheets.models import Wound

NOTHING = {
    MORALE: "No check is due. One falls due at a side's first death, and at half strength.",
    DECLARATIONS: "Nobody can act this round.",
    MISSILES: "Nobody has declared a shot, a move or a spell.",
    MELEE: "Nobody is left to strike.",
    MAGIC: "No spell is under way.",
}
REDECLARED = ("declare", *AIMED, *ERRANDS)


@dataclass
class Go:
    id: str
    name: str
    hint: str = ""
    special: str = ""
    # Why it is out of initiative order (P10).
    why: str = ""
    initiative: int | None = None
    current: bool = False
    # What is still to do
    key: str = ""
    kind: str = ""
    roll: str = ""
    aim: str = ""
    subject: int = 0
    # What is done
    deed: int | None = None
    past: bool = False
    fled: int | None = None


def goes(roster: Roster) -> list[Go]:
    lines = listing.lines(roster)
    up = listing.up_now(roster, [line.task for line in lines if line.task])
    current = next((task for task in up if not task.idle), up[0] if up else None)
    rows: list[tuple[int | None, Go]] = []
    for line in lines:
        if task := line.task:
            go = _pending(roster, task)
            go.current = task is current
            who = task.who[0]
        elif deed := line.deed:
            go = Go(f"deed-{deed.pk}", deed.title, deed.said, deed=deed.pk, past=True)
            who = deed.who[0]
            if (
                deed.kind == "morale"
                and who in roster.everyone
                and FLED in roster.everyone[who].conditions
            ):
                go.hint, go.fled = "fled", roster.places[who].group_id
        place = roster.places.get(who) if line.place[0] != URGENT else None
        rows.append((place.group_id if place else None, go))
    return [go for _, go in rows] if roster.phased else _by_turn(roster, rows)


def _pending(roster: Roster, task: Task) -> Go:
    go = Go(f"go-{task.key}", wording.title(roster, task), key=task.key, kind=task.kind)
    go.hint, go.special = wording.task(roster, task), wording.special(roster, task)
    go.subject = task.subject
    if roster.phased and task.kind == "melee" and task.pairs and task.tier != 1:
        length = aiming.weapon_for(roster.battle.fighters[task.who[0]], task.squad.intent).length
        go.why = f"{length}, so {'last' if task.tier else 'first'}"
    if not task.idle and not task.needs_a_decision:
        go.roll = wording.verb(task)
    if task.kind in REDECLARED:
        go.aim = task.squad.key
    return go


def _by_turn(roster: Roster, rows: list[tuple[int | None, Go]]) -> list[Go]:
    """Every group has a line, whether or not it has anything to do."""
    listed = [go for group, go in rows if group is None]
    done, acting = roster.position.done, roster.acting
    for actor in roster.order:
        unit = roster.units[actor.id]
        own = [go for group, go in rows if group == unit.id]
        if not own:
            squad = roster.squads[unit.id][0]
            able = roster.battle.standing(unit.ids)
            hint = wording.intent(roster, squad, squad.members) if able else "loses this turn"
            own = [Go(f"turn-{unit.id}", wording.told_apart(roster, unit), hint, aim=squad.key)]
        own[0].initiative = next(iter(unit.group.initiative), None)
        for go in own:
            go.past |= unit.id in done
        if unit is acting and not any(go.current for go in (*listed, *own)):
            own[-1].current = True
        listed += own
    return listed


def are_finished(listed: list[Go]) -> bool:
    """Something was done, and all that is left is those who declared no attack."""
    left = [go for go in listed if not go.past]
    return len(left) < len(listed) and all(go.kind == "melee" and not go.roll for go in left)


def ties(roster: Roster) -> list[list[dict[str, Any]]]:
    """Groups level on both roll and DEX, for rock-paper-scissors to settle (C1)."""
    ranks: dict[tuple[int, ...], list[dict[str, Any]]] = {}
    for actor in [] if roster.phased or roster.fight.round > 1 else roster.order:
        ranks.setdefault(actor.rank, []).append(
            {"id": actor.id, "name": roster.units[actor.id].name}
        )
    return [tied for tied in ranks.values() if len(tied) > 1]


def locks(roster: Roster) -> list[dict[str, Any]]:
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


def last_blows(roster: Roster) -> list[dict[str, Any]]:
    """The latest action's wounds to those who may resist them, for halving or waving away."""
    special = [pk for pk, who in roster.everyone.items() if wording.resistance(who)]
    recent = queries.latest_wounds(special, roster.clock)
    blows: dict[int, dict[str, Any]] = {}
    for wound in recent:
        latest = wound.batch == recent[0].batch and not wound.settled
        in_this_phase = not roster.phased or wound.step == [roster.fight.phase]
        if latest and in_this_phase and wound.kind != Wound.Kind.OTHER:
            who = roster.everyone[wound.creature_id]
            note = wording.resistance(who)
            blow = {"id": who.creature.pk, "name": str(who.creature), "note": note, "amount": 0}
            blows.setdefault(wound.creature_id, blow | {"batch": wound.batch})
            blows[wound.creature_id]["amount"] += wound.amount
    return list(blows.values())
