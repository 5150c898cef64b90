"""Running forecasts in processes of their own: one for each user, and few in all.

A forecast touches no database. Its state is a folder, so any worker can report on it.
"""

import json
import pickle
import secrets
import shutil
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings

from campaigns.system import subprocesses
from encounters.state.magic import magic_of
from encounters.state.roster import Roster
from rules.forecast.playout import Scene
from rules.refusal import Refusal
from sheets.actions.regeneration import injuries_of

MOST_AT_ONCE = 4
# A forecast that hasn't reported for this long has died.
SILENCE = 20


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


def _folder(user_id: int) -> Path:
    return Path(settings.DATA, "forecasts", str(user_id))


def start(user_id: int, scene: Scene, seed: str) -> str:
    """Any earlier forecast of this user's is cancelled. Returns the new one's token."""
    cancel(user_id)
    root = _folder(user_id).parent
    if sum(_is_running(job) for job in root.glob("*/*")) >= MOST_AT_ONCE:
        raise Refusal("Several forecasts are running on this server. Try again in a few seconds.")
    job = _folder(user_id) / secrets.token_hex(8)
    root.mkdir(mode=0o700, exist_ok=True)
    job.mkdir(parents=True)
    process = subprocesses.spawn("rules.forecast", job / "tally.json")
    feeding = threading.Thread(target=process.communicate, args=[pickle.dumps((scene, seed))])
    feeding.daemon = True
    feeding.start()
    return job.name


def cancel(user_id: int) -> None:
    # Moved first, so that its process can't write a new file while the folder is being emptied.
    gone = _folder(user_id).with_name(f"gone-{secrets.token_hex(8)}")
    try:
        _folder(user_id).rename(gone)
    except OSError:
        return
    shutil.rmtree(gone, ignore_errors=True)


def progress(user_id: int, token: str) -> dict[str, Any] | None:
    """Its tally so far, which is empty at first. None once it is cancelled or has died."""
    job = _folder(user_id) / token
    tally = _read(job)
    return tally if tally.get("done") or _is_running(job) else None


def _read(job: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((job / "tally.json").read_text()))
    except OSError:
        return {}


def _is_running(job: Path) -> bool:
    try:
        return time.time() - job.stat().st_mtime < SILENCE and not _read(job).get("done")
    except OSError:
        return False
