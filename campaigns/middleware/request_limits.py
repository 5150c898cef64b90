"""Turns away, before any view, requests that are too big, too many, or that no database takes."""

import logging
import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db import DataError
from django.http import Http404, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.middleware import throttling
from campaigns.views.errors import refusal_page
from campaigns.web.htmx import HtmxRequest

MB = 1024 * 1024
LARGEST_REQUEST = 128 * MB
LARGEST_FROM_A_STRANGER = MB
# In the ASGI scope when the server is only asking whether to receive a large body.
BODY_TO_COME = "wardrum.body_to_come"
LARGEST_ID = 2**63 - 1
MISFIT = re.compile(r"Python int too large to convert to SQLite|Field 'id' expected a number")
NUL = "Null characters are not allowed, and what was sent holds one. Try pasting it as plain text."


class RequestLimits(MiddlewareMixin):
    def process_request(self, request: HtmxRequest) -> HttpResponse | None:
        # Before the CSRF check, which would spool the whole upload to disk to find its token.
        length = request.headers.get("Content-Length", "")
        size = int(length[:20]) if length.isdecimal() else 0
        if size <= LARGEST_FROM_A_STRANGER:
            return None
        most = LARGEST_REQUEST if request.user.is_authenticated else LARGEST_FROM_A_STRANGER
        if size > most:
            reason = f"Send {most // MB} MB at most at a time."
            return refusal_page(request, 413, "Too large", reason)
        if BODY_TO_COME in request.META.get("asgi.scope", ()):
            return HttpResponse(status=HTTPStatus.CONTINUE)
        return None

    def process_view(
        self, request: HtmxRequest, view: Callable[..., Any], args: Any, route: dict[str, Any]
    ) -> HttpResponse | None:
        if "\0" in request.path or any(type(v) is int and v > LARGEST_ID for v in route.values()):
            raise Http404
        if request.method == "POST" and (rate := throttling.exceeded(request)):
            response = refusal_page(request, 429, "Too many tries", rate.message)
            response["Retry-After"] = rate.seconds
            return response
        sent = (*request.GET.lists(), *request.POST.lists())
        if any("\0" in text for name, values in sent for text in (name, *values)):
            return refusal_page(request, 422, "That can't be read", NUL)
        return None

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        """A value that doesn't fit its column. Django's admin passes ids on unchecked."""
        if not isinstance(error, DataError) and not MISFIT.match(str(error)):
            return None
        logging.getLogger(__name__).warning("A value didn't fit: %.200r", error)
        reason = "Something in that is too large, or isn't the number that it should be."
        return refusal_page(request, 422, "That can't be read", reason)
