"""The taps and editors that make, describe and retire a barbarian."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Editor, clean, editor, tap
from sheets.barbarians import access, actions
from sheets.barbarians.forms import BarbarianWhoForm, NewBarbarianForm
from sheets.barbarians.views.playing import EDITOR
from sheets.forms.notes import NotesForm
from sheets.models import Barbarian


def _to_new_sheet(entry: Entry) -> str:
    return reverse("barbarian", args=[entry.campaign_id, entry.added(Barbarian)])


def _away(entry: Entry) -> str:
    return reverse("solo") if entry.campaign.solo else entry.campaign.get_absolute_url()


@editor(then=_to_new_sheet)
def new(me: Member, data: QueryDict | None) -> Editor:
    form = NewBarbarianForm(data, me)

    def save(act: Act) -> None:
        name, gender, looks = (form.cleaned_data[n] for n in ("name", "gender", "looks"))
        actions.create(act, name, form.player, gender=gender, looks=looks)

    return Editor("A new barbarian", form, save, "Set out", template=EDITOR)


@editor()
def describe(me: Member, data: QueryDict | None, barbarian_id: int) -> Editor:
    barbarian = access.my_barbarian(me, barbarian_id)
    form = BarbarianWhoForm(data, barbarian, me)
    return Editor("Who", form, lambda act: actions.describe(act, barbarian, form.edits()))


@tap()
def write_notes(act: Act, data: QueryDict, barbarian_id: int) -> None:
    actions.write_notes(act, access.my_barbarian(act.me, barbarian_id), **clean(NotesForm(data)))


@tap(then=_away)
def retire(act: Act, data: QueryDict, barbarian_id: int) -> None:
    actions.retire(act, access.my_barbarian(act.me, barbarian_id))
