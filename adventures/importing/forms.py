import re
from io import BytesIO
from typing import IO, Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q, QuerySet
from django.http import QueryDict

from adventures.importing.sources import ModuleSource
from adventures.models import Adventure
from adventures.reading.limits import LONGEST_KEY, LONGEST_ROOM, LONGEST_TITLE, MOST_CHARACTERS
from campaigns.actions.gm_override import Answer
from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Text
from campaigns.models import Member
from rules.refusal import Refusal

# No encoding takes more than four bytes for a character.
LARGEST_TEXT_FILE = 4 * MOST_CHARACTERS + 4
PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
LONGEST_PAGES = 200
TOO_LONG = f"That is over {MOST_CHARACTERS:,} characters. Bring it in a level at a time."
WRITING_HELP = "Start a line with > for read-aloud. Give foes a stat line, or write “6 skeletons”."


class WhichOne(Refusal):
    """A browser has no plain way to take a file back out of a form."""

    answers = (Answer("Read the paste", "paste"), Answer("Read the file", "file"))


def module_in(
    data: QueryDict, file: UploadedFile | None, adventure_id: int | None
) -> tuple[ModuleSource, IO[bytes], int]:
    """What was pasted or chosen: what it is, its bytes, and how many they are."""
    text, answer = data.get("text", "").replace("\r\n", "\n"), data.get("answer")
    if file and text.strip() and answer not in ("paste", "file"):
        raise WhichOne("There is both a paste and a file.", "text")
    if file and answer != "paste":
        return _file(file, data.get("pages", "").strip(), adventure_id)
    if not text.strip():
        raise Refusal("Paste a module's text, or choose a file.", "text")
    if len(text) > MOST_CHARACTERS:
        raise Refusal(TOO_LONG, "text")
    pasted = text.encode()
    return ModuleSource(adventure_id=adventure_id), BytesIO(pasted), len(pasted)


def _file(
    file: UploadedFile, pages: str, adventure_id: int | None
) -> tuple[ModuleSource, IO[bytes], int]:
    is_pdf, size = bool(PDF.match(file.read(1024))), file.size or 0
    file.seek(0)
    if pages and not is_pdf:
        raise Refusal("Only a PDF has pages. Empty that box to read all of this file.", "pages")
    if len(pages) > LONGEST_PAGES:
        raise Refusal("That list of pages is too long. Give runs of them, such as 22-24.", "pages")
    if not is_pdf and size > LARGEST_TEXT_FILE:
        raise Refusal(f"“{file.name}” is no PDF, and is too large for text. {TOO_LONG}", "file")
    return ModuleSource(file.name or "file", is_pdf, pages, adventure_id), file, size


def _line(longest: int, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off"})
    return forms.CharField(max_length=longest, widget=widget, **options)


class RoomText(Text):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """With no `maxlength`, at which a browser would cut a paste short and say nothing."""
        return {"rows": 14}


class RoomHeadingForm(Form):
    rows: tuple[str, ...] = ("room_key title", "is_room")

    # A tap's retry key is sent as "key".
    room_key = _line(LONGEST_KEY, label="Key", required=False)
    title = _line(LONGEST_TITLE, required=False)
    is_room = forms.BooleanField(
        label="It is a room, and not an introduction or an appendix", required=False
    )


class RenameFoundRoomForm(RoomHeadingForm):
    rows = ("room_key title", "is_room", "keep_words")

    keep_words = forms.BooleanField(
        label="If words of its old name are left out, keep that name in its text",
        required=False,
        initial=True,
    )


class NewRoomForm(RoomHeadingForm):
    rows = ("room_key title", "text", "is_room")

    text = RoomText(max_length=LONGEST_ROOM, required=False, help_text=WRITING_HELP)


class RoomForm(NewRoomForm, EditForm):
    def __init__(self, data: Any, current: dict[str, Any]) -> None:
        super().__init__(data, current)
        # With nothing selected, so that a stray keystroke replaces nothing.
        self.fields["text"].widget.attrs["data-first-focus"] = "caret"


class NewAdventureForm(NewRoomForm):
    rows = ("adventure", "room_key title", "text")

    adventure = _line(LONGEST_TITLE, label="The adventure's title")
    title = _line(LONGEST_TITLE, label="Its first room", required=False)
    is_room = None  # type: ignore[assignment]


class TitleForm(Form):
    title = _line(LONGEST_TITLE)


class AdventureChoice(forms.ModelChoiceField[Adventure]):
    def label_from_instance(self, obj: Adventure) -> str:
        """An imported campaign has the name of its original, so the time tells them apart."""
        return f"{obj}, from {obj.campaign} ({obj.campaign.time})"


class CopyForm(Form):
    source = AdventureChoice(
        None,
        label="Adventure",
        empty_label=None,
        help_text="The copy has its rooms and tables, with nothing seen, slain or taken.",
        error_messages={"invalid_choice": "That is no longer one of your adventures."},
    )

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data)
        field = self.fields["source"]
        assert isinstance(field, AdventureChoice)
        field.queryset = copiable(me).select_related("campaign")


def copiable(me: Member) -> QuerySet[Adventure]:
    """Those of every campaign in which I am a GM, this one's last."""
    seats = Member.objects.filter(user=me.user_id, role=Member.Role.GM)
    mine = Adventure.objects.filter(campaign__in=seats.values("campaign"))
    return mine.alias(here=Q(campaign=me.campaign_id)).order_by("here", "title", "pk")
