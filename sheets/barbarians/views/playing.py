"""The taps and editors of play."""

from django.http import QueryDict

from campaigns.act import Act, Stale
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, tap
from rules.barbarian import free_play
from sheets.barbarians import access
from sheets.barbarians.forms import ChoiceForm, DangerForm, GearForm, LootForm, TokenForm
from sheets.barbarians.story import FreePlay, Tale, tale_of

EDITOR = "sheets/barbarians/editor.html"


def tale_as_seen(me: Member, data: QueryDict, barbarian_id: int) -> Tale:
    tale = tale_of(access.my_barbarian(me, barbarian_id))
    tale.check(data.get("seen", ""))
    return tale


def _free_play(me: Member, barbarian_id: int) -> FreePlay:
    tale = tale_of(access.my_barbarian(me, barbarian_id))
    if not isinstance(tale, FreePlay):
        raise Stale("The book says what happens now. Close it to play freely.")
    return tale


@tap()
def choose(act: Act, data: QueryDict, barbarian_id: int) -> None:
    tale_as_seen(act.me, data, barbarian_id).choose(act, clean(ChoiceForm(data))["choice"])


@tap()
def correct(act: Act, data: QueryDict, barbarian_id: int, meter: str) -> None:
    tale = tale_as_seen(act.me, data, barbarian_id)
    tale.correct(act, **clean(TokenForm({"token": meter, "value": data.get("value")})))


@tap()
def face(act: Act, data: QueryDict, barbarian_id: int) -> None:
    """One button gives both the kind and the rating, as in "combat 2"."""
    tale = _free_play(act.me, barbarian_id)
    kind, _, rating = data.get("danger", "").partition(" ")
    form = DangerForm({"name": data.get("name"), "kind": kind, "rating": rating})
    clean(form)
    tale.face(act, form.danger)


@editor()
def rate(me: Member, data: QueryDict | None, barbarian_id: int) -> Editor:
    tale, form = _free_play(me, barbarian_id), DangerForm(data)
    return Editor(
        "A Danger", form, lambda act: tale.face(act, form.danger), "Face it", template=EDITOR
    )


@editor()
def find(me: Member, data: QueryDict | None, barbarian_id: int) -> Editor:
    tale, form = _free_play(me, barbarian_id), GearForm(data)

    def save(act: Act) -> None:
        tale.play(act, free_play.find(tale.play_state, form.gear))

    return Editor("A find", form, save, "Take it", template=EDITOR)


@editor()
def loot(me: Member, data: QueryDict | None, barbarian_id: int) -> Editor:
    tale = _free_play(me, barbarian_id)
    form = LootForm(data, initial={"seen": tale.seen})

    def save(act: Act) -> None:
        tale.check(form.cleaned_data["seen"])
        tale.play(act, free_play.name_loot(tale.play_state, form.gear))

    return Editor("Name the loot", form, save, "Take it", template=EDITOR)
