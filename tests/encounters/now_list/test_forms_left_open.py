"""What a declaration, or a prompt for real dice, says once the fight has moved on without it."""

import pytest

from tests.factories import put
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def fight(gm, hero):
    orcs = "2 Orcs (AC 9 [10]; HD 2; hp 9; Att axe (1d6); ML 8)"
    return Tracker(gm, orcs).start(6, 1)


def test_a_declaration_says_that_its_fight_is_over(gm, player, hero, fight):
    forms = {seat: fields(seat.get("declare", fight.pk, who=hero.pk)) for seat in (gm, player)}
    gm.tap("end-fight", fight.pk)
    for seat, form in forms.items():
        again = seat.get("declare", fight.pk, **form)
        assert (again.status_code, text(again)) == (409, "The fight is over.")
        assert seat.refused("declare", fight.pk, **form, status=409) == "The fight is over."
    assert gm.get("declare", fight.pk, who=hero.pk).status_code == 200


def test_a_player_hears_of_a_fight_left_for_later_but_not_of_a_prepared_one(
    gm, player, hero, fight
):
    gm.tap("pause-fight", fight.pk)
    assert player.read("declare", fight.pk, who=hero.pk) == "The fight is left for later."
    assert player.get("declare", Tracker(gm, "ogre").pk, who=hero.pk).status_code == 404


def damage_for_a_fallen_foe(player, fight):
    """The answer to a 2 that was typed for Orc 1."""
    fight.declare("Ysolde", "melee", "Orc 1")
    fight.go_to("Melee")
    line = next(line for line in fight.lines if list(line.who) == fight.ids("Ysolde"))
    sent = {"line": line.key, "in_place": "yes", "result-0": "15"}
    prompt = fields(player.post("do", fight.pk, **sent))
    (box,) = (name for name in prompt if name.startswith("face:"))
    fight.hurt("Orc 1", 20)
    answer = player.post("do", fight.pk, **prompt | {box: "2"})
    assert answer.status_code == 202
    assert "Orc 1: damage” is no longer needed, so your 2 wasn't used" in text(answer)
    return answer


def test_damage_for_a_fallen_foe_is_offered_for_the_next(player, fight):
    answer = damage_for_a_fallen_foe(player, fight)
    assert fight.hp("Orc 2") == [9]
    player.tap("do", fight.pk, **fields(answer))
    assert fight.hp("Orc 2") == [7]


def test_damage_is_not_dropped_in_silence_if_the_next_foe_is_missed(player, fight):
    put(fight.creature("Orc 2"), ac=22)
    answer = damage_for_a_fallen_foe(player, fight)
    assert "nothing more to roll" in text(answer)
    player.tap("do", fight.pk, **fields(answer))
    assert player.said.startswith("Ysolde misses Orc 2")
