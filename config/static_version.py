"""The version in static files' addresses. It comes from their content, so all servers agree."""

import hashlib
from pathlib import Path

import django


def digest(folder: Path) -> str:
    """One for all the files, so that modules and stylesheets can name each other relatively."""
    whole = hashlib.sha256(django.__version__.encode())  # For the admin's files.
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("[!.]*")}
    for name, file in sorted(files.items()):
        if file.is_file():
            whole.update(name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return whole.hexdigest()[:12]
