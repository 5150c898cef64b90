"""Telling apart, wherever the admin offers a choice, people and rows that share a name."""

from collections import Counter
from typing import Any

from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.utils.text import Truncator

from campaigns.models import User


def describe(user: User) -> str:
    """Such as "Sam (guest no. 12, at The Barrow)". Only a name to sign in with is unique."""
    tables = user.seats.filter(campaign__solo=False, campaign__archived=False)
    names = ", ".join(tables.order_by("campaign__name").values_list("campaign__name", flat=True))
    facts = [f"guest no. {user.pk}"] if user.is_guest else []
    if names:
        facts.append(f"at {Truncator(names).chars(60)}")
    return f"{user} ({', '.join(facts)})" if facts else str(user)


class Suggestions(AutocompleteJsonView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        self.uses = Counter(map(str, context["object_list"]))
        return context

    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        text = describe(obj) if isinstance(obj, User) else str(obj)
        if self.uses[text] > 1:
            text = f"{text} (no. {obj.pk})"
        return {"id": str(getattr(obj, to_field_name)), "text": text}
