"""A campaign's adventures, and the ways to another."""

from typing import Any

from django.http import QueryDict
from django.urls import reverse

from adventures import access
from adventures.actions import adventures as actions
from adventures.importing import display, previews, room_actions
from adventures.importing.forms import CopyForm, NewAdventureForm, TitleForm, copiable
from adventures.importing.views.rooms import ROOM_EDITOR, room_typed_in, tables_read_first
from adventures.reading.found import FoundAdventure
from adventures.sample.sample_dungeon import sunken_stair
from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, editor, page, tap


def to_the_adventure(entry: Entry) -> str:
    return reverse("adventure", args=[entry.campaign_id])


@page(gm=True)
def adventures(me: Member, query: QueryDict) -> Page:
    context = {
        "adventures": display.adventure_list(me),
        "waiting": previews.latest(me),
        "can_copy": copiable(me).exclude(campaign=me.campaign_id).exists(),
    }
    return Page("adventures/importing/adventures.html", context)


@page(gm=True)
def paste_more(me: Member, query: QueryDict, adventure_id: int) -> Page:
    context = {"into": access.find_adventure(me, adventure_id), "waiting": previews.latest(me)}
    return Page("adventures/importing/paste_more.html", context)


@tap(gm=True, then=to_the_adventure)
def play(act: Act, data: QueryDict, adventure_id: int) -> None:
    actions.play(act, access.find_adventure(act.me, adventure_id))


@tap(gm=True, then=to_the_adventure)
def add_sample(act: Act, data: QueryDict) -> None:
    actions.add_adventure(act, sunken_stair())


@tap(gm=True)
def delete(act: Act, data: QueryDict, adventure_id: int) -> None:
    actions.delete(act, access.find_adventure(act.me, adventure_id))


@editor(gm=True)
def rename(me: Member, data: Any, adventure_id: int) -> Editor:
    adventure = access.find_adventure(me, adventure_id)
    form = TitleForm(data, initial={"title": adventure.title})
    return Editor(
        "Rename the adventure",
        form,
        lambda act: actions.rename(act, adventure, form.cleaned_data["title"]),
    )


@tables_read_first
@editor(gm=True, then=to_the_adventure)
def write(me: Member, data: Any) -> Editor:
    form = NewAdventureForm(data, initial={"room_key": "1"})

    def save(act: Act) -> None:
        adventure = actions.add_adventure(act, FoundAdventure(form.cleaned_data["adventure"], ()))
        room_actions.add_room(act, adventure, room_typed_in(form))

    return Editor("Write an adventure", form, save, "Begin it", template=ROOM_EDITOR)


@editor(gm=True, then=to_the_adventure)
def copy(me: Member, data: Any) -> Editor:
    form = CopyForm(data, me)
    return Editor(
        "Use an adventure again",
        form,
        lambda act: actions.copy_adventure(act, form.cleaned_data["source"]),
        "Add a fresh copy",
    )
