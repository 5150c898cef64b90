"""Holds django-axes to its limit when many passwords are tried at once.

It counts a wrong password only after checking it, so guesses that arrive together, at one server
or several, would all be checked. Those that are under way are counted here.
"""

import hashlib
import secrets
import unicodedata
from contextlib import suppress
from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from axes.helpers import get_client_ip_address
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.middleware.throttling import SIGN_IN_ROUTES
from campaigns.system import temporary
from campaigns.views.errors import refusal_page
from campaigns.web.htmx import HtmxRequest

UNDER_WAY = "wardrum.guess"
# Only a server that dies while it checks a password leaves one to expire.
LONGEST_SECONDS = 60
AT_ONCE = "Too many passwords are being tried for that name at once. Try again in a moment."


class GuessesUnderWay(MiddlewareMixin):
    def process_view(self, request: HtmxRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        if request.method != "POST" or not route or route.view_name not in SIGN_IN_ROUTES:
            return None
        # As Django's form reads it.
        name = unicodedata.normalize("NFKC", request.POST.get("username", "").strip())
        who = hashlib.sha256(f"{get_client_ip_address(request)} {name}".encode()).hexdigest()
        request.META[UNDER_WAY] = mine = f"guess/{who}/{secrets.token_hex(8)}"
        temporary.put(mine, b"", LONGEST_SECONDS)
        # In this order, a guess that ends meanwhile is counted twice rather than missed.
        under_way = len(temporary.keys(f"guess/{who}/"))
        wrong = AxesProxyHandler.get_failures(request, {"username": name})
        # At the limit, axes itself refuses it, and says for how long.
        if wrong < settings.AXES_FAILURE_LIMIT < wrong + under_way:
            return refusal_page(request, 429, "Too many tries", AT_ONCE)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if mine := request.META.get(UNDER_WAY):
            with suppress(Error):  # The view's own answer is the true one.
                temporary.delete(mine)
        return response
