"""The install's secret key, kept in its data folder. Settings import this, so no models."""

import secrets
from pathlib import Path

from campaigns.system import private_files

NAME = "secret-key"


def read(data: Path) -> str:
    if not (data / NAME).exists():
        write(data, secrets.token_urlsafe(50))
    return (data / NAME).read_text(encoding="utf-8").strip()


def write(data: Path, key: str) -> None:
    private_files.write(data / NAME, key.encode())
