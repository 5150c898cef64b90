"""A line of a module, as the steps of reading pass it on."""

from dataclasses import dataclass

from rules.random_tables import Table


@dataclass(frozen=True)
class Line:
    """Never blank, unless it stands for a table."""

    text: str
    after_blank: bool = False
    # Kept as it is: a map drawn in a fence, or a table that can't be rolled on.
    is_verbatim: bool = False
    table: Table | None = None
