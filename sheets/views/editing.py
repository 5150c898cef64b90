"""Editing a sheet, its notes, and who plays it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, tap
from sheets import access
from sheets.actions import edits
from sheets.forms.editing import PARTS, MonsterSpecialForm, PlayingForm
from sheets.forms.notes import NotesForm
from sheets.forms.origins import ancestry_names
from sheets.pictures.actions import lookalikes
from sheets.stats import Stats
from sheets.views.access import stats_of


@editor()
def edit(me: Member, data: QueryDict | None, creature_id: int, part: str) -> Editor:
    who = stats_of(me, creature_id)
    if part == "special" and who.creature.is_monster:
        return _special(who, data)
    if part not in PARTS:
        raise Http404("A sheet has no such part.")
    form = PARTS[part](data, who, me)
    anyway = form.data.get("answer") == ANYWAY

    def save(act: Act) -> None:
        edits.correct(act, who, form.edits(), anyway=anyway)
        edits.confirm_figures(act, [who.creature], form.figures_shown)

    suggestions = ancestry_names(me.campaign) if "ancestry" in form.fields else ()
    return Editor(form.title, form, save, suggestions=suggestions)


def _special(who: Stats, data: QueryDict | None) -> Editor:
    creature, form = who.creature, MonsterSpecialForm(data, who)
    others = [each for find in lookalikes for each in find(creature) if each.name == creature.name]

    def save(act: Act) -> None:
        edits.correct_monsters(act, [creature, *others], form.edits())
        edits.confirm_figures(act, [creature, *others], form.figures_shown)

    title, context = f"{creature.name}: special attacks", {"others": len(others)}
    return Editor(title, form, save, template="sheets/special/editor.html", context=context)


@editor()
def playing(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    creature = access.my_creature(me, creature_id)
    if creature.is_monster:
        raise Http404("Monsters are always the GM's.")
    form = PlayingForm(data, creature, me)

    def save(act: Act) -> None:
        edited = form.edits()
        if "player" in edited:
            edits.give_to(act, creature, edited["player"])
        if "lent_to" in edited:
            edits.lend(act, creature, edited["lent_to"])
        if "away" in edited:
            edits.set_away(act, creature, edited["away"])

    mine = me.is_gm or creature.player_id == me.pk
    url = reverse("retire", args=[me.campaign_id, creature_id]) if mine else ""
    context = {"retire_url": url, "name": str(creature)}
    return Editor(
        f"Who plays {creature}", form, save, template="sheets/who_plays.html", context=context
    )


@tap()
def retire(act: Act, data: QueryDict, creature_id: int) -> None:
    creature = access.my_creature(act.me, creature_id)
    if not act.me.is_gm and creature.player_id != act.me.pk:
        raise PermissionDenied("This sheet is only lent to you.")
    edits.retire(act, creature)


def _write(act: Act, data: QueryDict, creature_id: int, field: str) -> None:
    creature = access.my_creature(act.me, creature_id)
    edits.write_notes(act, creature, field, **clean(NotesForm(data)))


@tap()
def write_notes(act: Act, data: QueryDict, creature_id: int) -> None:
    _write(act, data, creature_id, "notes")


@tap(gm=True)
def write_gm_notes(act: Act, data: QueryDict, creature_id: int) -> None:
    _write(act, data, creature_id, "gm_notes")
