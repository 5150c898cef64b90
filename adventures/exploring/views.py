"""Taps for resting, searching, and dealing with a wanderer."""

from django.http import QueryDict
from django.urls import reverse

from adventures import access
from adventures.exploring import evading, from_a_room, party, rests, searches, sources, wanderers
from adventures.exploring.forms import (
    EvadeForm,
    SearchForm,
    SpeakerForm,
    WandererForm,
    WanderingTableForm,
)
from adventures.models.exploring import Wanderer
from adventures.reading import read_room
from adventures.reading.found import TableLine
from adventures.room_foes.memory import memory_of
from campaigns.act import Act, Stale
from campaigns.models import Entry, Member
from campaigns.views.calendar import ask_first
from campaigns.web import Editor, clean, editor, tap
from campaigns.web.access import visible
from encounters.bestiary.statblocks import Question
from encounters.models import Fight
from rules.doors_and_searching import TOGETHER
from rules.evasion import BAITS, TERRAIN
from rules.refusal import Refusal


@tap(gm=True)
def rest(act: Act, data: QueryDict) -> None:
    ask_first(act, data)
    rests.rest(act)


@tap(gm=True)
def missed_rest(act: Act, data: QueryDict) -> None:
    if data.get("weary") == "no":
        rests.excuse(act)
    else:
        rests.tire(act)


@tap(gm=True)
def search(act: Act, data: QueryDict) -> None:
    what = clean(SearchForm(data))["what"]
    if TOGETHER[what].takes_a_turn:
        ask_first(act, data)
    searches.search(act, what)


@editor(gm=True)
def choose_table(me: Member, data: QueryDict | None) -> Editor:
    form = WanderingTableForm(data, me.campaign)

    def save(act: Act) -> None:
        sources.choose(act, form.cleaned_data["table"], sources.kind_of_place(me.campaign))

    return Editor("Wandering table", form, save)


@tap(gm=True)
def take_from_room(act: Act, data: QueryDict, room_id: int) -> None:
    """The page names a `band` of the room's foes, or the `block` that is a table, by its place."""
    room = access.find_room(act.me, room_id)
    for place, band in enumerate(memory_of(act.me, room).bands):
        if band.printed and band.wanders and str(place) == data.get("band"):
            from_a_room.use_foes(act, room, band.printed)
            return
    tables = {t.title.casefold(): t for t in access.tables_of(act.campaign, room.adventure_id)}
    for place, block in enumerate(read_room(room.text)):
        table = tables.get(block.title.casefold()) if isinstance(block, TableLine) else None
        if table and str(place) == data.get("block"):
            from_a_room.use_table(act, room, table, place)
            return
    raise Stale("This room's text no longer gives those wanderers.")


@tap(gm=True)
def call(act: Act, data: QueryDict) -> None:
    wanderers.call(act)


def _wanderer(me: Member, pk: int) -> Wanderer:
    wanderer = visible(me, Wanderer, me.campaign.snapshot.everything(Wanderer, id=pk))
    if wanderers.at_hand(me.campaign) != wanderer:
        raise Stale("That wanderer has already been dealt with.")
    return wanderer


def _to_any_fight(entry: Entry) -> str:
    if not any(ref.startswith(f"{Fight._meta.label_lower}:") for ref in entry.changes):
        return ""
    return reverse("tracker", args=[entry.campaign_id, entry.added(Fight)])


@tap(gm=True, then=_to_any_fight)
def fight(act: Act, data: QueryDict, wanderer_id: int) -> None:
    wanderers.fight(act, _wanderer(act.me, wanderer_id))


@tap(gm=True, then=_to_any_fight)
def evade(act: Act, data: QueryDict, wanderer_id: int) -> None:
    wanderer, step = _wanderer(act.me, wanderer_id), clean(EvadeForm(data))["step"]
    if step in BAITS:
        evading.drop(act, wanderer, step)
    else:
        evading.evade(act, wanderer, TERRAIN.get(step, 0))


@tap(gm=True)
def speak(act: Act, data: QueryDict, wanderer_id: int) -> None:
    wanderer, pk = _wanderer(act.me, wanderer_id), clean(SpeakerForm(data))["speaker"]
    speakers = {who.creature.pk: who.creature for who in party.speakers(act.campaign)}
    if pk is not None and pk not in speakers:
        raise Stale("They aren't here and able to speak.")
    wanderers.name_speaker(act, wanderer, speakers.get(pk))


@editor(gm=True)
def edit(me: Member, data: QueryDict | None, wanderer_id: int) -> Editor:
    wanderer = _wanderer(me, wanderer_id)
    form = WandererForm(data, wanderer)

    def save(act: Act) -> None:
        edits = form.edits()
        if named := edits.pop("named", ""):
            try:
                edits |= wanderers.name_foes(act, wanderer, named)
            except Question as question:
                choices = " or ".join(f"“{answer.text}”" for answer in question.answers)
                raise Refusal(f"{question} Type {choices}.", "named") from None
        if "hidden" in edits:
            hidden = edits.pop("hidden")
            edits["foes"] = [kind | {"hidden": hidden} for kind in edits.get("foes", wanderer.foes)]
        wanderers.correct(act, wanderer, **edits)

    return Editor("Something comes", form, save)
