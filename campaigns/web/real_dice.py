"""Asking for real dice, in a dialog or in place on the page, and reading the answers."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.forms import results
from campaigns.log import lines
from rules.dice import Ask, Total, Typed
from rules.refusal import Refusal

PREFIX = "face:"
TOTAL_PREFIX = "total:"
MOST_RETOLD = 4


def retry_key(data: QueryDict) -> str:
    key = data.get("key") or secrets.token_hex(12)
    if len(key) > 64 or not key.isprintable():
        raise Refusal("A retry key is 64 plain characters at most.")
    return key


def asked_for(data: QueryDict) -> bool:
    """Whether a "My dice" button was pressed, as against the standing setting."""
    return "mine" in data.getlist("dice")


def is_in_place(data: QueryDict) -> bool:
    """Whether the page has room to ask for dice, and so wants no dialog."""
    return "in_place" in data


def typed_dice(data: QueryDict, *, is_gm: bool) -> dict[str, Typed] | None:
    """What has been given so far, by label, or None if the app is to roll."""
    if not (asked_for(data) or is_in_place(data) or data.get("own_dice") == "always"):
        return None
    labels = (name.removeprefix(PREFIX) for name in data if name.startswith(PREFIX))
    return {label: _read(data, label, is_gm=is_gm) for label in labels}


def _read(data: QueryDict, label: str, *, is_gm: bool) -> Typed:
    text = " ".join(data.getlist(PREFIX + label))
    if is_in_place(data):
        return results.read_roll(text, label, may_state=is_gm)
    faces = tuple(results.read_number(word, label) for word in results.words_of(text))
    if not (total := data.get(TOTAL_PREFIX + label, "").strip()):
        return faces
    if faces:
        raise Refusal("Give the faces or their total, not both.", label)
    return Total(results.read_number(total, label))


def is_about_dice(refusal: Refusal, data: QueryDict) -> bool:
    return f"{PREFIX}{refusal.field}" in data


def ask(
    request: HttpRequest, key: str, asks: Sequence[Ask], so_far: list[lines.Line] | None
) -> HttpResponse:
    """A form that sends the same request again, with these dice added.

    Only the GM gets `so_far`, what the dice before these did, and what each roll needs.
    """
    carried = [
        (name, value) for name, values in request.POST.lists() for value in values if name != "key"
    ]
    context: dict[str, Any] = {
        "carried": [*carried, ("key", key)],
        "asks": [(each, range(1, each.count + 1)) for each in asks],
        "is_gm": so_far is not None,
        "asked_before": any(name.startswith(PREFIX) for name in request.POST),
        "so_far": [lines.html(line) for line in (so_far or [])[-MOST_RETOLD:]],
    }
    if is_in_place(request.POST):
        names = [PREFIX + each.label for each in asks]
        context["results"] = results.form_for(asks, names, is_gm=so_far is not None)
        return render(request, "campaigns/more_dice.html", context, status=202)
    return render(request, "campaigns/real_dice.html", context, status=202)
