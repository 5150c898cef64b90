"""Asking for real dice, in a dialog or in place on the page, and reading the answers."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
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


def _as_typed(data: QueryDict, label: str) -> str:
    return " ".join([*data.getlist(PREFIX + label), *data.getlist(TOTAL_PREFIX + label)]).strip()


def _take_like(wanted: Ask, dropped: dict[str, str]) -> str:
    """What was typed for the same sort of roll, such as damage to a foe who has since fallen."""
    sort = wanted.label.rpartition(": ")[2]
    like = next((label for label in dropped if label.rpartition(": ")[2] == sort), None)
    return dropped.pop(like) if like else ""


def ask(
    request: HttpRequest,
    key: str,
    asks: Sequence[Ask],
    so_far: list[lines.Line] | None,
    unused: Sequence[str],
) -> HttpResponse:
    """A form that sends the same request again, with these dice added.

    Only the GM gets `so_far`, what the dice before these did, and what each roll needs.
    `unused` has the labels of rolls that were asked for earlier, and are no longer wanted.
    """
    dropped = {label: _as_typed(request.POST, label) for label in unused}
    left_out = {"key", *(prefix + label for label in unused for prefix in (PREFIX, TOTAL_PREFIX))}
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in left_out
    ]
    context: dict[str, Any] = {
        "carried": [*carried, ("key", key)],
        "asks": [(each, range(1, each.count + 1)) for each in asks],
        "dropped": list(dropped.items()),
        "is_gm": so_far is not None,
        "asked_before": any(name.startswith(PREFIX) for name in request.POST),
        "so_far": [lines.html(line) for line in (so_far or [])[-MOST_RETOLD:]],
    }
    if is_in_place(request.POST):
        names = [PREFIX + each.label for each in asks]
        form = results.form_for(asks, names, is_gm=so_far is not None)
        boxes = [
            replace(box, value=_take_like(each, dropped))
            for each, box in zip(asks, form.boxes, strict=True)
        ]
        context["results"] = replace(form, boxes=tuple(boxes))
        return render(request, "campaigns/more_dice.html", context, status=202)
    return render(request, "campaigns/real_dice.html", context, status=202)
