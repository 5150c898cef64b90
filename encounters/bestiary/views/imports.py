"""From a paste or some files, through the preview, into the bestiary."""

from collections.abc import Container
from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import User
from campaigns.web.form_pages import form_page, form_view, posted
from encounters.bestiary import monster_rows
from encounters.bestiary.display import card, require_gm
from encounters.bestiary.forms import MonsterForm
from encounters.bestiary.importing import batches, drafts, files
from encounters.bestiary.picture_form import PictureForm
from encounters.bestiary.statblocks import Excerpt, Question
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, TooMany
from encounters.models import Monster
from encounters.models.monster import Draft
from rules.refusal import Refusal
from rules.stat_block import StatBlock

State = Draft.State
PAGE = 50
NAMED_FILES = 5  # How many unreadable files are named.
TAKEN, HIDES = "name taken", "hides the classic"


def start_import(request: HttpRequest, user: User, text: str) -> HttpResponse:
    """One plain block goes straight to its form, and anything more to the preview."""
    uploads = request.FILES.getlist("files")
    if not uploads and not text.strip():
        raise Refusal("Paste a stat block, or choose a file.")
    if len(text.encode()) + sum(upload.size or 0 for upload in uploads) > files.MAX_BYTES:
        raise Refusal(files.TOO_BIG)
    excerpts = [("", excerpt) for excerpt in files.read_text(text)] if text.strip() else []
    failures = []
    for upload in uploads:
        name = upload.name or ""
        try:
            excerpts += [(name, excerpt) for excerpt in files.read_file(upload.read(), name)]
        except Refusal as refusal:
            failures.append(f"{name}: {refusal}")
        if len(excerpts) > MAX_MONSTERS:
            raise TooMany
    if len(failures) > NAMED_FILES:
        more = len(failures) - NAMED_FILES
        failures[NAMED_FILES:] = [f"{more} more file{pluralize(more)} couldn't be read."]
    if not excerpts:
        raise Refusal(" ".join(failures))
    if len(excerpts) == 1 and not uploads and (form := _one_block(request, user, excerpts[0][1])):
        return form
    drafts.create(user, excerpts)
    drafts.read_some(user)
    for failure in failures:
        messages.warning(request, failure)
    return redirect("preview-monsters")


def _one_block(request: HttpRequest, user: User, excerpt: Excerpt) -> HttpResponse | None:
    try:
        reading = excerpt.read()
    except Question:
        return None
    block = reading.block
    if twin := drafts.duplicate_of(user, excerpt, block):
        messages.info(request, f"That one is in your bestiary already, as {twin}.")
        return redirect("edit-monster", twin.pk)
    figures = monster_rows.as_row(block) | {
        "name": monster_rows.free_name(block.name, monster_rows.names(user.pk)),
        "fingerprint": monster_rows.fingerprint(block),
    }
    form = MonsterForm(None, figures, derived=reading.derived)
    context = {"form": form, "read": True, "remarks": excerpt.remarks, "leftovers": block.leftovers}
    context["picture_form"] = PictureForm(None, None, Monster(name=block.name), user)
    return render(request, "encounters/bestiary/monster.html", context)


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    user = require_gm(request)
    counts = dict(user.drafts.values_list("state").annotate(Count("pk")).order_by())
    if not counts:
        return redirect("bestiary")
    if counts.get(State.UNREAD):
        return render(request, "encounters/bestiary/reading.html", _progress(user))
    mine = monster_rows.names(user.pk)
    ready = user.drafts.filter(state=State.READY)
    names = ready.values_list("name", flat=True)
    stuck = user.drafts.filter(state__in=[State.ASKING, State.UNREADABLE])
    alike = dict(stuck.exclude(topic="").values_list("topic").annotate(Count("pk")).order_by())
    guessed = ready.filter(figures__unsure__0__isnull=False)
    guesses = guessed.count()
    only_guesses = bool(guesses) and "guesses" in request.GET
    page = Paginator(guessed if only_guesses else ready, PAGE).get_page(request.GET.get("page"))
    context = {
        "counts": counts,
        "stuck": [
            {"draft": d, "entry": Excerpt(**d.entry), "others": alike.get(d.topic, 1) - 1}
            for d in stuck.order_by("state", "pk")[:PAGE]
        ],
        "more_stuck": max(stuck.count() - PAGE, 0),
        "page": page,
        "guesses": guesses,
        "filter": "guesses&" if only_guesses else "",
        "cards": [
            card(monster_rows.as_block(Monster(**d.figures)), d.derived)
            | {"id": d.pk, "remarks": Excerpt(**d.entry).remarks, "tag": _clash(d.name, mine)}
            | {"leftovers": drafts.leftovers(d)}
            for d in page
        ],
        "clashes": sum(_clash(name, mine) == TAKEN for name in names),
        "hiding": sorted({name for name in names if _clash(name, mine) == HIDES}),
        "were_asked": drafts.were_asked(user).count(),
    }
    return render(request, "encounters/bestiary/preview.html", context)


def _clash(name: str, mine: Container[str]) -> str:
    if name.casefold() in mine:
        return TAKEN
    return HIDES if name.casefold() in monster_rows.CLASSICS else ""


@require_POST
def read_next_drafts(request: HttpRequest) -> HttpResponse:
    user = require_gm(request)
    drafts.read_some(user)
    progress = _progress(user)
    if progress["done"] == progress["total"]:
        return HttpResponseClientRedirect(reverse("preview-monsters"))
    return render(request, "encounters/bestiary/reading.html#progress", progress)


def _progress(user: User) -> dict[str, int]:
    return {"done": user.drafts.exclude(state=State.UNREAD).count(), "total": user.drafts.count()}


@require_POST
def resolve_draft(request: HttpRequest, draft_id: int) -> HttpResponse:
    """Answer a draft's question, retype its figures, or leave it out."""
    user = require_gm(request)
    draft, data = _my_draft(user, draft_id), request.POST
    if "skip" in data:
        draft.delete()
    elif data.get("answer", "") in map(str, range(len(draft.answers))):
        drafts.answer(draft, int(data["answer"]), for_all="all" in data)
    elif "text" in data:
        drafts.retype(draft, data["text"].replace("\r\n", "\n").replace("\x00", ""))
    drafts.read_some(user)
    return redirect(_back(request))


@form_view
def correct(request: HttpRequest, draft_id: int) -> HttpResponse:
    draft = _my_draft(require_gm(request), draft_id)
    excerpt = Excerpt(**draft.entry)
    unread = replace(StatBlock(draft.name), special=excerpt.notes, source=excerpt.source)
    figures = monster_rows.as_row(unread) | draft.figures
    form = MonsterForm(posted(request), figures, derived=draft.derived)
    if not form.is_valid():
        context = {"read": True, "remarks": excerpt.remarks, "back": _back(request)}
        context["leftovers"] = drafts.leftovers(draft)
        action = request.get_full_path()
        return form_page(
            request, "encounters/bestiary/monster.html", form=form, action=action, **context
        )
    typed = {name: value for name, value in form.cleaned_data.items() if name in figures}
    drafts.correct(draft, figures | typed)
    return redirect(f"{_back(request)}#draft-{draft.pk}")


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    user = require_gm(request)
    if "discard" in request.POST:
        user.drafts.all().delete()
    elif "ask" in request.POST:
        drafts.were_asked(user).update(state=State.ASKING)
    elif added := batches.import_drafts(user, replacing=request.POST.get("namesakes") == "replace"):
        messages.success(request, f"{_count_of(added)} now in your bestiary.")
    return redirect("preview-monsters" if user.drafts.exists() else "bestiary")


@require_POST
def undo_import(request: HttpRequest) -> HttpResponse:
    """The form names its import, so that a second tap can't take back the one before."""
    batch = batches.latest(require_gm(request))
    first = batch.values_list("imported_at", flat=True).first()
    if first is None or first.isoformat() != request.POST.get("imported_at"):
        messages.info(request, "That is no longer your last import, so nothing has changed.")
        return redirect("bestiary")
    gone, restored = batches.undo_import(batch)
    said = ["The import is taken back."]
    said += [f"{_count_of(gone)} gone."] if gone else []
    said += [f"{_count_of(restored)} as before."] if restored else []
    messages.success(request, " ".join(said))
    return redirect("bestiary")


def _count_of(monsters: int) -> str:
    return f"{monsters:,} monster{pluralize(monsters, ' is,s are')}"


def _my_draft(user: User, draft_id: int) -> Draft:
    draft = user.drafts.filter(pk=draft_id).first()
    if draft is None:
        raise Http404("That monster is no longer waiting. It was added, or left out.")
    return draft


def _back(request: HttpRequest) -> str:
    page = request.GET.get("page", "")
    kept = ["guesses"] if "guesses" in request.GET else []
    kept += [f"page={page}"] if page.isdecimal() else []
    return reverse("preview-monsters") + (f"?{'&'.join(kept)}" if kept else "")
