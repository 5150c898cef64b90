"""The install's secret key: in its data folder, unless the environment gives one.

Settings import this, so no models.
"""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from campaigns.system import private_files

NAME = "secret-key"
VARIABLE = "WARDRUM_SECRET_KEY"
SHORTEST, FEWEST_DIFFERENT = 50, 10
WEAK = (
    f"{VARIABLE} is too easy to guess. It needs {SHORTEST} or more random characters. "
    f"To keep an install's sign-ins, use what is in the file `{NAME}` in its data folder. "
    "For a new install, `openssl rand -hex 32` makes one."
)


def from_environment() -> str:
    """Or "" if it gives none."""
    key = os.environ.get(VARIABLE, "").strip()
    is_short = len(key) < SHORTEST or len(set(key)) < FEWEST_DIFFERENT
    repeats_itself = key in (key + key)[1:-1]
    if key and (is_short or repeats_itself or key.startswith("django-insecure-")):
        raise ImproperlyConfigured(WEAK)
    return key


def read(data: Path) -> str:
    if not (data / NAME).exists():
        write(data, secrets.token_urlsafe(50))
    return (data / NAME).read_text(encoding="utf-8").strip()


def write(data: Path, key: str) -> None:
    private_files.write(data / NAME, key.encode())
