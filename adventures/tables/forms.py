from typing import Any

from django import forms

from adventures.models import RandomTable
from adventures.reading import read_tables
from adventures.reading.limits import LONGEST_TITLE
from campaigns.forms.base import EditForm
from rules import random_tables
from rules.random_tables import Table
from rules.refusal import Refusal

LONGEST_TEXT = 200_000


class TableForm(EditForm):
    title = forms.CharField(
        max_length=LONGEST_TITLE, required=False, help_text="A room or a row can name it by this."
    )
    dice = forms.CharField(max_length=20, required=False)
    lines = forms.CharField(
        label="Rows",
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 12}),
        help_text="One to a line, such as “1-3 2d4 goblins”, or paste a whole table.",
    )
    rows = ("title dice", "lines")

    def __init__(self, data: Any, stored: RandomTable | None, taken: set[str]) -> None:
        """`taken` holds the titles of the adventure's other tables, case folded."""
        self.stored = stored.table if stored else Table("", "", ())
        self.taken = taken
        lines = "\n".join(f"{row.numbers} {row.text}" for row in self.stored.rows)
        super().__init__(data, {"title": self.stored.title, "dice": "", "lines": lines})
        self.hint(dice=self.stored.dice or "From the rows")
        if stored:
            self.fields["lines"].widget.attrs["data-first-focus"] = "caret"

    def table(self) -> Table:
        edits = self.edits()
        read = self._read(edits["lines"]) if "lines" in edits else self.stored
        title = (edits.get("title", self.stored.title) or read.title)[:LONGEST_TITLE]
        if not title:
            raise Refusal("Give it a title.", "title")
        if title.casefold() in self.taken:
            raise Refusal(f"This adventure already has a table called “{title}”.", "title")
        table = Table(title, edits.get("dice") or self._dice_for(read), read.rows)
        try:
            random_tables.check(table)
        except Refusal as refusal:
            raise Refusal(str(refusal), "dice") from None
        return table

    def _read(self, lines: str) -> Table:
        try:
            first, *others = read_tables(lines)
        except Refusal as refusal:
            raise Refusal(str(refusal), "lines") from None
        if others:
            raise Refusal(f"That is {len(others) + 1} tables. Give one at a time.", "lines")
        return first

    def _dice_for(self, read: Table) -> str:
        """Rows from 3 to 12 don't say whether that is 3d4, so the dice stay while they fit."""
        spans = {(t.rows[0].low, t.rows[-1].high) for t in (read, self.stored) if t.rows}
        return self.stored.dice if self.stored.rows and len(spans) == 1 else read.dice
