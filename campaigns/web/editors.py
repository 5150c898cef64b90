"""Forms that are fetched when they are opened, and saved through the runner."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.act import Act
from campaigns.actions.gm_override import AskTheGM
from campaigns.web import real_dice
from campaigns.web.access import seat
from campaigns.web.htmx import HtmxRequest
from campaigns.web.pages import View
from campaigns.web.taps import Then, perform, refuse, status
from rules.refusal import Refusal


@dataclass(frozen=True)
class Editor:
    title: str
    form: forms.BaseForm
    save: Callable[[Act], object]
    button: str = "Save"
    # Whether to offer real dice.
    rolls: bool = False
    remove_url: str = ""
    # For a box whose `list` is "suggestions".
    suggestions: tuple[str, ...] = ()
    template: str = "campaigns/editor.html"
    context: dict[str, Any] = field(default_factory=dict)


class _Invalid(Refusal):
    """The form already holds its errors."""


def editor(
    *, gm: bool = False, then: Then | None = None, with_query: bool = False
) -> Callable[[Callable[..., Editor]], View]:
    """The decorated function takes my seat, the posted data or None, and the route's arguments."""

    def decorate(build: Callable[..., Editor]) -> View:
        @require_http_methods(["GET", "POST"])
        @never_cache
        @wraps(build)
        def view(request: HtmxRequest, campaign_id: int, **route: Any) -> HttpResponse:
            me = seat(request, campaign_id, gm=gm)
            opened = None
            if with_query:
                route["query"] = request.GET

            def save(act: Act) -> None:
                # Built under the lock, so that its rows are current.
                nonlocal opened
                opened = build(me, request.POST, **route)
                if not opened.form.is_valid():
                    raise _Invalid("")
                opened.save(act)

            try:
                if request.method == "POST":
                    return perform(request, me, save, then)
                opened = build(me, None, **route)
                _suggest(opened.form, request)
                return show(request, opened)
            except Refusal as refusal:
                is_a_question = isinstance(refusal, AskTheGM)
                if not opened or is_a_question or real_dice.is_about_dice(refusal, request.POST):
                    return refuse(request, refusal)
                if not isinstance(refusal, _Invalid):
                    name = refusal.field if refusal.field in opened.form.fields else None
                    opened.form.add_error(name, str(refusal))
                return show(request, opened, status(refusal))

        return view

    return decorate


def _suggest(form: forms.BaseForm, request: HttpRequest) -> None:
    """Let a form start from what the page had picked."""
    if suggest := getattr(form, "suggest", None):
        suggest(request.GET)


def show(request: HttpRequest, opened: Editor, status: int = 200) -> HttpResponse:
    context = {"editor": opened, "form": opened.form} | opened.context
    return render(request, opened.template, context, status=status)
