"""Live pages: whole on a visit, and after that only the regions that have changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, push_url

from campaigns.display.viewer import viewer
from campaigns.log.history import History, shared_feed
from campaigns.models import Entry, Member
from campaigns.snapshot import shared
from campaigns.web import regions
from campaigns.web.access import check_role, seat
from campaigns.web.htmx import HtmxRequest

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Page:
    template: str
    context: dict[str, Any] = field(default_factory=dict)


# Given my seat, the query string and the route's arguments: a page, or a URL to go to instead.
Builder = Callable[..., Page | str]
_builders: dict[View, tuple[Builder, bool]] = {}


def page(*, gm: bool = False) -> Callable[[Builder], View]:
    def decorate(build: Builder) -> View:
        @require_safe
        @never_cache
        @wraps(build)
        def view(request: HtmxRequest, campaign_id: int, **route: Any) -> HttpResponse:
            me = seat(request, campaign_id, gm=gm)
            if request.headers.get("Wardrum-Revision") == str(me.revision):
                return _answer(me, "", status=204)
            if not request.htmx:
                get_token(request)  # Sets the cookie that every tap sends back.
            me.campaign = shared.for_pages(me.campaign)
            built = build(me, request.GET, **route)
            if isinstance(built, str):
                return redirect(built)
            html = _for_this_browser(request, _draw(request, me, built))
            if _held(request) and regions.is_empty(html):
                return _answer(me, "", status=204)
            return _answer(me, html)

        _builders[view] = (build, gm)
        return view

    return decorate


def show_result(
    request: HtmxRequest, me: Member, entry: Entry | None, url: str | None = None
) -> HttpResponse:
    """Answer an action with `url`, or else with whichever page it was taken from.

    That is how the sheet and the tracker share one damage action without knowing of each other.
    """
    table = me.campaign.get_absolute_url  # Most taps never need it.
    if not request.htmx:
        return redirect(url or table())
    try:
        current = urlsplit(request.htmx.current_url or table())
    except ValueError:
        current = urlsplit(table())
    here = f"{current.path}?{current.query}".rstrip("?")
    me.campaign = shared.for_pages(me.campaign)
    target = url or here
    built: Page | str | None = target
    while isinstance(built, str):
        target = built
        try:
            built = _build(me, target)
        except (Http404, PermissionDenied):  # The action took the page away.
            built = table()
    if built is None:
        return HttpResponseClientRedirect(target)
    html = _draw(request, me, built, entry)
    if target == here:
        return _answer(me, _for_this_browser(request, html))
    return push_url(_answer(me, regions.whole(html)), target)


def _build(me: Member, url: str) -> Page | str | None:
    path, _, query = url.partition("?")
    match = resolve(path)
    route = dict(match.kwargs)
    if match.func not in _builders or route.pop("campaign_id") != me.campaign_id:
        return None
    build, gm = _builders[match.func]
    check_role(me, gm=gm)
    return build(me, QueryDict(query), **route)


def _draw(request: HtmxRequest, me: Member, built: Page, entry: Entry | None = None) -> str:
    history = History(me)
    context = {
        "frame": "campaigns/bare.html" if request.htmx else "campaigns/shell.html",
        "viewer": viewer(me, history),
        "feed": partial(shared_feed, me.campaign, me.is_gm),
        "said": history.tell_entry(entry) if entry and not entry.quiet else None,
    }
    return render_to_string(built.template, context | built.context, request)


def _held(request: HtmxRequest) -> list[str]:
    return request.headers.get(regions.HEADER, "").split() if request.htmx else []


def _for_this_browser(request: HtmxRequest, html: str) -> str:
    held = _held(request)
    return regions.patch(html, frozenset(held)) if held else regions.whole(html)


def _answer(me: Member, html: str, status: int = 200) -> HttpResponse:
    return HttpResponse(html, status=status, headers={"Wardrum-Revision": me.revision})
