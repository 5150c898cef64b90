"""A plain form acts once, however often a double tap or a reload sends it.

A form that acts ends in a redirect, and the same form sent again gets the same redirect. Django
masks the CSRF token anew for each page, so the same words on a fresh page are a new form.
Taps have retry keys instead.
"""

import hashlib
import json
from contextlib import suppress
from datetime import timedelta
from time import sleep
from typing import Any, TypeVar

from django.contrib import messages
from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.views.csrf import csrf_failure as stale_page

from campaigns.models import SentForm
from campaigns.signed_in import SessionStore
from campaigns.views.errors import refusal_page
from campaigns.web.htmx import HtmxRequest

View = TypeVar("View")

REMEMBERED = timedelta(minutes=10)
PAUSE_SECONDS, MOST_PAUSES = 0.2, 150
FIRST_SENDING = "wardrum.sent_form"
REPEATED = "That was sent twice. Only the first counted."
UNFINISHED = (
    "That was sent a moment ago and hasn't finished, so it wasn't started again. "
    "Reload this page in a minute to see how it went."
)


class OncePerForm(MiddlewareMixin):
    """It works in `process_view`, so that the CSRF check has passed."""

    def process_view(self, request: HtmxRequest, view: Any, *route: Any) -> HttpResponse | None:
        if getattr(view, "repeatable", False) or not (digest := _digest(request)):
            return None
        browser = _keyed(request.META.get("CSRF_COOKIE", ""))
        # Only a browser's latest form is kept: after any other, the same one is meant afresh.
        earlier = Q(browser=browser) & ~Q(digest=digest) & ~Q(led_to="")
        SentForm.objects.filter(earlier | Q(at__lt=timezone.now() - REMEMBERED)).delete()
        for _ in range(MOST_PAUSES):
            sent, is_first = SentForm.objects.get_or_create({"browser": browser}, digest=digest)
            if is_first:
                request.META[FIRST_SENDING] = digest
                return None
            if sent.led_to:
                _resume_session(request, sent)
                return _same_answer(request, sent)
            sleep(PAUSE_SECONDS)
        return refusal_page(request, 409, "Still working on it", UNFINISHED)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if digest := request.META.get(FIRST_SENDING):
            with suppress(DatabaseError):  # The view's own answer is the true one.
                _remember(request, response, SentForm.objects.filter(digest=digest))
        return response


def repeatable(view: View) -> View:
    """For a download, which changes nothing and must work when the database can't be written."""
    vars(view)["repeatable"] = True
    return view


def csrf_failure(request: HtmxRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the CSRF token, so the second tap on a form that did so ends up here."""
    answered = SentForm.objects.filter(at__gte=timezone.now() - REMEMBERED).exclude(led_to="")
    if sent := answered.filter(digest=_digest(request)).first():
        return _same_answer(request, sent)
    return stale_page(request, reason)


def _remember(request: HttpRequest, response: HttpResponse, sent: QuerySet[SentForm]) -> None:
    if not isinstance(response, HttpResponseRedirect):
        sent.delete()
        return
    session_key = ""
    if request.session.modified and request.session.session_key:
        request.session.save()  # Before a second sending, which may be waiting, reads it.
        session_key = request.session.session_key
    sent.update(led_to=response.url, session_key=session_key, at=timezone.now())


def _resume_session(request: HttpRequest, sent: SentForm) -> None:
    """A browser drops the first answer when it sends again, and its cookies with it."""
    if sent.session_key and request.session.exists(sent.session_key):
        request.session = SessionStore(sent.session_key)
        request.session.modified = True
        rotate_token(request)


def _same_answer(request: HttpRequest, sent: SentForm) -> HttpResponse:
    messages.info(request, REPEATED)
    return HttpResponseRedirect(sent.led_to)


def _digest(request: HtmxRequest) -> str:
    """Of everything that a plain form sent, or "" for any other request."""
    if request.htmx or "csrfmiddlewaretoken" not in request.POST:
        return ""
    sent: list[object] = [request.get_full_path(), *request.POST.lists()]
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            sent.append([name, upload.name, hashlib.sha256(upload.read()).hexdigest()])
            upload.seek(0)
    return _keyed(json.dumps(sent))


def _keyed(text: str) -> str:
    return salted_hmac("sent form", text, algorithm="sha256").hexdigest()
