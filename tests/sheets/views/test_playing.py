import pytest

from sheets.models import Effect, Wound
from tests.factories import CreatureFactory, ItemFactory, fresh, put


def test_a_tap_with_no_amount_is_one_point(player, hero):
    player.tap("hit-points", who=hero.pk)
    assert (fresh(hero).hp, Wound.objects.get().amount) == (7, 1)


@pytest.mark.parametrize("amount", ["abc", "-3", "0", "99999", "2d"])
def test_a_bad_amount_changes_nothing(player, hero, amount):
    response = player.post("hit-points", who=hero.pk, amount=amount)
    assert 'data-refusal="amount"' in response.text
    assert fresh(hero).hp == 8


def test_healing_stops_at_the_maximum(player, hero):
    put(hero, hp=6)
    player.tap("hit-points", who=hero.pk, amount=5, heal="yes")
    assert player.said == "Ysolde heals 2 HP (8 of 8)."


def test_h6_only_the_gm_raises_the_dead(gm, player, hero):
    player.tap("hit-points", who=hero.pk, amount=8)
    assert "is dead" in player.refused("hit-points", who=hero.pk, heal="yes")
    gm.tap("hit-points", who=hero.pk, heal="yes")
    assert not fresh(hero).dead


def test_h6_under_bcprpg_a_character_falls_where_a_hireling_dies(gm, hero):
    put(gm.campaign, at_zero="bleeds")
    dob = CreatureFactory(campaign=gm.campaign, kind="hireling")
    gm.tap("hit-points", who=[hero.pk, dob.pk], amount=20)
    assert [(fresh(c).hp, fresh(c).dead) for c in (hero, dob)] == [(0, False), (0, True)]


def test_x1_wisdom_helps_a_save_against_spells_but_not_breath(player, hero):
    put(hero.adventurer, wisdom=13)
    player.roll([15], "save", who=hero.pk, against="spells")
    assert player.said == "Ysolde against Spells: [15]+1, needing 16. Saved."
    player.roll([14], "save", who=hero.pk, against="breath")
    assert player.said.endswith("[14], needing 15. Failed.")


def test_x1_an_ability_check_is_at_or_under_the_score(player, hero):
    player.roll([10], "check", hero, ability="strength")
    assert player.said.endswith("Passed.")


def test_an_attack_from_the_sheet_says_what_it_would_hit(player, hero):
    put(hero.adventurer, strength=13)
    sword = ItemFactory(owner=hero, name="Sword", kind="melee", damage="1d8")
    player.roll([13, 5], "attack", hero, weapon=f"item:{sword.pk}")
    assert (
        player.said == "Ysolde attacks with Sword: [13]+1 would hit AC 5 [14] for [5]+1 = 6 damage."
    )


def test_t2_a_condition_begun_outside_a_fight_ends_as_the_gm_steps_rounds(gm, player, hero):
    player.tap("add-condition", who=hero.pk, name="Blessed", count=2, unit="round")
    gm.tap("pass-time", unit="round")
    assert "Blessed, 1 round" in player.read("sheet", hero)
    gm.tap("pass-time", unit="round")
    assert not Effect.objects.exists()
    gm.undo()
    assert Effect.objects.exists()


def test_a_condition_with_no_timer_lasts_until_it_is_ended(gm, player, hero):
    player.tap("add-condition", who=hero.pk, name="Cursed")
    gm.tap("pass-time", unit="day")
    player.tap("end-condition", effect=Effect.objects.get().pk)
    assert player.said == "Cursed ends on Ysolde."
