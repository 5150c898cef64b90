import re
from typing import Any

from django import forms

from campaigns.actions.clock import STRETCHES
from campaigns.forms.base import EditForm
from campaigns.forms.fields import Number, Read
from campaigns.models import Campaign
from rules.exploring import PLACES, read_interval
from rules.refusal import Refusal
from rules.time import DAY, HOUR


class TimeForm(forms.Form):
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in STRETCHES])


class PlaceForm(forms.Form):
    place = forms.ChoiceField(choices=[(place, place) for place in PLACES])


def _time_of_day(text: str) -> int:
    match = re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.]?([0-5][0-9]))?", text)
    if not match:
        raise Refusal("Give a time on the 24-hour clock, such as 14:20.")
    return int(match[1]) * HOUR + int(match[2] or 0) * HOUR // 60


class CalendarForm(EditForm):
    day = Number(1, 999_999)
    time = Read(_time_of_day, help_text="Setting the date ends no effect and burns no torch.")
    moon_in = Number(0, 999, label="Full moon in", help_text="Nights. 0 is tonight.")
    moon_cycle = Number(2, 999, label="Moon's cycle", help_text="Days.")
    rows = ("day time", "moon_in moon_cycle")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        current = {
            "day": campaign.calendar // DAY + 1,
            "time": campaign.time[-5:],
            "moon_in": campaign.moon.nights_to_full(campaign.calendar),
            "moon_cycle": campaign.moon_cycle,
        }
        super().__init__(data, current)


class WatchesForm(EditForm):
    # It shares the calendar's address, and this tells them apart.
    PART = "watches"
    part = forms.CharField(widget=forms.HiddenInput)
    rows = tuple(f"{place}_every {place}_chance" for place in PLACES)
    rows += ("asleep_every",)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        current: dict[str, object] = {"part": self.PART}
        if campaign.rests_and_rations == "on":
            current["asleep_every"] = campaign.sleeping_watch.interval
        for place in PLACES:
            watch = campaign.watch(place)
            current |= {f"{place}_every": watch.interval, f"{place}_chance": watch.chance}
        super().__init__(data, current)
        for place in PLACES:
            self.fields |= {
                f"{place}_every": Read(read_interval, label=f"{place.title()}: every"),
                f"{place}_chance": Number(0, 6, label="Chance in 6"),
            }
        if "asleep_every" in current:
            self.fields["asleep_every"] = Read(read_interval, label="Asleep in a dungeon: every")
        self.fields[f"{campaign.place}_every"].widget.attrs["data-first-focus"] = True
        self.fields[f"{campaign.place}_every"].help_text = "Turns, hours or days."
