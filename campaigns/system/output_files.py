"""Where a command may write the file that it was asked for."""

from collections.abc import Callable
from pathlib import Path

from campaigns.system import secret_key
from rules.refusal import Refusal

OWN_FILES = ("wardrum.sqlite3", "lock.sqlite3", "temporary.sqlite3", secret_key.NAME)
# With the key in the environment, there is only the lock.
SIGNS_OF_A_DATA_FOLDER = (secret_key.NAME, "lock.sqlite3")


def destination(file: Path, wanted: str, is_an_earlier_one: Callable[[Path], bool]) -> Path:
    """`file`, or what it links to, if that is new, empty, or an earlier one of what is `wanted`."""
    file = file.resolve()
    in_a_data_folder = any((file.parent / name).exists() for name in SIGNS_OF_A_DATA_FOLDER)
    if in_a_data_folder and file.name.casefold().startswith(OWN_FILES):
        raise Refusal("That is one of Wardrum's own files. Choose another name.")
    if file.exists() and not file.is_file():
        raise Refusal("That is a folder or a device. Give the name of a file.")
    if file.exists() and file.stat().st_size and not is_an_earlier_one(file):
        raise Refusal(
            f"That file isn't {wanted}, and would be lost. Choose another name, or remove it first."
        )
    return file
