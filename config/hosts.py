"""Refuses host names that aren't this machine's, which is what stops DNS rebinding."""

import ipaddress
import socket
from collections.abc import Callable, Iterable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaigns.system.host_names import host_name

Handler = Callable[[HttpRequest], HttpResponse]


def _is_among(domain: str, patterns: Iterable[str]) -> bool:
    """As in `ALLOWED_HOSTS`: "*" is any name, and a leading dot takes in subdomains."""
    return any(
        pattern in ("*", domain) or (pattern.startswith(".") and f".{domain}".endswith(pattern))
        for pattern in map(str.lower, patterns)
    )


@lru_cache(maxsize=64)
def _is_local(domain: str) -> bool:
    try:
        ipaddress.ip_address(domain)
    except ValueError:
        machine = socket.gethostname().lower().split(".")[0]
        return _is_among(domain, [".localhost", ".local", machine, f"{machine}.lan"])
    return True


def check_host(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        domain = host_name(request)
        if _is_local(domain) or _is_among(domain, settings.EXTRA_HOSTS):
            return get_response(request)
        return HttpResponse(render_to_string("unknown_host.html", {"host": domain}), status=400)

    return middleware
