import sqlite3
import sys

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.views import defaults

from adventures.reading.limits import MOST_CHARACTERS
from campaigns.web.htmx import HtmxRequest

# PostgreSQL's states for a lost connection, a deadlock, too many connections and a shutdown.
PASSING = ("08", "40", "53300", "57P")
AWAY = "Wardrum can't reach its database just now. Try again in a moment."
UNSAVED = (
    "Wardrum couldn't save that, so nothing was changed. Its disk may be full: "
    "tell whoever runs it, then try again."
)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django turns a huge paste away before any form sees it, so the cause is named here."""
    if not isinstance(exception, RequestDataTooBig):
        return defaults.bad_request(request, exception)
    reason = (
        "That is too much text to take at once. A story can be 5 MB at most, "
        f"and a module {MOST_CHARACTERS:,} characters."
    )
    context = {"title": "Too large", "refusal": reason}
    return HttpResponseBadRequest(render_to_string("error.html", context))


def server_error(request: HtmxRequest) -> HttpResponse:
    """The browser resends a tap that gets 503, so that is only for what will pass by itself."""
    error = sys.exception()
    if not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    status, title, reason = (
        (503, "One moment", AWAY) if _passes(error) else (507, "Not saved", UNSAVED)
    )
    # Rendered without the request, whose user is in the database.
    template = "campaigns/refusal.html" if request.htmx else "error.html"
    page = render_to_string(template, {"title": title, "refusal": reason})
    return HttpResponse(page, status=status)


def _passes(error: OperationalError | InterfaceError) -> bool:
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    # Without a state, PostgreSQL never answered at all.
    state = getattr(cause, "sqlstate", None)
    return state is None or bool(state.startswith(PASSING))
