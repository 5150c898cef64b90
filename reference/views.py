from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.web.htmx import HtmxRequest
from reference import book, prose, spell_lists
from reference.search import search
from reference.tables import TABLES
from rules.spells import SPELLS

LONGEST_QUERY = 100


def _shown(rule: book.Rule, *, new_tab: bool = False) -> dict[str, Any]:
    return {
        "id": rule.id,
        "title": rule.title,
        "text": prose.html(rule.text, new_tab=new_tab),
        "rulings": [prose.html(ruling, new_tab=new_tab) for ruling in rule.rulings],
        "tables": [TABLES[name]() for name in rule.tables],
    }


@login_not_required
@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    context: dict[str, Any] = {"chapters": book.chapters().values(), "query": query}
    if query:
        found = search(query)
        context |= {
            "searched_for": found.query,
            "hits": found.hits,
            "called": list(map(spell_lists.entry, found.called)),
            "like": list(map(spell_lists.entry, found.like)),
        }
    return render(request, "reference/contents.html", context)


@login_not_required
@require_safe
def chapter(request: HttpRequest, chapter: str) -> HttpResponse:
    if (this := book.chapters().get(chapter)) is None:
        raise Http404
    order = [None, *book.chapters().values(), None]
    context = {
        "chapter": this,
        "intro": prose.html(this.intro),
        "tables": [TABLES[name]() for name in this.tables],
        "rules": [_shown(rule) for rule in this.rules],
        "previous": order[order.index(this) - 1],
        "next": order[order.index(this) + 1],
    }
    return render(request, "reference/chapter.html", context)


@login_not_required
@require_safe
def spells(request: HttpRequest, spell_list: str) -> HttpResponse:
    if spell_list not in SPELLS.list_names:
        raise Http404
    context = {
        "name": SPELLS.list_names[spell_list],
        "school": SPELLS.schools.get(spell_list),
        "spells": list(map(spell_lists.entry, SPELLS.of(spell_list))),
        "rule": book.rules()["M3"],
    }
    return render(request, "reference/spells.html", context)


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def excerpt(request: HtmxRequest, rules: str) -> HttpResponse:
    """A few rules, for a dialog. Its links open a new tab, so that the table stays open."""
    try:
        asked = [book.rules()[each] for each in dict.fromkeys(rules.split("+"))]
    except KeyError:
        raise Http404 from None
    if not request.htmx:
        return redirect(asked[0].url)
    chapters: dict[book.Chapter, str] = {}
    for rule in asked:
        chapters.setdefault(rule.chapter, rule.url)
    context = {"rules": [_shown(rule, new_tab=True) for rule in asked], "chapters": chapters}
    return render(request, "reference/excerpt.html", context | {"new_tab": True})
