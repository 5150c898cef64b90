"""Having a module read: at once if it is short, and otherwise by a low-priority process.

The reading is done in a scratch folder on this server. How far it has got, and what it finds, are
copied into the preview, so that any server can show them.
"""

import json
import shutil
import subprocess
import time
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings

from adventures.importing import previews, sources
from adventures.importing.previews import Preview
from campaigns.models import Member
from campaigns.system import private_files, reporting, subprocesses, temporary
from rules.refusal import Refusal

SHORT_BYTES = 20_000
MOST_AT_ONCE = 4
MOST_SECONDS = 180
# The request waits this long, so that a locked PDF is refused with its form still filled in.
WAIT_SECONDS = 2.0

BUSY = "Several modules are being read on this server. Try again in a minute."
TOO_LONG = (
    f"Reading that took over {MOST_SECONDS // 60} minutes. Bring it in a few pages at a time."
)
FAILED = "That couldn't be read. It may be damaged, or need more memory than this machine has."
STOPPED = "Wardrum was stopped while it was reading that. Send it again."


def start(me: Member, source: sources.ModuleSource, data: IO[bytes], size: int) -> None:
    """It takes the place of my earlier preview, unless it is refused at once."""
    earlier = previews.all_of(me)
    is_short = size <= SHORT_BYTES and not source.is_pdf
    if not is_short and previews.being_read_for_others(me) >= MOST_AT_ONCE:
        raise Refusal(BUSY)
    for each in earlier:
        if not each.is_read:
            each.discard()
    with ExitStack() as clean_up:
        folder = clean_up.enter_context(private_files.scratch_folder(settings.DATA))
        with (folder / sources.SOURCE).open("wb") as file:
            shutil.copyfileobj(data, file)
        (folder / sources.ABOUT).write_text(json.dumps(asdict(source)))
        pasted = b"" if source.file_name else (folder / sources.SOURCE).read_bytes()
        preview = previews.create(me, source, pasted)
        if is_short:
            sources.read(folder)
            _finish(preview, folder)
        else:
            _read_in_another_process(preview, folder, clean_up)
    if reason := problem(preview):
        preview.discard()
        raise Refusal(reason, "file" if source.file_name else "text")
    for each in earlier:
        each.discard()


def problem(preview: Preview) -> str:
    """Why it will never be read, or "" if it has been or may yet be."""
    parts = preview.parts()
    if previews.PROBLEM in parts:
        return (temporary.get(preview.key(previews.PROBLEM)) or b"").decode()
    return "" if parts & {previews.PROGRESS, previews.FOUND} else STOPPED


class ReadingProgress(NamedTuple):
    stage: str
    done: int
    total: int


def progress(preview: Preview) -> ReadingProgress | None:
    try:
        stage, done, total = (temporary.get(preview.key(previews.PROGRESS)) or b"").split()
    except ValueError:  # It is only starting, or its report was caught being written.
        return None
    return ReadingProgress(stage.decode(), int(done), int(total))


def _read_in_another_process(preview: Preview, folder: Path, clean_up: ExitStack) -> None:
    process = subprocesses.spawn(sources.__name__, folder, with_packages=True)
    clean_up.enter_context(process)
    clean_up.callback(process.kill)
    report = partial(_report, preview, folder, process, time.monotonic())
    reporter = reporting.Reporter(report, clean_up.pop_all())
    reporter.start()
    reporter.join(WAIT_SECONDS)


def _report(
    preview: Preview, folder: Path, process: subprocess.Popen[bytes], started: float
) -> bool:
    """Returns whether the reading goes on."""
    has_ended = process.poll() is not None
    file = folder / sources.PROGRESS
    so_far = file.read_bytes() if file.exists() else b""
    if not temporary.replace(preview.key(previews.PROGRESS), so_far, reporting.SILENCE):
        return False  # The GM has thrown it away.
    if has_ended:
        _finish(preview, folder)
    elif time.monotonic() - started > MOST_SECONDS:
        preview.end_reading(previews.PROBLEM, TOO_LONG.encode())
    else:
        return True
    return False


def _finish(preview: Preview, folder: Path) -> None:
    found, refusal = folder / sources.FOUND, folder / sources.PROBLEM
    if found.exists():
        preview.end_reading(previews.FOUND, found.read_bytes())
    else:
        reason = refusal.read_bytes() if refusal.exists() else FAILED.encode()
        preview.end_reading(previews.PROBLEM, reason)
