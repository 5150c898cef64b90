from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For annotations: any request, with what django-htmx's middleware adds to it."""

    htmx: HtmxDetails
