"""A campaign's classes and ancestries. Anyone can read them, and the GM can change them."""

from typing import Any

from django.http import Http404, QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, editor, page, tap
from rules.classes.definitions import Origin
from rules.classes.reading import Fields
from sheets import access, class_list, stats
from sheets.classes import actions, display
from sheets.classes.forms import FORMS
from sheets.models import OwnAncestry, OwnClass
from sheets.models.own_class import OwnOrigin

# By the word in the address.
KINDS: dict[str, type[OwnOrigin]] = {"class": OwnClass, "ancestry": OwnAncestry}


def _shown_to(me: Member, model: type[OwnOrigin]) -> list[Origin]:
    """A player sees a hidden one only if someone in the party has it."""
    listing = class_list.listing(me.campaign, model)
    if me.is_gm:
        return listing.listed
    party = stats.load(access.friends(me.campaign), me.campaign)
    held = {key for who in party for key in actions.keys_of(who, model)}
    return [each for each in listing.listed if each.key in held or each.key not in listing.hidden]


def _find(me: Member, kind: str, key: str) -> tuple[type[OwnOrigin], Origin]:
    for origin in _shown_to(me, KINDS[kind]) if kind in KINDS else ():
        if origin.key == key:
            return KINDS[kind], origin
    raise Http404("This campaign has no such class or ancestry.")


@page()
def classes(me: Member, query: QueryDict) -> Page:
    def headings(model: type[OwnOrigin]) -> list[dict[str, Any]]:
        return [display.heading(each, model, me.campaign) for each in _shown_to(me, model)]

    context = {"classes": headings(OwnClass), "ancestries": headings(OwnAncestry)}
    return Page("sheets/classes/list.html", context | {"apart": me.campaign.ancestry == "apart"})


@page()
def one(me: Member, query: QueryDict, which: str, class_key: str) -> Page:
    model, origin = _find(me, which, class_key)
    context = {"origin": display.heading(origin, model, me.campaign)}
    return Page("sheets/classes/one.html", context | display.particulars(origin, me.campaign))


def _to_the_new_one(entry: Entry) -> str:
    kind, model = next(
        (kind, model)
        for kind, model in KINDS.items()
        if any(ref.startswith(f"{model._meta.label_lower}:") for ref in entry.changes)
    )
    key = model.everything.get(pk=entry.added(model)).key
    return reverse("class", args=[entry.campaign_id, kind, key])


def _adding(
    me: Member, data: QueryDict | None, model: type[OwnOrigin], title: str, start: Fields
) -> Editor:
    form = FORMS[model](data, start, me.campaign)
    return Editor(title, form, lambda act: actions.add(act, model, form.written), "Add")


@editor(gm=True, then=_to_the_new_one)
def new_ancestry(me: Member, data: QueryDict | None) -> Editor:
    return _adding(me, data, OwnAncestry, "A new ancestry", OwnAncestry.blank)


@editor(gm=True, then=_to_the_new_one)
def copy(me: Member, data: QueryDict | None, which: str, class_key: str) -> Editor:
    model, origin = _find(me, which, class_key)
    start = {**class_list.written(me.campaign, model, class_key), "name": "", "summary": ""}
    return _adding(me, data, model, f"A new {which}, from the {origin.name}", start)


@editor(gm=True)
def edit(me: Member, data: QueryDict | None, which: str, class_key: str) -> Editor:
    model, origin = _find(me, which, class_key)
    form = FORMS[model](data, class_list.written(me.campaign, model, class_key), me.campaign)
    title = f"Change the {origin.name}, for everyone who has it"
    return Editor(title, form, lambda act: actions.edit(act, model, class_key, form.edits()))


@tap(gm=True)
def hide(act: Act, data: QueryDict, which: str, class_key: str) -> None:
    model, _ = _find(act.me, which, class_key)
    actions.set_hidden(act, model, class_key, data.get("hidden") == "yes")


@tap(gm=True)
def reset(act: Act, data: QueryDict, which: str, class_key: str) -> None:
    model, _ = _find(act.me, which, class_key)
    if class_key in model.shipped:
        actions.reset(act, model, class_key)


@tap(gm=True, then=lambda entry: reverse("classes", args=[entry.campaign_id]))
def remove(act: Act, data: QueryDict, which: str, class_key: str) -> None:
    model, _ = _find(act.me, which, class_key)
    if class_key in model.shipped:
        raise Http404("One that comes with Wardrum can be hidden, but not removed.")
    actions.remove(act, model, class_key)
