"""The checks that are made round every step of a game."""

from collections import Counter, defaultdict
from contextlib import contextmanager

from django.db import transaction

from campaigns.models import Entry
from encounters.models import Fight
from tests import snapshots
from tests.seat import text
from tests.whole_games import invariants

ANSWERS = (200, 202, 204, 302, 403, 404, 409, 422)
ONLY_MOVE_THINGS = ("hand-over", "loot")
PLAYERS_PAGES = ("table", "fight", "screen")
LOGS = ("log", "export-log")
UNDONE_FROM_THE_LAST = 4
# After so many plays of a route, a quick game tries undoing only some more of them.
FAMILIAR = 3


class Audit:
    def __init__(self, game):
        self.game = game
        # What each entry did to the count of things. An import keeps its place, but not its id.
        self.gains_by_place = defaultdict(dict)

    @property
    def campaign(self):
        return self.game.campaign

    @property
    def log(self):
        return Entry.objects.filter(campaign=self.campaign).order_by("pk")

    def step(self, seat, route, send):
        """Send a tap. Returns its answer, and the entry that it made, if any."""
        before = invariants.play_state(self.campaign)
        response, entry = self._keep_the_books(seat, route, send)
        if entry is None:
            assert invariants.play_state(self.campaign) == before, "It changed what it didn't log."
            return response, None
        self.game.story.append(f"    {entry}")
        assert response.status_code < 400, text(response)
        if self.game.rng.random() < 0.1:
            send()
            assert self.log.last() == entry, "Sent again, it was taken again."
        invariants.check_coins_are_in_the_purse(self.game.gm, entry)
        # Rows are only ever archived, so one that can't be exported is still there next time.
        if self._is_due(12):
            self.check_it_exports()
        player = self.game.rng.choice(self.game.players)
        self._check_for_secrets(player)
        self._check_pages(player)
        self._try_undoing(route, entry, before)
        return response, entry

    def _is_due(self, every):
        """For the dearest checks, which only a thorough game makes after each step."""
        return self.game.thoroughness == 1 or self.game.taps % every == 0

    def _in_turn(self, choices):
        """One of them for each step, or all in a thorough game."""
        if self.game.thoroughness == 1:
            return choices
        return [choices[self.game.taps % len(choices)]]

    def check_it_exports(self):
        assert self.game.gm.get("export-campaign").status_code == 200

    def check_patched(self, seat, page):
        if self._is_due(2):
            self.check_answer(seat, snapshots.check_is_current(page, seat, seat.page))

    def check_answer(self, seat, response):
        assert response.status_code in ANSWERS, text(response)
        if seat.member.role != "gm":
            invariants.check_no_secret(response, invariants.secret_names(self.campaign))

    def _check_for_secrets(self, player):
        names = invariants.secret_names(self.campaign)
        # The log only grows, so a secret in it is still there next time.
        for route in (*self._in_turn(PLAYERS_PAGES), *(LOGS if self._is_due(8) else ())):
            response = player.get(route)
            assert response.status_code == 200, route
            invariants.check_no_secret(response, names)

    def _check_pages(self, player):
        fighting = Fight.objects.filter(campaign=self.campaign, state="running").exists()
        for seat in self._in_turn([self.game.gm, player]):
            snapshots.check_page(seat, "fight" if fighting else "table")

    def _keep_the_books(self, seat, route, send):
        had, notes = invariants.belongings(self.campaign), invariants.notes(self.campaign)
        earlier = list(self.log.values_list("pk", flat=True))
        response = send()
        self.check_answer(seat, response)
        made = list(self.log.filter(pk__gt=max(earlier, default=0)))
        if not made:
            return response, None
        (entry,) = made
        # A row that the snapshot has wrong stays so until it is next changed.
        if self._is_due(7 if entry.targets else 2):
            snapshots.check_snapshot(self.campaign)
        # A trial mostly puts back values that have been checked.
        if not entry.targets or self._is_due(3):
            invariants.check_rows_are_valid(entry)
        gained = invariants.difference(invariants.belongings(self.campaign), had)
        self.gains_by_place[len(earlier)] = gained
        if route in ONLY_MOVE_THINGS:
            assert not gained, f"Moving things made or lost {gained}."
        if entry.targets:
            owed = Counter()
            for target in entry.targets:
                owed.update(self.gains_by_place[earlier.index(target)])
            sign = 1 if entry.kind == "redo" else -1
            owed = {thing: sign * count for thing, count in owed.items() if count}
            assert gained == owed, f"“{entry}” made or lost things: {gained}, for {owed}."
            invariants.check_writing_stands(self.campaign, seat, entry, notes)
        return response, entry

    def _try_undoing(self, route, entry, state_before):
        """Undo and redo this action, then one of the few before it, and forget having tried."""
        recent = list(self.log.filter(kind__in=("action", "roll")).reverse()[:UNDONE_FROM_THE_LAST])
        is_due = self.game.record.played[route] < FAMILIAR or self._is_due(3)
        if entry in recent and is_due:
            with self._forgotten():
                undoing = self._as_gm("undo", entry)
                assert undoing, f"“{entry}” can't be undone straight away."
                if undoing.targets == [entry.pk]:
                    assert invariants.play_state(self.campaign) == state_before
                self._redo(undoing)
        recent = [each for each in recent if each != entry]
        if recent and self.game.rng.random() < self.game.thoroughness:
            with self._forgotten():
                target = self.game.rng.choice(recent)
                undoing = self._as_gm("undo", target)
                if undoing := undoing or self._as_gm("undo", target, and_later="yes"):
                    self._redo(undoing)

    def _redo(self, undoing):
        assert self._as_gm("redo", undoing), f"“{undoing}” can't be redone."
        self.game.record.undos += 1

    def _as_gm(self, route, entry, **data):
        gm = self.game.gm
        self.game.story.append(f"    (trying {route} {data} of “{entry}”)")
        url = gm.url(route, entry)
        _, made = self._keep_the_books(gm, route, lambda: gm.client.post(url, data))
        return made

    @contextmanager
    def _forgotten(self):
        told = len(self.game.story)
        with transaction.atomic(), snapshots.put_back_afterwards():
            yield
            transaction.set_rollback(True)
        del self.game.story[told:]
