"""The name that a request called this machine by."""

from django.http import HttpRequest


def host_name(request: HttpRequest) -> str:
    """The name or address that was asked for, without its port. Django has checked its form."""
    host = request.get_host().lower()
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host.partition(":")[0].removesuffix(".")
