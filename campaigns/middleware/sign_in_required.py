from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest
from django.shortcuts import resolve_url
from django_htmx.http import HttpResponseClientRedirect

from campaigns.web.htmx import HtmxRequest


class SignInRequired(LoginRequiredMiddleware):
    """Every view is closed to strangers unless it is marked `login_not_required`."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if cast(HtmxRequest, request).htmx:
            # htmx would follow a redirect, and swap the sign-in page into the one that is open.
            return HttpResponseClientRedirect(resolve_url("sign-in"), status=401)
        return super().handle_no_permission(request, view_func)
