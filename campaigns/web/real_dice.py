"""Asking for the faces of real dice, and reading them."""

import secrets
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.log import lines
from rules.dice import Ask, Faces
from rules.refusal import Refusal

PREFIX = "face:"
MOST_RETOLD = 4


def retry_key(data: QueryDict) -> str:
    key = data.get("key") or secrets.token_hex(12)
    if len(key) > 64 or not key.isprintable():
        raise Refusal("A retry key is 64 plain characters at most.")
    return key


def asked_for(data: QueryDict) -> bool:
    """Whether a "My dice" button was pressed, as against the standing setting."""
    return "mine" in data.getlist("dice")


def typed_faces(data: QueryDict) -> dict[str, Faces] | None:
    """The faces given so far, by label, or None if the app is to roll."""
    if not asked_for(data) and data.get("own_dice") != "always":
        return None
    return {
        name.removeprefix(PREFIX): _faces(name, texts)
        for name, texts in data.lists()
        if name.startswith(PREFIX)
    }


def _faces(name: str, texts: list[str]) -> Faces:
    words = " ".join(texts).replace(",", " ").split()
    for word in words:
        if not word.isdecimal() or len(word) > 6:
            raise Refusal(f"“{word[:20]}” isn't a number on a die.", name.removeprefix(PREFIX))
    return tuple(map(int, words))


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
    context = {
        "carried": [*carried, ("key", key)],
        "asks": [(each, range(1, each.count + 1)) for each in asks],
        "is_gm": so_far is not None,
        "asked_before": any(name.startswith(PREFIX) for name in request.POST),
        "so_far": [lines.html(line) for line in (so_far or [])[-MOST_RETOLD:]],
    }
    return render(request, "campaigns/real_dice.html", context, status=202)
