"""For a form that has a page to itself, and is posted without htmx or the runner."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

form_view = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> object:
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """A POST that ends up back at its form has failed."""
    return render(request, template, context, status=422 if request.method == "POST" else 200)
