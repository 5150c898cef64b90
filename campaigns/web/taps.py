"""From a POST to the runner and back: retry keys, typed dice and refusals."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import runner
from campaigns.act import Act, Stale
from campaigns.actions.gm_override import AskTheGM
from campaigns.log.lines import Line
from campaigns.models import Entry, Member
from campaigns.web import real_dice
from campaigns.web.access import seat
from campaigns.web.htmx import HtmxRequest
from campaigns.web.pages import View, show_result
from rules.dice import DiceNeeded, Typed
from rules.refusal import Refusal

# Where to go once an action is done. It works from the log entry, so a retry goes there too.
Then = Callable[[Entry], str]
# An answer is a new tap, with a key of its own.
NOT_RESENT = ("key", "answer")


def tap(*, gm: bool = False, then: Then | None = None) -> Callable[[Callable[..., None]], View]:
    """The decorated function takes the `Act`, the posted data and the route's arguments."""

    def decorate(do: Callable[..., None]) -> View:
        @require_POST
        @wraps(do)
        def view(request: HtmxRequest, campaign_id: int, **route: Any) -> HttpResponse:
            me = seat(request, campaign_id, gm=gm)
            try:
                return perform(request, me, lambda act: do(act, request.POST, **route), then)
            except Refusal as refusal:
                return refuse(request, refusal, campaign_id=campaign_id)

        return view

    return decorate


def perform(
    request: HtmxRequest, me: Member, action: runner.Action, then: Then | None
) -> HttpResponse:
    key = real_dice.retry_key(request.POST)
    said: list[Line] = []
    unused: dict[str, Typed] = {}

    def overheard(act: Act) -> None:
        act.lines = said
        if "roll_the_rest" in request.POST:
            act.dice.stop_asking()
        try:
            action(act)
        finally:
            unused.update(act.dice.unused)
        if any(unused.values()):
            # The table has changed since they were asked for, and their roller must hear of it.
            raise DiceNeeded([])

    typed = real_dice.typed_dice(request.POST, is_gm=me.is_gm)
    try:
        entry = runner.run(me, overheard, key=key, typed=typed)
    except DiceNeeded as needed:
        return real_dice.ask(request, key, needed.asks, said if me.is_gm else None, list(unused))
    return show_result(request, me, entry, then(entry) if then and entry else None)


def status(refusal: Refusal) -> int:
    return 409 if isinstance(refusal, Stale) else 422


def refuse(request: HttpRequest, refusal: Refusal, **context: Any) -> HttpResponse:
    """A message that the page puts beside the field at fault, leaving the form as it was typed."""
    context["refusal"] = refusal
    if isinstance(refusal, AskTheGM):
        sent = request.POST.lists()
        context["resend"] = [(n, v) for n, values in sent for v in values if n not in NOT_RESENT]
    return render(request, "campaigns/refusal.html", context, status=status(refusal))


def clean(form: forms.Form) -> dict[str, Any]:
    """A small form's data, or a refusal with its first error."""
    for name, errors in form.errors.items():
        raise Refusal(str(errors[0]), name)
    return form.cleaned_data
