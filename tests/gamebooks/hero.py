"""A barbarian, played over HTTP with only what the page offers."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse

from gamebooks.library import shelf
from sheets.models import Barbarian
from tests.factories import UserFactory, fresh
from tests.seat import Seat, fields, text

FORD = """\
:: StoryTitle
Skull Ford

:: Start
The river runs *red*.
@find valuables Jade idol
[[Wade across->Troll]]
@spend valuables [[Pay the ferryman->Far Bank]]

:: Troll
Something rises.
@combat 2 River troll
@reward weapon 4 Bone axe
@win [[Far Bank]]
@lose [[Swept Away]]

:: Swept Away
@peril 3 The rapids
@win [[Far Bank]]
@lose [[Far Bank]]

:: Far Bank [victory]
You climb out into the sun.
"""
CHOICE = re.compile(r'name="choice"\s+value="([^"]*)"')


def browser_of(user):
    client = Client()
    client.force_login(user, "campaigns.signed_in.Backend")
    return client


def shelve(user, source=FORD):
    return shelf.add(user, shelf.read(source))


def alone(source=None, *, user=None, **start):
    """A new solo game: in that story, or in free play."""
    user = user or UserFactory()
    data = {"name": "Kara", "book": shelve(user, source).pk if source else "free"} | start
    assert browser_of(user).post(reverse("solo"), data).status_code == 302
    barbarian = Barbarian.objects.latest("pk")
    return Hero(Seat(barbarian.player), barbarian)


class Hero:
    def __init__(self, seat, barbarian):
        self.seat, self.row = seat, barbarian
        seat.page = barbarian.get_absolute_url()

    @property
    def sheet(self):
        return fresh(self.row).play_state.barbarian

    @property
    def page(self):
        return self.seat.get("barbarian", self.row)

    @property
    def reads(self):
        return text(self.page)

    @property
    def offered(self):
        ids = map(unescape, CHOICE.findall(self.page.text))
        return [each for each in dict.fromkeys(ids) if not each.startswith("drop:")]

    def as_seen(self):
        shown = fields(self.page)
        return {"seen": shown["seen"][0], "key": shown["key"][0]}

    def choose(self, *choices):
        for choice in choices:
            assert choice in map(unescape, CHOICE.findall(self.page.text)), self.offered
            self.seat.tap("choose", self.row, choice=choice, **self.as_seen())

    def roll(self, *faces, choice="roll"):
        return self.seat.roll(faces, "choose", self.row, choice=choice, **self.as_seen())

    def face(self, danger, name="Ape"):
        self.seat.tap("face-danger", self.row, danger=danger, name=name)

    def find(self, kind, name=""):
        self.seat.edit("find-gear", self.row, kind=kind, name=name)

    def set(self, token, value):
        return self.seat.post("set-token", self.row, token, value=value, **self.as_seen())

    @property
    def saga(self):
        return self.seat.get("saga", self.row).text
