"""An uploaded campaign, kept for a day while its importer picks a seat. One a person."""

import io
import json
import secrets
from dataclasses import dataclass
from typing import IO

from campaigns.models import User
from campaigns.system import temporary
from rules.refusal import Refusal


@dataclass(frozen=True)
class Upload:
    user: User
    seats: dict[int, str]
    # So that an answer about one file is never taken for the next.
    token: str

    def open(self) -> IO[bytes]:
        content = temporary.get(_key(self.user, self.token))
        if content is None:
            raise Refusal("That file is no longer waiting. Upload it again.")
        return io.BytesIO(content)


def _key(user: User, name: str = "") -> str:
    return f"upload/{user.pk}/{name}"


def keep(user: User, file: IO[bytes], seats: dict[int, str]) -> None:
    discard(user)
    token = secrets.token_hex(8)
    file.seek(0)
    temporary.put(_key(user, token), file.read(), temporary.DAY)
    question = {"seats": list(seats.items()), "token": token}
    temporary.put(_key(user, "question"), json.dumps(question).encode(), temporary.DAY)


def find(user: User) -> Upload | None:
    if stored := temporary.get(_key(user, "question")):
        question = json.loads(stored)
        return Upload(user, dict(question["seats"]), question["token"])
    return None


def discard(user: User) -> None:
    temporary.delete(_key(user))
