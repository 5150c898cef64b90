"""An uploaded campaign, kept in the data folder while its importer picks a seat. One a person."""

import json
import secrets
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings

from campaigns.models import User
from campaigns.system import private_files

KEPT_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class Upload:
    file: Path
    seats: dict[int, str]
    # So that an answer about one file is never taken for the next.
    token: str


def _folder(user: User) -> Path:
    return Path(settings.DATA, "imports", str(user.pk))


def keep(user: User, file: IO[bytes], seats: dict[int, str]) -> None:
    discard(user)
    folder = _folder(user)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.seek(0)
    private_files.write(folder / "export.json", file.read())
    question = {"seats": list(seats.items()), "token": secrets.token_hex(8)}
    private_files.write(folder / "question.json", json.dumps(question).encode())


def find(user: User) -> Upload | None:
    try:
        question = json.loads((_folder(user) / "question.json").read_bytes())
    except FileNotFoundError:
        return None
    return Upload(_folder(user) / "export.json", dict(question["seats"]), question["token"])


def discard(user: User) -> None:
    shutil.rmtree(_folder(user), ignore_errors=True)


def discard_abandoned() -> None:
    for folder in Path(settings.DATA).glob("imports/*"):
        if folder.stat().st_mtime < time.time() - KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
