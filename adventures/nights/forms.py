from adventures.models.nights import LONGEST_TEXT
from campaigns.forms.base import EditForm
from campaigns.forms.fields import Text
from sheets.forms.notes import NotesForm


class LongNotesForm(NotesForm):
    text = Text(strip=False, max_length=LONGEST_TEXT)


class RecapForm(EditForm):
    recap = Text(rows=14, required=True, max_length=LONGEST_TEXT)
