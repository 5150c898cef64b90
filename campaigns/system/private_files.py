"""Files that only their owner can read, written whole or not at all. Settings import this."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".wardrum-draft-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Not `tempfile`'s: on Windows that tries names for hours in a folder that it can't write."""
    folder = parent / f"{DRAFT}{secrets.token_hex(8)}"
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)  # Windows can't remove a file that is open.


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yields an empty draft, which takes the place of `file` if all goes well."""
    with scratch_folder(file.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(file)
    with suppress(OSError):  # Windows, and some network disks, can't flush a folder.
        _flush(file.parent, os.O_RDONLY)


def write(file: Path, content: bytes) -> None:
    with replacing(file) as draft:
        draft.write_bytes(content)


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, `fsync` leaves it in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Not every kind of disk can.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
