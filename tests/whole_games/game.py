"""A GM and two players who press whatever their pages offer."""

import random
from collections import Counter, defaultdict
from itertools import product
from string import ascii_lowercase
from typing import get_type_hints

from campaigns.models import Member
from rules.classes import CLASSES
from rules.house_rules import HouseRules
from sheets.models import Creature
from tests.campaigns.exports import carrying
from tests.factories import MemberFactory, character, put
from tests.open_page import OpenPage
from tests.seat import Seat, text
from tests.whole_games.audit import Audit
from tests.whole_games.controls import Control, controls_of
from tests.whole_games.filling import WROTE_THIS, fill

MOST_DIALOGS_IN_A_ROW = 40
ANSWERS_TO_A_QUESTION = {"answer", "and_later"}


class Record:
    """What all the games of one run have done."""

    def __init__(self):
        self.played = Counter()
        self.scenes_scripting, self.scenes_offering = defaultdict(list), defaultdict(list)
        self.games = self.steps = self.undos = self.imports = 0

    def scenes_for(self, route):
        return self.scenes_scripting[route] or self.scenes_offering[route]

    def __str__(self):
        return (
            f"{self.games} games, {self.steps} taps, {self.played.total()} actions on "
            f"{len(self.played)} routes, {self.undos} trial undos, {self.imports} imports"
        )


def names_starting(start):
    return (start + "".join(end) for end in product(ascii_lowercase, repeat=3))


def _onward(pressed, offered):
    """The first button, unless it would only show a preview again."""
    if pressed.method == "post":
        return next((each for each in offered if each.route != pressed.route), offered[0])
    return offered[0]


class Game:
    def __init__(self, seed, record, sought=(), thoroughness=1.0):
        """The `sought` routes are pressed as soon as a page offers them.

        `thoroughness` is the share of steps after which an earlier action is undone too.
        Below 1, the dearest checks, such as exporting, follow only some of them.
        """
        self.thoroughness = thoroughness
        self.sought, self.tried = sought, Counter()
        self.rng, self.record, self.seed = random.Random(seed), record, seed
        self.gm = Seat(MemberFactory(role="gm", name="GM", user__runs_games=True))
        self.players = [Seat(MemberFactory(campaign=self.campaign, name=n)) for n in ("Ann", "Bo")]
        for switch in get_type_hints(HouseRules):
            value, _ = self.rng.choice(self.campaign._meta.get_field(switch).flatchoices)
            put(self.campaign, **{switch: value})
        for number, key in enumerate(CLASSES):
            seat = self.players[number % 2].member
            character(seat, name=f"The {key}", character_class=key, level=3, hp=12, max_hp=14)
        self.strangers, self.names, self.words = map(names_starting, ("Zq", "N", "W"))
        self.presses, self.taps, self.story = 0, 0, []
        self.scene = None
        self.audit = Audit(self)
        record.games += 1

    @property
    def campaign(self):
        return self.gm.campaign

    def play(self, scene):
        """If a check fails, the last steps are added to its message."""
        self.scene = scene
        self.story.append(f"== {scene.__name__}")
        try:
            scene(self)
            self.audit.check_it_exports()
        except Exception as error:
            error.add_note("\n".join([f"Game {self.seed} ended so:", *self.story[-30:]]))
            raise

    def party(self):
        party = Creature.objects.filter(campaign=self.campaign).exclude(kind="monster")
        return list(party.order_by("pk"))

    def seat_of(self, creature):
        return next((s for s in self.players if s.member.pk == creature.player_id), self.gm)

    def look(self, seat, url, query=None):
        """The controls of a page, or of an editor."""
        response = seat.client.get(url, query, headers={"HX-Request": "true"}, follow=True)
        self.audit.check_answer(seat, response)
        if url == seat.page and "Wardrum-Revision" in response:
            seat.left_open[url] = OpenPage(response.text)
        return controls_of(response) if response.status_code == 200 else []

    def visit(self, seat, route, *args):
        seat.page = seat.url(route, *args)
        return self.look(seat, seat.page)

    def tap(self, seat, route, /, *args, **data):
        """Send just this, and say yes to whatever is then asked."""
        self.record.scenes_scripting[route].append(self.scene)
        control = Control("post", seat.url(route, *args), [], {})
        return self.press(seat, control, careful=True, **data)

    def find(self, seat, route, page, *args, **typed):
        """Go to a page, and carefully press a control of that route if it offers one."""
        self.record.scenes_scripting[route].append(self.scene)
        offered = [control for control in self.visit(seat, page, *args) if control.route == route]
        return offered and self.press(seat, self.rng.choice(offered), careful=True, **typed)

    def edit(self, seat, route, /, *args, **typed):
        """Open an editor, change these boxes, and save."""
        self.record.scenes_scripting[route].append(self.scene)
        offered = self.look(seat, seat.url(route, *args))
        saves = [each for each in offered if (each.route, each.method) == (route, "post")]
        return saves and self.press(seat, saves[0], careful=True, **typed)

    def press(self, seat, control, /, *, careful=False, faces=(), **typed):
        """Press it, and see through whatever it opens or asks. Returns the entry, if any.

        With `faces`, it is rolled with real dice, and those are the first to fall.
        """
        self.presses += 1
        faces = list(faces)
        if faces:
            typed["dice"] = "mine"
        for _ in range(MOST_DIALOGS_IN_A_ROW):
            self.tried[control.route] += 1
            data = fill(control, self.rng, faces, careful=careful)
            if control.method == "get":
                offered = self.look(seat, control.url, data)
            else:
                data, typed = data | typed, {}
                response, entry = self._post(seat, control, data, careful)
                if entry or response.status_code in (200, 302):
                    return entry
                offered = controls_of(response, Control("post", control.url, [], data))
                if response.status_code != 202:
                    offered = [each for each in offered if ANSWERS_TO_A_QUESTION & set(each.sends)]
                    if not careful and self.rng.random() < 0.3:
                        return None
            if not (posts := [each for each in offered if each.method == "post"]):
                return None
            control = _onward(control, posts) if careful else self.pick(posts)
        return None

    def pick(self, controls, liking=None):
        """By route first, or forty buttons of one kind would drown the only one of another."""
        routes = sorted({control.route for control in controls})
        for route in routes:
            self.record.scenes_offering[route].append(self.scene)
        weights = [(liking or {}).get(route, 1) * self._novelty(route) for route in routes]
        (route,) = self.rng.choices(routes, weights)
        return self.rng.choice([control for control in controls if control.route == route])

    def _novelty(self, route):
        if self.record.played[route]:
            return 1
        if self.sought:
            return 10_000 if route in self.sought and self.tried[route] < 6 else 1
        return 1 + 100 / (1 + self.tried[route])

    def _post(self, seat, control, data, careful):
        self.taps += 1
        self.record.steps += 1
        data = {"key": f"tap-{self.taps}"} | data
        if control.route in ("write-notes", "write-barbarian-notes"):
            data["text"] = f"{seat.member.name} {WROTE_THIS} at {self.taps}."
        if not careful and self.rng.random() < 0.1:
            data["own_dice"] = "always"
        self.story.append(f"{seat.member.name}: {control.url} {data}")
        page = seat.left_open.setdefault(seat.page, OpenPage())
        headers = {"HX-Current-URL": f"http://testserver{seat.page}"}

        def send():
            response = seat.client.post(control.url, data, headers=headers | page.headers)
            if "Wardrum-Revision" in response and "HX-Push-Url" not in response:
                page.take(response.text)
                self.audit.check_patched(seat, page)
            return response

        response, entry = self.audit.step(seat, control.route, send)
        if not entry:
            self.story.append(f"    {response.status_code} {text(response)[:200]}")
        if entry:
            self.record.played[control.route] += 1
        return response, entry

    def move_house(self):
        """Export the campaign, import it, and play on in the copy."""
        self.story.append("The campaign is exported and imported.")
        original = carrying.exported(self.gm)
        self.gm = carrying.imported(self.gm, original)
        carrying.assert_same(original, carrying.exported(self.gm))
        seats = Member.objects.filter(campaign=self.campaign, role="player").order_by("pk")
        self.players = [Seat(member) for member in seats]
        self.record.imports += 1
