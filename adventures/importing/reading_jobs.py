"""Having a module read: at once if it is short, and otherwise by a low-priority process.

All that is known of a job is in its preview's folder, so any worker can report on it.
"""

import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from adventures.importing import previews, sources
from adventures.importing.previews import Preview
from campaigns.models import Member
from campaigns.system import private_files, subprocesses
from rules.refusal import Refusal

SHORT_BYTES = 20_000
MOST_AT_ONCE = 4
MOST_SECONDS = 180
# The request waits this long, so that a locked PDF is refused with its form still filled in.
WAIT_SECONDS = 2.0
# The worker that watches a job touches this file. After so long a silence, that worker has died.
WATCHED, WATCH_SECONDS, SILENCE = "watched", 0.5, 20

BUSY = "Several modules are being read on this server. Try again in a minute."
TOO_LONG = (
    f"Reading that took over {MOST_SECONDS // 60} minutes. Bring it in a few pages at a time."
)
FAILED = "That couldn't be read. It may be damaged, or need more memory than this machine has."
STOPPED = "Wardrum was stopped while it was reading that. Send it again."


def start(me: Member, source: sources.Source, data: IO[bytes], size: int) -> None:
    """It takes the place of my earlier preview, unless it is refused at once."""
    earlier = previews.all_of(me)
    is_short = size <= SHORT_BYTES and not source.is_pdf
    others = set(previews.every_folder()) - {each.folder for each in earlier}
    if not is_short and sum(map(_is_watched, others)) >= MOST_AT_ONCE:
        raise Refusal(BUSY)
    for each in earlier:
        if not each.is_read:
            each.discard()
    preview = previews.create(me, source, data)
    if is_short:
        sources.read(preview.folder)
    else:
        _read_in_another_process(preview.folder)
    if reason := problem(preview):
        preview.discard()
        raise Refusal(reason, "file" if source.file_name else "text")
    for each in earlier:
        each.discard()


def problem(preview: Preview) -> str:
    """Why it will never be read, or "" if it has been or may yet be."""
    is_watched = _is_watched(preview.folder)  # First, as the job may end at any moment.
    with suppress(FileNotFoundError):
        return (preview.folder / sources.PROBLEM).read_bytes().decode()
    return "" if is_watched or preview.is_read else STOPPED


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


def progress(preview: Preview) -> Progress | None:
    try:
        stage, done, total = (preview.folder / sources.PROGRESS).read_text().split()
    except (OSError, ValueError):  # It is only starting, or this caught it being written.
        return None
    return Progress(stage, int(done), int(total))


def _is_watched(folder: Path) -> bool:
    try:
        return time.time() - (folder / WATCHED).stat().st_mtime < SILENCE
    except OSError:
        return False


def _read_in_another_process(folder: Path) -> None:
    (folder / WATCHED).touch()
    process = subprocesses.spawn(sources.__name__, folder, with_packages=True)
    watcher = threading.Thread(target=_watch, args=[process, folder], daemon=True)
    watcher.start()
    watcher.join(WAIT_SECONDS)


def _watch(process: subprocess.Popen[bytes], folder: Path) -> None:
    with process, suppress(OSError):  # The folder goes if the GM throws it away.
        try:
            reason = _wait_for(process, folder)
        finally:
            process.kill()
        if reason:
            private_files.write(folder / sources.PROBLEM, reason.encode())
        (folder / WATCHED).unlink()


def _wait_for(process: subprocess.Popen[bytes], folder: Path) -> str:
    started = time.monotonic()
    while time.monotonic() - started < MOST_SECONDS:
        with suppress(subprocess.TimeoutExpired):
            return FAILED if process.wait(WATCH_SECONDS) else ""
        (folder / WATCHED).touch()
    return TOO_LONG
