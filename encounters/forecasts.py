"""Running forecasts in processes of their own: one for each user, and few in all.

The process touches no database. It writes its tally in a scratch folder, and that is copied to a
temporary value, so that any server can show it or cancel it.
"""

import json
import pickle
import secrets
import subprocess
import threading
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings

from campaigns.system import private_files, reporting, subprocesses, temporary
from encounters.state.magic import magic_of
from encounters.state.roster import Roster
from rules.forecast.playout import Scene
from rules.refusal import Refusal
from sheets.actions.regeneration import injuries_of

MOST_AT_ONCE = 4
ALL = "forecast/"
RUNNING, DONE = "running", "done"


def scene_of(roster: Roster) -> Scene:
    battle = roster.battle
    party = next((side.pk for side in roster.sides if side.is_party), None)
    sides = {fighter.side for fighter in battle.fighters.values() if fighter.fighting}
    if party not in sides or len(sides) < 2:
        raise Refusal("A forecast needs someone fighting for the party, and someone against it.")
    fighters = {pk: replace(fighter, hidden=False) for pk, fighter in battle.fighters.items()}
    for pk, fighter in fighters.items():
        if fighter.defences.regenerates:
            fighter.injuries = injuries_of(roster.everyone[pk].creature, roster.campaign)
    start = replace(battle, fighters=fighters, duels=[])
    return Scene(roster.sequence, start, party, roster.dexterity, magic_of(roster))


def start(user_id: int, scene: Scene, seed: str) -> str:
    """Any earlier forecast of this user's is cancelled. Returns the new one's token."""
    cancel(user_id)
    if sum(key.endswith(RUNNING) for key in temporary.keys(ALL)) >= MOST_AT_ONCE:
        raise Refusal("Several forecasts are running on this server. Try again in a few seconds.")
    token = secrets.token_hex(8)
    job = _job(user_id, token)
    temporary.put(job + RUNNING, b"{}", reporting.SILENCE)
    with ExitStack() as clean_up:
        file = clean_up.enter_context(private_files.scratch_folder(settings.DATA)) / "tally.json"
        process = subprocesses.spawn("rules.forecast", file)
        feeding = threading.Thread(target=process.communicate, args=[pickle.dumps((scene, seed))])
        feeding.daemon = True
        feeding.start()
        clean_up.callback(feeding.join)
        clean_up.callback(process.kill)
        reporting.Reporter(partial(_report, job, file, process), clean_up.pop_all()).start()
    return token


def cancel(user_id: int) -> None:
    temporary.delete(f"{ALL}{user_id}/")


def progress(user_id: int, token: str) -> dict[str, Any] | None:
    """Its tally so far, which is empty at first. None once it is cancelled or has died."""
    job = _job(user_id, token)
    tally = temporary.get(job + RUNNING) or temporary.get(job + DONE)
    return dict(json.loads(tally)) if tally else None


def _job(user_id: int, token: str) -> str:
    return f"{ALL}{user_id}/{token}/"


def _report(job: str, file: Path, process: subprocess.Popen[bytes]) -> bool:
    """Returns whether the forecast goes on."""
    has_ended = process.poll() is not None
    tally = file.read_bytes() if file.exists() else b"{}"
    if not temporary.replace(job + RUNNING, tally, reporting.SILENCE):
        return False  # It has been cancelled.
    if json.loads(tally).get("done"):
        temporary.put(job + DONE, tally, temporary.DAY)
    elif not has_ended:
        return True
    temporary.delete(job + RUNNING)
    return False
