"""Spells that go off as they are cast."""

import pytest

from sheets import stats
from sheets.models import Effect
from spellbooks.models import Casting, Ruling, Word
from tests.factories import CreatureFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields
from tests.word_spells import SLEEP, word

CURE = {"does": "heals", "amount": "1d6+1", "most": "1"}
LIGHT = {"aimed_at": "caster", "condition": "Glow", "lasts": "2 turns", "light": True}


@pytest.fixture
def mage(player):
    return character(player.member, character_class="magic-user", level=3)


@pytest.fixture
def fenn(other_player):
    return character(other_player.member, name="Fenn", hp=2)


def figures(creature):
    return stats.load_one(fresh(creature), fresh(creature.campaign))


def test_m3_a_cure_offers_the_worst_hurt_first_and_shows_its_working(player, mage, fenn):
    mend = word(mage, "Mend", CURE)
    assert "Cast it on Fenn 2 of 8 HP Ysolde 8 of 8 HP" in player.read(
        "draft-spell", mage, word=mend
    )
    player.roll([4], "cast", mage, word=mend, at=fenn.pk)
    assert player.said == "Ysolde casts Mend. Fenn heals [4]+1 = 5 HP (7 of 8)."


def test_a_cure_that_is_refused_costs_nothing(gm, player, mage, fenn):
    mend = {"word": word(mage, "Mend", CURE)}
    orc = CreatureFactory(campaign=gm.campaign, kind="monster", hp=1, hidden=True)
    assert "isn't an amount" in player.refused("cast", mage, **mend, at=fenn.pk, amount="lots")
    assert "Ysolde isn't hurt" in player.refused("cast", mage, **mend, at=mage.pk)
    assert "Choose whom" in player.refused("cast", mage, **mend)
    assert "aren't here" in player.refused("cast", mage, **mend, at=orc.pk, status=409)
    assert not Word.objects.get().crossed_off


def test_a_spell_with_no_ruling_heals_by_what_the_player_says(player, mage, fenn):
    player.tap("cast", mage, word=word(mage, "Mend"), targets=fenn.pk, amount=3)
    assert player.said == "Ysolde casts Mend. Fenn heals 3 HP (5 of 8)."
    assert not Ruling.objects.exists()


def test_only_the_gm_harms_a_friend_or_raises_one(gm, player, mage, fenn):
    burn = {"word": word(mage, "Burn", {"amount": "d6"}), "at": fenn.pk}
    player.refused("cast", mage, **burn, status=403)
    gm.roll([2], "cast", mage, **burn)
    assert fresh(fenn).dead
    rise = {"word": word(mage, "Rise", {"does": "revives"}), "at": fenn.pk}
    assert "ask the GM" in player.refused("cast", mage, **rise)
    gm.tap("cast", mage, **rise)
    assert fresh(fenn).health.standing


def test_m3_with_nobody_on_the_list_the_figures_are_rolled_for_the_gm(player, mage):
    player.roll([3, 4, 1, 1, 2, 2], "cast", mage, word=word(mage, "Sleep", SLEEP))
    assert "It touches up to [3][4] = 7 HD. Asleep for [1][1][2][2] = 6 turns" in player.said
    assert not Effect.objects.exists()


def test_m3_a_light_clears_no_light_until_it_ends_and_that_stops_the_clock(gm, player, mage):
    put(gm.campaign, place="dungeon", watches={"dungeon": [2, 0]})
    assert "No light" in gm.read("table")
    player.tap("cast", mage, word=word(mage, "Glow", LIGHT))
    began = fresh(gm.campaign).clock
    assert "No light" not in gm.read("table")
    assert "Ysolde's Glow 2 turns left" in player.read("table")
    gm.tap("pass-time", unit="hour")
    assert fresh(gm.campaign).clock == began + 120
    assert "No light" in gm.read("table")


def test_m3_extra_hit_points_are_lost_first_and_come_back_with_undo(gm, player, mage):
    bark = {"aimed_at": "caster", "condition": "Bark", "extra_hp": "[level]+2"}
    player.tap("cast", mage, word=word(mage, "Bark", bark))
    gm.tap("hit-points", who=mage.pk, amount=3)
    assert "Bark, 2 HP" in player.read("sheet", mage)
    gm.tap("hit-points", who=mage.pk, amount=3)
    assert gm.said == "Ysolde takes 3 damage, 2 of it off extra HP (7 of 8)."
    gm.undo()
    assert (fresh(mage).hp, Effect.objects.get().extra_hp) == (8, 2)


def test_m3_a_condition_changes_figures_and_a_dispelling_ends_only_magic(gm, player, mage):
    ward = {"aimed_at": "caster", "condition": "Ward", "least_ac": 15, "least_missile_ac": 17}
    ward |= {"attack": "1", "saves": "2", "morale": "1", "extra_damage": "1d6"}
    player.tap("cast", mage, word=word(mage, "Ward", ward))
    gm.tap("add-condition", who=mage.pk, name="Muddy", ac=-1)
    who = figures(mage)
    assert (who.ac, who.missile_ac, who.attack_bonus, who.save_bonus("death")) == (14, 16, 1, 2)
    assert (who.morale_now, who.weapons[0].swings[0].damage) == (8, "1d2+1d6")
    gm.tap("cast", mage, word=word(mage, "Undo", {"dispels": True}), at=mage.pk)
    assert figures(mage).conditions == ["Muddy"]


def test_m6_the_gm_rules_in_the_grimoire_and_it_falls_on_those_who_were_ticked(
    gm, player, mage, fenn
):
    player.tap("cast", mage, word=word(mage, "Mend"), targets=fenn.pk)
    casting = Casting.objects.get()
    assert fields(gm.get("rule-on-spell", casting))["amount"] == ["2d6"]
    gm.edit("rule-on-spell", casting, does="heals", amount="4")
    assert fresh(fenn).hp == 6
    assert "Heals 4; up to 3 creatures." in player.read("grimoire")
    gm.edit("rule-on-spell", casting, ruling="It itches.")
    assert fresh(fenn).hp == 6


def test_m6_a_ruling_in_words_alone_stays_one_and_emptied_boxes_withdraw_it(gm, player, mage):
    player.tap("cast", mage, word=word(mage, "Burn", {"amount": "d6"}))
    gm.edit("rule-on-spell", Casting.objects.get(), amount="", ruling="Ask me.")
    assert Ruling.objects.get().effects is None
    gm.edit("rule-on-spell", Casting.objects.get(), ruling="Ask me nicely.")
    assert (Ruling.objects.get().effects, Ruling.objects.get().text) == (None, "Ask me nicely.")


def test_m3_m6_the_gm_changes_a_spell_and_casts_it_at_once(gm, mage, fenn):
    form = fields(gm.get("cast-as-ruled", mage, word=word(mage, "Spark"), targets=fenn.pk))
    assert "isn't an amount" in gm.refused("cast-as-ruled", mage, **form | {"amount": "zap"})
    gm.tap("cast-as-ruled", mage, **form | {"amount": "1"})
    assert (fresh(fenn).hp, Ruling.objects.get().effects["amount"]) == (1, "1")


def test_in_a_fight_a_spell_is_declared_and_its_player_goes_back_to_it(gm, player, mage, fenn):
    mend = {"word": word(mage, "Mend", CURE), "at": fenn.pk}
    Tracker(gm, "orc").start()
    player.page = gm.page = player.url("magic", mage)
    assert player.tap("cast", mage, **mend)["HX-Push-Url"] == player.url("fight")
    assert "HX-Push-Url" not in gm.tap("cast", mage, **mend)


def test_a_form_from_before_the_fight_is_refused_and_a_fresh_one_declares(gm, player, mage):
    spark = {"word": word(mage, "Spark")}
    before = fields(player.get("draft-spell", mage, **spark))
    Tracker(gm, "orc").start()
    assert "A fight has begun" in player.refused("cast", mage, **spark | before, status=409)
    assert not Casting.objects.exists()
    player.tap("cast", mage, **spark | fields(player.get("draft-spell", mage, **spark)))
    assert Casting.objects.get().state == Casting.State.DECLARED


def test_a_form_from_a_fight_that_has_ended_spends_nothing(gm, player, mage):
    spark = {"word": word(mage, "Spark")}
    fight = Tracker(gm, "orc").start()
    during = fields(player.get("draft-spell", mage, **spark))
    gm.tap("end-fight", fight.pk)
    assert "The fight has ended" in player.refused("cast", mage, **spark | during, status=409)
    assert not Casting.objects.exists()
    player.tap("cast", mage, **spark | fields(player.get("draft-spell", mage, **spark)))
    assert Casting.objects.get().state == Casting.State.CAST


def test_x11_a_new_cleric_is_told_when_spells_come(player):
    novice = character(player.member, character_class="cleric")
    assert "first spell comes at level 2" in player.read("magic", novice)
