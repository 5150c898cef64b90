"""What the everyday requests may ask of the database, and that a bigger game asks no more."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import runner
from campaigns.snapshot import shared
from tests.factories import EffectFactory, ItemFactory, character, put
from tests.fights import Tracker

# In play, and then in a worker that has yet to see the campaign. Every page needs four: the
# session, the user, the seat with its campaign, and the news in the log.
MOST = {
    "sheet": (4, 21),
    "fight": (4, 24),
    "tracker": (4, 24),
    "table": (5, 24),
    "hp": (13, 31),
    "damage": (13, 34),
    "next": (14, 47),
}
# Under those house rules, a blow may be taken on a shield, and someone may be at the Gates.
MORE_WITH_SHIELDS = 3


def counts(gm, player, hero, fight, *, at_first):
    def count(request, *args, **data):
        if at_first:
            shared.forget()
        with CaptureQueriesContext(connection) as seen:
            assert request(*args, **data).status_code == 200
        # Only PostgreSQL notifies, and only tests have savepoints.
        return sum("pg_notify" not in q["sql"] and "SAVEPOINT" not in q["sql"] for q in seen)

    def pages():
        return {
            "sheet": count(player.get, "sheet", hero),
            "fight": count(player.get, "fight"),
            "tracker": count(gm.get, "tracker", fight.pk),
            "table": count(gm.get, "table"),
        }

    player.page = player.url("sheet", hero)
    pages()
    taps = {
        "hp": count(player.tap, "hit-points", who=hero.pk, amount=1),
        "damage": count(gm.tap, "hit-points", who=hero.pk, amount=1),
        "next": count(gm.tap, "next", fight.pk, seen=fight.roster.token),
    }
    return taps | pages()


def shield_bearer(player, name):
    bearer = character(player.member, name=name)
    ItemFactory(owner=bearer, name="Shield", kind="shield", worn=True)
    EffectFactory(creature=bearer)
    return bearer


@pytest.mark.parametrize("at_first", [False, True])
@pytest.mark.parametrize("shields", ["off", "sunder"])
def test_more_combatants_and_a_longer_log_take_no_more_queries(gm, player, shields, at_first):
    put(gm.campaign, shields=shields, at_zero="bleeds" if shields == "sunder" else "dies")
    hero = shield_bearer(player, "Ysolde")
    fight = Tracker(gm, "3 goblins").start()
    few = counts(gm, player, hero, fight, at_first=at_first)
    spare = MORE_WITH_SHIELDS if shields == "sunder" else 0
    assert {name: n for name, n in few.items() if n > MOST[name][at_first] + spare} == {}

    for n in range(5):
        gm.tap("bring-in", fight.pk, shield_bearer(player, f"Friend {n}"))
    for foes in ("30 orcs", "4 bandits", "ogre"):
        fight.add(foes, side="new")
    for _ in range(250):
        runner.run(gm.member, lambda act: act.say("Time passes."))
    fight.go_to("Morale")
    assert counts(gm, player, hero, fight, at_first=at_first) == few
