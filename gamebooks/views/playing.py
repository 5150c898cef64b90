"""At the table: opening and closing a book, and the saga."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.act import Act, Stale
from campaigns.exports.downloads import download
from campaigns.models import Member
from campaigns.web import Editor, Page, editor, page, seat, tap
from gamebooks.actions import playthroughs
from gamebooks.display import saga, saga_markdown
from gamebooks.forms import PickBookForm
from gamebooks.library import shelf
from sheets.barbarians import access
from sheets.barbarians.views.pages import open_sheet
from sheets.barbarians.views.playing import EDITOR, tale_as_seen

ENTRIES_SHOWN = 300


@editor()
def begin(me: Member, data: QueryDict | None, barbarian_id: int) -> Editor:
    barbarian = access.my_barbarian(me, barbarian_id)
    form = PickBookForm(data, shelf.listings(me.user))
    form.fields["book"].help_text = format_html('<a href="{}">Add a book</a>', reverse("books"))

    def save(act: Act) -> None:
        key = form.cleaned_data["book"]
        playthroughs.begin(act, barbarian, shelf.current_edition(me.user, key), key)

    return Editor(f"Where next for {barbarian}?", form, save, "Begin", template=EDITOR)


@tap()
def close(act: Act, data: QueryDict, barbarian_id: int) -> None:
    tale = tale_as_seen(act.me, data, barbarian_id)
    if not isinstance(tale, playthroughs.BookTale):
        raise Stale("No book is open.")
    tale.close(act)


@page()
def journal(me: Member, query: QueryDict, barbarian_id: int) -> Page:
    tale, context = open_sheet(me, barbarian_id)
    chapters, whole = saga.chapters(tale.barbarian, ENTRIES_SHOWN)
    context |= {"chapters": chapters, "whole": whole, "notes": tale.barbarian.notes}
    return Page("gamebooks/journal.html", context)


@require_safe
@never_cache
def saga_as_markdown(request: HttpRequest, campaign_id: int, barbarian_id: int) -> HttpResponse:
    barbarian = access.my_barbarian(seat(request, campaign_id), barbarian_id)
    return download(saga_markdown.write(barbarian), f"The saga of {barbarian}", "md")
