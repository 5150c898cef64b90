"""Undoing several actions at once takes back the play, and keeps the text that people wrote."""

from campaigns.models import Entry, Member
from campaigns.undo.steps import UndoStep, first_in_the_way


class CannotKeepText(Exception):
    def __init__(self, entry: Entry) -> None:
        self.entry = entry


def without_written_text(me: Member, chosen: UndoStep, later: list[UndoStep]) -> list[UndoStep]:
    """Those of the `later` steps that go with the `chosen` one, less their writing."""
    later = _keep_rows_written_on(me, chosen, later)
    rows_going = {ref for step in [chosen, *later] for ref in step.added}
    rows_going -= {ref for step in later for ref, name in step.writing if name == "archived"}
    going = []
    for step in later:
        bound = {cell for cell in step.writing if cell in chosen.cells or cell[0] in rows_going}
        if bound and step.entry.member_id != me.pk:
            raise CannotKeepText(step.entry)
        rest = UndoStep.of(step.entry, leaving=step.writing - bound)
        if rest.changes or not step.writing:
            going.append(rest)
    return going


def _keep_rows_written_on(me: Member, chosen: UndoStep, later: list[UndoStep]) -> list[UndoStep]:
    """A character made meanwhile stays if it has notes, and stands on nothing that is going."""
    others = [step for step in later if step.entry.member_id != me.pk]
    written_on = {ref for step in others for ref, name in step.writing if name != "archived"}
    going: list[UndoStep] = []
    for step in reversed(later):
        if not step.added & written_on or first_in_the_way([chosen, *going], [step]):
            going.insert(0, step)
    return going
