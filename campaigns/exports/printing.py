"""Pages for printing. They are read once, so they have no stream and no revision."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.web import Page, seat
from campaigns.web.pages import View


def printout(*, gm: bool = False) -> Callable[[Callable[..., Page]], View]:
    """The decorated function takes my seat and the route's arguments."""

    def decorate(build: Callable[..., Page]) -> View:
        @require_safe
        @never_cache
        @wraps(build)
        def view(request: HttpRequest, campaign_id: int, **route: Any) -> HttpResponse:
            me = seat(request, campaign_id, gm=gm)
            built = build(me, **route)
            table = me.campaign
            frame = {} if table.solo else {"campaign": table.name, "time": table.time}
            return render(request, built.template, frame | built.context)

        return view

    return decorate


def excerpt(text: str, most: int) -> str:
    """Prose as one paragraph, so that its length says how much room it takes."""
    return Truncator(" ¶ ".join(filter(None, map(str.strip, text.splitlines())))).chars(most)
