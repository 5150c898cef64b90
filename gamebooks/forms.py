from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html

from campaigns.forms.base import Form
from campaigns.models import Campaign, Member, User
from gamebooks import twine
from gamebooks.library import shelf
from gamebooks.models import Book, Edition
from gamebooks.twine.source import clean_text
from rules.refusal import Refusal
from sheets.barbarians import actions
from sheets.barbarians.forms import Name, Once

FREE_PLAY = shelf.Listing("free", "Free play", "With a paper gamebook or a GM")
GONE = {"invalid_choice": shelf.GONE, "required": "Pick an adventure."}
KEEP_BOTH = "nothing"
MOST_EDITED = 200_000  # Characters.


def _described(title: str, note: str) -> str:
    return format_html('<b>{}</b> <small class="soft">{}</small>', title, note)


class PickBookForm(Once):
    book = forms.ChoiceField(label="Gamebook", widget=forms.RadioSelect, error_messages=GONE)

    def __init__(self, data: Any, books: list[shelf.Listing], pick: str = "") -> None:
        """`pick` is the key of the book to start from, or a title that only one has."""
        picked = [b for b in books if b.key == pick] or [b for b in books if b.title == pick]
        picked = picked if pick else books[:1]
        super().__init__(data, initial={"book": picked[0].key} if len(picked) == 1 else {})
        self.lost_book = not picked
        choices = {book.key: _described(book.title, book.note) for book in books}
        self.fields["book"].choices = choices  # type: ignore[attr-defined]


class StartForm(PickBookForm):
    """Everything has a default, so one tap is enough."""

    name = Name(label="Your barbarian's name")
    suggestion = Name()
    undo = forms.ChoiceField(
        widget=forms.RadioSelect,
        required=False,
        initial="forgiving",
        choices={
            "forgiving": _described("Forgiving", "Undo anything, even a roll"),
            "strict": _described("Every roll stands", "The dead stay dead"),
        },
    )
    rows = ("name", "book", "undo")

    def __init__(self, data: Any, user: User | None, pick: str = "", undo: str = "") -> None:
        super().__init__(data, [*shelf.listings(user), FREE_PLAY], pick)
        self.fields["book"].required = "book" not in self.initial
        self.fields["suggestion"].widget = forms.HiddenInput()
        self.initial["suggestion"] = self.data.get("suggestion") or actions.suggest_name()
        self.hint(name=self.initial["suggestion"])
        if undo == "strict":
            self.initial["undo"] = undo

    @property
    def game(self) -> dict[str, Any]:
        data = self.cleaned_data
        book = data["book"] or self.initial["book"]
        return {
            "name": data["name"] or data["suggestion"] or self.initial["suggestion"],
            "book": "" if book == FREE_PLAY.key else book,
            "forgiving": data["undo"] != "strict",
            "key": data["key"],
        }


class StoryForm(Form):
    """An upload or a paste. Once it is valid, `story` is what was read."""

    file = forms.FileField(
        label="Twee 3, or the HTML that Twine 2 publishes", required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "placeholder": ":: Start"}),
    )
    place = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0)
    story: shelf.StoryFile
    encoding_warning = ""

    def clean(self) -> None:
        if self.errors:
            return
        file, text, place = (self.cleaned_data[name] for name in ("file", "text", "place"))
        if file is None and not text.strip():
            raise ValidationError({"file": "Choose a file, or paste a story."})
        try:
            if file:
                # A byte over the limit is enough to be refused.
                upload = twine.read_upload(file.read(twine.MAX_BYTES + 1))
                text, place, self.encoding_warning = upload.text, None, upload.warning
            else:
                text = text.replace("\r\n", "\n")  # Browsers send line breaks as CRLF.
            self.story = shelf.read(text, place)
        except twine.SeveralStories as archive:
            self._ask_which(archive, text)
        except Refusal as refusal:
            self.add_error("file" if file else "text", str(refusal))
        else:
            self.check_story()

    def check_story(self) -> None:
        """A chance to ask about the story that was read."""

    def send_back(self, text: str, **answers: object) -> None:
        """A browser won't send the file a second time, so it comes back as a paste."""
        self.data = {"seen": self.data.get("seen"), "text": clean_text(text)} | answers

    def _ask_which(self, archive: twine.SeveralStories, text: str) -> None:
        self.send_back(text)
        self.fields["place"].label = "Which story?"
        self.fields["place"].widget = forms.Select(choices=enumerate(archive.titles))
        self.add_error("place", f"This archive holds {len(archive.titles)} stories. Pick one.")


class AddBookForm(StoryForm):
    """Once it is valid, `earlier` is the book that the story is a new version of, if any."""

    replaces = forms.CharField(
        label="Is this a new version?", widget=forms.HiddenInput, required=False
    )
    earlier: Book | None = None

    def __init__(self, data: Any, files: Any, user: User) -> None:
        super().__init__(data, files)
        self.user = user

    def check_story(self) -> None:
        books = {str(book.pk): book for book in shelf.earlier_versions(self.user, self.story)}
        same = (book for book in books.values() if self.story.has_the_words_of(book.edition))
        answer = self.cleaned_data["replaces"]
        self.earlier = next(same, None) or books.get(answer)
        if books and not self.earlier and answer != KEEP_BOTH:
            self._ask_if_it_replaces(list(books))

    def _ask_if_it_replaces(self, keys: list[str]) -> None:
        """Replacing loses the old text, and two stories can share a title."""
        titles = {listing.key: listing.title for listing in shelf.listings(self.user)}
        note = "It stays shared, and games under way go on"
        choices = {key: _described(f"Replace “{titles[key]}”", note) for key in keys}
        choices[KEEP_BOTH] = _described("Keep both", "It is another book")
        self.send_back(self.story.text, place=self.story.place, replaces=keys[0])
        self.fields["replaces"].widget = forms.RadioSelect(choices=choices.items())
        self.fields["text"].widget = forms.HiddenInput()
        del self.fields["file"]
        self.add_error(None, f"“{titles[keys[0]]}” is already on your shelf.")


class ReplaceBookForm(StoryForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, files: Any, edition: Edition) -> None:
        super().__init__(data, files, initial={"seen": edition.digest})
        self.edition = edition
        # Twee that is short enough can be mended where it is checked.
        text = clean_text(edition.text)
        if len(text) <= MOST_EDITED and not text.lstrip().startswith("<"):
            self.initial["text"] = text
            self.fields["text"].label = "Or edit it here"
            self.fields["text"].widget.attrs["rows"] = 12

    def check_story(self) -> None:
        outdated_page = self.cleaned_data["seen"] not in ("", self.edition.digest)
        if outdated_page and not self.story.has_the_words_of(self.edition):
            self.send_back(self.story.text, place=self.story.place, seen=self.edition.digest)
            self.add_error(
                "text", "The book was replaced since you opened this page. Send again to use yours."
            )


class ShareBookForm(Form):
    tables = forms.ModelMultipleChoiceField(
        Campaign.objects.none(),
        label="Everyone at these tables can play it",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "You have no seat at one of those tables."},
    )

    def __init__(self, data: Any, book: Book) -> None:
        super().__init__(data, initial={"tables": book.shared_with.all()})
        seats = Member.objects.filter(user=book.owner_id).values("campaign")
        self.tables_open = Campaign.objects.filter(pk__in=seats, solo=False).order_by("name")
        self.fields["tables"].queryset = self.tables_open  # type: ignore[attr-defined]
