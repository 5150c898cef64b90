"""`{% rule "P8 P12" %}`: a small link from any page to the rules that apply there."""

from functools import cache

from django.template import Context, Library
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from reference import book

register = Library()


@register.simple_tag(takes_context=True)
def rule(context: Context, ids: str | None) -> str:
    """With no ids there is no link. An unknown one raises `KeyError`."""
    if not ids:
        return ""
    if "editor" in context:
        # The editor may be in the first dialog, and what has been typed there must survive.
        return _link(ids, "#rule-slot")
    return _link(ids, "#dialog-slot" if "viewer" in context else "")


@cache
def _link(ids: str, slot: str) -> SafeString:
    rules = [rule for each in ids.split() for rule in _rules_for(each)]
    noun = "Rules" if len(rules) > 1 else "Rule"
    name = f"{noun}: {'; '.join(each.title for each in rules)}"
    link = format_html(
        '<a class="rule-link" href="{0}" hx-boost="false" title="{1}" aria-label="{1}">?</a>',
        rules[0].url,
        name,
    )
    if not slot:
        return link
    # The span asks, since taps.js takes any request from an <a> for a move to a new page.
    return format_html(
        '<span class="rule-ask" hx-get="{}" hx-target="{}" hx-trigger="click prevent">{}</span>',
        reverse("rules-excerpt", args=["+".join(rule.id for rule in rules)]),
        slot,
        link,
    )


def _rules_for(id_: str) -> list[book.Rule]:
    """A letter alone stands for its whole chapter."""
    if id_.isalpha():
        return book.rules()[f"{id_}1"].chapter.rules
    return [book.rules()[id_]]
