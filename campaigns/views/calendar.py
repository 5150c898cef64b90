"""Passing time, and setting the date, the moon and the place."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions import clock, gm_override, wandering_monsters
from campaigns.forms.calendar import CalendarForm, PlaceForm, TimeForm, WatchesForm
from campaigns.models import Campaign, Member
from campaigns.web import Editor, clean, editor, tap
from rules.exploring import PLACES, is_dark
from rules.moon import night_of
from rules.time import DAY


@tap(gm=True)
def pass_time(act: Act, data: QueryDict) -> None:
    # The answer to a doubt is the same stretch again.
    unit = clean(TimeForm({"unit": data.get("answer") or data.get("unit")}))["unit"]
    if unit != "round":
        ask_first(act, data, unit)
    clock.pass_time(act, clock.STRETCHES[unit])


def ask_first(act: Act, data: QueryDict, answer: str = gm_override.ANYWAY) -> None:
    """Before more than a round passes, in case someone would die of it."""
    if "answer" in data:
        return
    if reason := " ".join(confirmation(act) for confirmation in clock.confirmations).strip():
        raise gm_override.AskTheGM(reason, text=answer)


@tap(gm=True)
def carry_on(act: Act, data: QueryDict) -> None:
    ask_first(act, data)
    clock.carry_on(act)


@tap(gm=True)
def give_up(act: Act, data: QueryDict) -> None:
    clock.give_up(act)


@tap(gm=True)
def go_to(act: Act, data: QueryDict) -> None:
    left, place = act.campaign.place, clean(PlaceForm(data))["place"]
    wandering_monsters.go_to(act, place)
    if is_dark(left, 0) != is_dark(place, 0):
        act.show()  # Phones say when the party has no light.


@tap(gm=True)
def wave_off(act: Act, data: QueryDict) -> None:
    wandering_monsters.wave_off(act)


@editor(gm=True, with_query=True)
def edit(me: Member, data: QueryDict | None, query: QueryDict) -> Editor:
    watches = (data or query).get("part") == WatchesForm.PART
    return (_watches if watches else _date_and_moon)(me.campaign, data)


def _date_and_moon(campaign: Campaign, data: QueryDict | None) -> Editor:
    form = CalendarForm(data, campaign)

    def save(act: Act) -> None:
        edits = form.edits()
        day, time = divmod(campaign.calendar, DAY)
        date = (edits.get("day", day + 1) - 1) * DAY + edits.get("time", time)
        if act.change(campaign, calendar_shift=date - campaign.clock):
            act.say(f"The date is set to {campaign.time}.")
        if edits.keys() & {"moon_in", "moon_cycle"}:
            full_on = night_of(date) + form.cleaned_data["moon_in"]
            act.change(campaign, moon_cycle=form.cleaned_data["moon_cycle"], moon_full_on=full_on)
            act.change(campaign, moon_answered=None)
            act.say(f"The moon is set: {campaign.moon.phase(date).lower()}.")

    return Editor("Date and moon", form, save)


def _watches(campaign: Campaign, data: QueryDict | None) -> Editor:
    form = WatchesForm(data, campaign)

    def save(act: Act) -> None:
        edits = form.edits()
        for place in PLACES:
            names = (f"{place}_every", f"{place}_chance")
            if any(name in edits for name in names):
                turns, chance = (form.cleaned_data[name] for name in names)
                act.change(campaign, watches=campaign.watches | {place: [turns, chance]})
                act.say(f"{place.title()}: {campaign.watch(place)}.", secret=True)
        if "asleep_every" in edits:
            act.change(campaign, sleeping_turns=edits["asleep_every"])
            act.say(f"Asleep in a dungeon: {campaign.sleeping_watch}.", secret=True)

    return Editor("Wandering monsters", form, save)
