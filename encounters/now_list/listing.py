"""The "Now" list as it stands: what is due and what is done, in the GM's order."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.act import Act, Stale
from encounters.display import wording
from encounters.models import Deed
from encounters.state.roster import Roster
from rules.combat import agenda
from rules.combat.tasks import ACTIONS, URGENT, Task


@dataclass(frozen=True)
class Line:
    key: str
    place: list[int]
    task: Task | None = None
    deed: Deed | None = None


def lines(roster: Roster) -> list[Line]:
    fight, battle = roster.fight, roster.battle
    moment = [fight.round, fight.phase]
    tasks = agenda.tasks(battle)
    if not roster.phased and (roster.position.done or battle.did(*ACTIONS)):
        # Morale waits for the top of the round.
        tasks = [task for task in tasks if task.kind != "morale"]
    found = [Line(d.key, d.place, deed=d) for d in roster.deeds if [d.round, d.phase] == moment]
    found += [Line(task.key, agenda.place(battle, task), task) for task in tasks]
    chosen = fight.order["keys"] if fight.order and fight.order["at"] == moment else []
    index = {key: n for n, key in enumerate(chosen)}
    return sorted(
        found,
        key=lambda line: (line.place[0] != URGENT, index.get(line.key, len(index)), line.place),
    )


def pending(roster: Roster) -> list[Task]:
    return [line.task for line in lines(roster) if line.task]


def up_now(roster: Roster, tasks: list[Task]) -> list[Task]:
    """All of a phase's tasks; turn by turn, only those of whoever's turn it is."""
    if roster.phased:
        return tasks
    acting, fighters = roster.acting, roster.battle.fighters
    turn = acting.id if acting else None
    return [task for task in tasks if task.tier == URGENT or fighters[task.who[0]].group == turn]


def find(roster: Roster, key: str) -> Task:
    task = next((task for task in pending(roster) if task.key == key), None)
    if task is None or not roster.fight.running:
        raise Stale("That is no longer on the list: it has been done, or things have changed.")
    return task


def record(act: Act, roster: Roster, task: Task, *, skipped: bool = False) -> None:
    if roster.fight.running:
        act.add(
            Deed,
            fight=roster.fight,
            round=roster.fight.round,
            phase=roster.fight.phase,
            kind=task.kind,
            who=list(task.who),
            pairs=[] if skipped and task.idle else [list(pair) for pair in task.pairs],
            skipped=skipped,
            key=task.key,
            place=agenda.place(roster.battle, task),
            title=wording.title(roster, task)[:200],
            said="skipped" if skipped else wording.task(roster, task)[:200],
        )


def use_up_action(act: Act, roster: Roster, pk: int, kind: str, on: Iterable[int]) -> None:
    """For something done off the list."""
    for squad in roster.battle.squads:
        if pk in squad.members:
            record(act, roster, Task(kind, squad, (pk,), pairs=tuple((pk, foe) for foe in on)))


def reopen(act: Act, deed: Deed) -> None:
    """Give a go back. What it did stays done; Undo is for taking that back."""
    act.remove(deed)
    act.quiet = True
    act.say(f"{deed}: back on the list.", secret=True)
    act.show()


def move_up(act: Act, roster: Roster, task: Task) -> None:
    """Put it before the waiting line above it (P5)."""
    found = lines(roster)
    keys = [line.key for line in found]
    at = next(n for n, line in enumerate(found) if line.task == task)
    above = [n for n, line in enumerate(found[:at]) if line.task and line.task.tier != URGENT]
    if above:
        keys.insert(above[-1], keys.pop(at))
        act.change(
            roster.fight, order={"at": [roster.fight.round, roster.fight.phase], "keys": keys}
        )
        act.quiet = True
        act.say(f"{wording.who(roster, task.who)} will go earlier.", secret=True)
