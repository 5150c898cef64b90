from django.http import HttpResponse
from django.shortcuts import render

from campaigns.web.htmx import HtmxRequest


def forbidden(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "Not yours to open", exception, "You aren't allowed to do that.")


def not_found(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return _error(request, 404, "Nothing here", exception, "There is no page at this address.")


def _error(
    request: HtmxRequest, status: int, title: str, exception: Exception, otherwise: str
) -> HttpResponse:
    # Our own exceptions carry a sentence. The URL resolver's carries its patterns.
    reason = exception.args[0] if exception.args else None
    return refusal_page(request, status, title, reason if isinstance(reason, str) else otherwise)


def refusal_page(request: HtmxRequest, status: int, title: str, reason: str) -> HttpResponse:
    context = {"title": title, "refusal": reason}
    template = "campaigns/refusal.html" if request.htmx else "error.html"
    return render(request, template, context, status=status)
