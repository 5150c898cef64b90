"""A GM's bestiary. It belongs to the user and not to a table, so the runner isn't involved."""

from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.exports.downloads import download
from campaigns.models import User
from campaigns.web.form_pages import form_page, form_view, posted
from campaigns.web.htmx import HtmxRequest
from encounters.bestiary import monster_rows
from encounters.bestiary.display import (
    SEARCHED,
    card,
    my_monster,
    own_card,
    require_gm,
    searched_text,
)
from encounters.bestiary.forms import MonsterForm, PasteForm
from encounters.bestiary.importing import batches
from encounters.bestiary.importing.export import write_csv
from encounters.bestiary.importing.files import MAX_BYTES, TOO_BIG
from encounters.bestiary.picture_form import PictureForm
from encounters.bestiary.statblocks import SHIPPED
from encounters.bestiary.statblocks.search import search
from encounters.bestiary.views import imports
from encounters.models import Monster
from encounters.models.monster import Draft
from rules.refusal import Refusal
from rules.stat_block import StatBlock
from sheets.pictures.views import serve

PAGE = 100
CLASSIC_TEXTS = {block.name: searched_text(monster_rows.as_row(block)) for block in SHIPPED}


@form_view
@vary_on_headers("HX-Request")
def index(request: HtmxRequest) -> HttpResponse:
    user = require_gm(request)
    form = PasteForm(posted(request))
    if long_text := request.FILES.get("long_text"):  # The page sends a very long paste as a file.
        form = PasteForm({"text": long_text.read(MAX_BYTES + 1).decode(errors="replace")})
    if form.is_valid():
        try:
            return imports.start_import(request, user, form.cleaned_data["text"])
        except Refusal as refusal:
            form.add_error("text", str(refusal))
    found = _found(user, request.GET.get("q", ""), request.GET.get("page"))
    if request.method == "GET" and request.htmx:
        part = "rows" if "page" in request.GET else "results"
        return render(request, f"encounters/bestiary/index.html#{part}", found)
    limits = {
        "bytes": MAX_BYTES,
        "too_big": TOO_BIG,
        "typed": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    waiting = {
        "waiting": user.drafts.exclude(state=Draft.State.KNOWN).count(),
        "imported": batches.latest(user).values("name", "imported_at"),
    }
    return form_page(
        request, "encounters/bestiary/index.html", form=form, limits=limits, **waiting, **found
    )


def _found(user: User, query: str, page_number: str | None) -> dict[str, object]:
    own = list(user.monsters.values("pk", *SEARCHED))
    mine = {row["name"].casefold() for row in own}
    shipped = [block for block in SHIPPED if block.name.casefold() not in mine]
    entries = [(row["name"], searched_text(row) if query else "") for row in own]
    entries += [(block.name, CLASSIC_TEXTS[block.name]) for block in shipped]
    order = search(query, entries)
    if not query.strip():
        order.sort(key=lambda i: i >= len(own))
    page = Paginator(order, PAGE).get_page(page_number)
    shown = user.monsters.in_bulk([own[i]["pk"] for i in page if i < len(own)])
    cards = [
        own_card(shown[own[i]["pk"]]) if i < len(own) else card(shipped[i - len(own)]) for i in page
    ]
    return {"query": query, "page": page, "cards": cards, "own": len(own)}


@form_view
def edit(request: HttpRequest, monster_id: int | None = None) -> HttpResponse:
    user = require_gm(request)
    taken = {name for name, pk in monster_rows.names(user.pk).items() if pk != monster_id}
    if monster_id is not None:
        monster = my_monster(user, monster_id)
        taken.discard(monster.name.casefold())
    else:
        like = _original(request, user)
        like = replace(like, name=monster_rows.free_name(like.name, taken))
        fields = monster_rows.as_row(like) | monster_rows.picture_fields(like)
        monster = Monster(owner=user, **fields)
    figures = {field.name: getattr(monster, field.name) for field in Monster._meta.fields}
    form = MonsterForm(posted(request), figures, taken=taken)
    picture_form = PictureForm(posted(request), request.FILES, monster, user)
    if not all([form.is_valid(), picture_form.is_valid()]):
        action = reverse("edit-monster", args=[monster_id]) if monster_id else None
        return form_page(
            request,
            "encounters/bestiary/monster.html",
            form=form,
            picture_form=picture_form,
            monster_id=monster_id,
            action=action,
        )
    for name, value in form.cleaned_data.items():
        setattr(monster, name, value)
    picture_form.save_to(monster)
    monster.leave_its_import()
    monster.save()
    hides = ", in place of the classic" if monster.name.casefold() in monster_rows.CLASSICS else ""
    messages.success(request, f"{monster} is in your bestiary{hides}. Add it to a fight by name.")
    return redirect("bestiary")


def _original(request: HttpRequest, user: User) -> StatBlock:
    """What a new monster is a copy of: one's own, else a shipped one, else nothing."""
    name = request.GET.get("like", "")
    if own := user.monsters.filter(name=name).first():
        return monster_rows.as_block(own)
    return next((block for block in SHIPPED if block.name == name), StatBlock(""))


@require_POST
def delete(request: HttpRequest, monster_id: int) -> HttpResponse:
    monster = my_monster(require_gm(request), monster_id)
    monster.delete()
    messages.success(request, f"{monster} is gone from your bestiary. Fights keep their copies.")
    return redirect("bestiary")


@require_safe
def portrait(request: HttpRequest, monster_id: int) -> HttpResponse:
    return serve(request, my_monster(require_gm(request), monster_id).portrait_id)


@require_safe
def as_csv(request: HttpRequest) -> HttpResponse:
    body = write_csv(map(monster_rows.as_block, require_gm(request).monsters.all()))
    return download(body, "bestiary", "csv")
