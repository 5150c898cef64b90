"""The shelf, and an author's page for each book: its check, sharing and replacing."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.web.access import signed_in
from campaigns.web.form_pages import form_page, form_view, posted
from gamebooks.forms import AddBookForm, ReplaceBookForm, ShareBookForm, StoryForm
from gamebooks.library import odds, shelf
from gamebooks.models import Book
from rules.refusal import Refusal


def _my_book(request: HttpRequest, book_id: int) -> Book:
    mine = signed_in(request).books.select_related("edition").defer("edition__source")
    book = mine.filter(pk=book_id).first()
    if book is None:
        raise Http404("That book isn't on your shelf.")
    return book


def _name_the_encoding(request: HttpRequest, form: StoryForm) -> None:
    """Now or never, since a story is stored, or sent back with a question, as UTF-8."""
    form.is_valid()
    if form.encoding_warning:
        messages.warning(request, form.encoding_warning)


@form_view
def index(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = AddBookForm(posted(request), request.FILES or None, user)
    _name_the_encoding(request, form)
    if form.is_valid():
        if form.earlier and form.earlier.edition.digest != form.story.digest:
            return _replace(request, form.earlier, form.story)
        try:
            return redirect(shelf.add(user, form.story))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return form_page(request, "gamebooks/shelf.html", form=form, books=shelf.listings(user))


@form_view
def check(request: HttpRequest, book_id: int) -> HttpResponse:
    """A POST replaces the book."""
    book = _my_book(request, book_id)
    form = ReplaceBookForm(posted(request), request.FILES or None, book.edition)
    _name_the_encoding(request, form)
    if form.is_valid():
        return _replace(request, book, form.story)
    return form_page(
        request,
        "gamebooks/book.html",
        form=form,
        book=book,
        reading=shelf.parsed(book.edition.digest),
        outdated=shelf.is_outdated(book.edition.digest),
        sharing=ShareBookForm(None, book),
        **_in_words(book, book.edition.odds),
    )


@require_POST
def reread(request: HttpRequest, book_id: int) -> HttpResponse:
    """Replace a book with its own text, as today's reader reads it."""
    book = _my_book(request, book_id)
    if not shelf.is_outdated(book.edition.digest):
        return redirect(book)
    return _replace(request, book, shelf.read(book.edition.text, book.edition.story))


def _replace(request: HttpRequest, book: Book, story: shelf.StoryFile) -> HttpResponse:
    shelf.replace(book, story)
    messages.success(request, "Replaced. Games under way keep the version they began with.")
    return redirect(book)


@require_POST
def work_out_odds(request: HttpRequest, book_id: int) -> HttpResponse:
    book = _my_book(request, book_id)
    found = None if shelf.parsed(book.edition.digest).errors else odds.work_out(book.edition)
    context = {"book": book, "busy": True} | _in_words(book, found)
    return render(request, "gamebooks/odds.html", context)


def _in_words(book: Book, found: dict[str, Any] | None) -> dict[str, Any]:
    if shelf.parsed(book.edition.digest).errors:
        return {"odds": {"why": "Mend the errors first, since they change the odds."}}
    if found is None or found.get("win_chance") is None:
        return {"odds": found}
    deadliest = [(passage, f"{risk:.1%}") for passage, risk in found["deadliest"]]
    return {"odds": found, "chance": f"{found['win_chance']:.1%}", "deadliest": deadliest}


@require_POST
def share(request: HttpRequest, book_id: int) -> HttpResponse:
    book = _my_book(request, book_id)
    form = ShareBookForm(request.POST, book)
    if form.is_valid():
        book.shared_with.set(tables := form.cleaned_data["tables"])
        names = ", ".join(map(str, tables))
        messages.success(request, f"Shared with {names}." if names else "Only you can play it.")
    else:
        messages.error(request, str(form.errors["tables"][0]))
    return redirect(book)


@require_POST
def remove(request: HttpRequest, book_id: int) -> HttpResponse:
    book = _my_book(request, book_id)
    messages.success(request, f"{book} is off your shelf. Games under way go on.")
    shelf.remove(book)
    return redirect("books")
