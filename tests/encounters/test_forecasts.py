import json
import pickle
import re
import time

import pytest
from django.db import connection

from campaigns.models import Entry
from encounters import forecasts
from rules.dice import RandomDice
from rules.forecast.playout import play
from rules.forecast.tally import tallies
from spellbooks.ways.magic_dice import MagicDice
from tests.factories import character, put
from tests.fights import Tracker
from tests.seat import text
from tests.spellbooks.casting import aimed, run
from tests.word_spells import word

# A thread reports on a forecast, and on PostgreSQL it sees only what has been committed.
seen_by_threads = pytest.mark.django_db(transaction=connection.vendor == "postgresql")


@pytest.fixture
def fight(gm, hero):
    yield Tracker(gm, "2 goblins")
    forecasts.cancel(gm.member.user_id)


def token(response):
    return re.search(r"forecast/(\w+)/\"\s+hx-trigger", response.text)[1]


@seen_by_threads
def test_it_runs_in_another_process_to_the_end_and_writes_nothing(fight, gm):
    entries = Entry.objects.count()
    started = token(gm.tap("start-forecast", fight.pk, **{f"group_{fight.group('Goblins').pk}": 0}))
    for _ in range(600):
        page = gm.read("forecast-progress", fight.pk, started)
        if "Cancel" not in page:
            break
        time.sleep(0.1)
    assert "1000 fights played" in page
    assert re.search(r"The party wins ?100%", page)
    assert Entry.objects.count() == entries


@seen_by_threads
def test_a_user_has_one_at_a_time_and_can_cancel_it(fight, gm):
    first, second = (token(gm.tap("start-forecast", fight.pk)) for _ in range(2))
    assert "stopped" in gm.read("forecast-progress", fight.pk, first)
    assert "stopped" not in gm.read("forecast-progress", fight.pk, second)
    gm.tap("start-forecast", fight.pk, cancel="yes")
    assert "stopped" in gm.read("forecast-progress", fight.pk, second)


def test_the_server_runs_only_so_many(fight, gm, monkeypatch):
    monkeypatch.setattr(forecasts, "MOST_AT_ONCE", 0)
    assert "Try again" in gm.refused("start-forecast", fight.pk)


def test_a_fight_with_no_foes_says_so(gm, hero):
    assert "someone against it" in text(gm.post("start-forecast", Tracker(gm).pk))


def test_a_player_sees_a_chance_to_hit_only_if_the_gm_allows_it(fight, gm, player, hero):
    fight.start()
    assert "hit 40%" in gm.read("declare", fight.pk, who=hero.pk)
    assert "hit 40%" not in player.read("declare", fight.pk, who=hero.pk)
    gm.edit("edit-house-rules", open_odds="on")
    assert "hit 40%" in player.read("declare", fight.pk, who=hero.pk)


def test_the_result_names_spells_that_were_cast_and_left_out(gm, hero, monkeypatch):
    fight = Tracker(gm, "2 Witches: AC 8, HD 3, ML 12. Spells: sleep x3, knock, hex")
    *_, tally = tallies(forecasts.scene_of(fight.roster), seed=1, runs=5)
    monkeypatch.setattr(forecasts, "progress", lambda *_: json.loads(json.dumps(vars(tally))))
    page = gm.read("forecast-progress", fight.pk, "abc")
    assert "Witches: Sleep 100%" in page
    assert "You have yet to rule on what it does. Witches: Hex." in page
    assert "figures. Witches: Knock." in page


@pytest.mark.parametrize("phase", ["Declarations", "Melee"])
def test_a_declared_spell_is_played_once_and_needs_nothing_but_the_rules(gm, hero, phase):
    put(hero, hp=99, max_hp=99)
    fight = Tracker(gm, "Witch: AC -5, HD 3, ML 12. Spells: magic missile").start()
    fight.go_to(phase)
    witch = fight.creature("Witch")
    gm.tap("cast", witch, **aimed(gm, witch, "Magic Missile") | {"at": hero.pk})
    scene = forecasts.scene_of(fight.roster)
    assert not re.search(rb"django|spellbooks|sheets|encounters", pickle.dumps(scene))
    assert len([*scene.battle.spells, *scene.magic.waiting]) == 1
    (declared,), (ready,) = scene.magic.declared.values(), scene.magic.ready[witch.pk]
    assert declared.draws_on == ready.draws_on
    assert play(scene, RandomDice(1)).cast == {(witch.pk, "Magic Missile")}


def test_m4_a_wizards_dice_and_a_mages_unruled_words_reach_the_forecast(gm, player):
    mage = character(player.member, name="Ysolde", character_class="magic-user", level=3)
    word(mage, "Hush", None)
    fight = Tracker(gm, "2 goblins")
    tally = next(tallies(forecasts.scene_of(fight.roster), seed=1))
    assert tally.left_out == {"You have yet to rule on what it does": {"Ysolde": ["Hush"]}}
    put(gm.campaign, arcane_casting="dice")
    run(gm, mage, lambda act, caster: MagicDice(caster).start_by_chance(act))
    spells = forecasts.scene_of(fight.roster).magic.ready[mage.pk]
    assert {(s.takes_dice, s.castings, len(s.mishaps)) for s in spells} == {(True, 3, 6)}
