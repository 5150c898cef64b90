"""Real dice, typed on a line of the Now list."""

import pytest

from encounters.actions.spells import ConcentrateHandler
from spellbooks.models import Word
from tests.encounters.actions.test_every_way import fight_with, teach
from tests.factories import character, put
from tests.fights import Tracker
from tests.seat import fields, text
from tests.word_spells import word

pytestmark = pytest.mark.same_on_any_database

OWN_DICE = {"Wardrum-Own-Dice": "yes"}


def typed(fight, *boxes, line=0, **data):
    results = {f"result-{n}": box for n, box in enumerate(boxes)}
    return {"line": fight.lines[line].key, "in_place": "yes"} | results | data


def give(seat, fight, *boxes, **data):
    return seat.tap("do", fight.pk, **typed(fight, *boxes, **data))


def refused(seat, fight, *boxes, **data):
    return seat.refused("do", fight.pk, **typed(fight, *boxes, **data))


def asked(seat, fight, *boxes, **data):
    """The form that asks for more, in place."""
    response = seat.post("do", fight.pk, **typed(fight, *boxes, **data))
    assert response.status_code == 202
    assert "Roll your dice" not in response.text
    return response


def answer(seat, fight, prompt, *boxes, route="do"):
    sent = fields(prompt)
    empty = [name for name, values in sent.items() if name.startswith("face:") and not values[0]]
    return seat.post(route, fight.pk, **sent | dict(zip(empty, boxes, strict=True)))


def page(seat):
    return seat.client.get(seat.url("fight"), headers=OWN_DICE, follow=True)


@pytest.fixture
def party(gm, player, hero):
    put(hero, hp=50, max_hp=50)
    character(player.member, name="Bram", hp=50, max_hp=50)


def melee(gm, foes, who, *targets):
    fight = Tracker(gm, foes).start(1, 6)
    fight.declare(who, "melee", *targets, single="on")
    fight.go_to("Melee")
    for line in fight.lines:
        if line.idle:
            gm.tap("skip", fight.pk, line=line.key)
    return fight


@pytest.fixture
def ogre(gm, party):
    """It needs 7 to hit Ysolde."""
    block = "Ogre (AC 5 [14]; HD 4; hp 40; Att club (1d8+1); THAC0 16; ML 8)"
    return melee(gm, block, "Ogre", "Ysolde")


class TestAnAttack:
    def test_only_those_with_their_own_dice_get_a_box(self, gm, ogre):
        assert "needs 7" in gm.read("fight")
        assert "result-0" not in fields(gm.get("fight"))
        assert "result-0" in fields(page(gm))
        assert "d8+1" in text(page(gm))

    def test_a_number_is_a_hits_damage_with_its_bonus(self, gm, player, ogre):
        give(gm, ogre, "9")
        assert gm.said == "Ogre hits Ysolde, as stated. d8+1 = 9 damage (41 of 50)."
        assert player.said == "Ogre hits Ysolde, as stated. 9 damage (41 of 50)."
        gm.undo()
        assert (ogre.hp("Ysolde"), ogre.order) == ([50], ["Ogre"])

    def test_it_happens_once_however_often_it_is_sent(self, gm, ogre):
        tap = typed(ogre, "5", key="once")
        gm.tap("do", ogre.pk, **tap)
        gm.tap("do", ogre.pk, **tap)
        assert ogre.hp("Ysolde") == [45]

    @pytest.mark.parametrize(("box", "data"), [("", {"outcome": "failure"}), ("0", {}), ("M", {})])
    def test_a_miss(self, gm, ogre, box, data):
        give(gm, ogre, box, **data)
        assert gm.said.strip() == "Ogre misses Ysolde, as stated."

    def test_an_empty_box_is_rolled_by_the_app(self, gm, ogre):
        give(gm, ogre, " ")
        assert gm.last.dice[0]["sides"] == 20
        assert not any(throw["typed"] for throw in gm.last.dice)

    @pytest.mark.parametrize(("box", "data"), [("*6", {}), ("=9", {}), ("6", {"reading": "face"})])
    def test_a_d20_or_a_total_that_falls_short(self, gm, ogre, box, data):
        give(gm, ogre, box, **data)
        assert gm.said.startswith("Ogre misses Ysolde: [6]+3")

    @pytest.mark.parametrize("box", ["*7", "=10", "+"])
    def test_a_hit_then_asks_for_its_damage_with_the_bonus(self, gm, ogre, box):
        prompt = asked(gm, ogre, box)
        assert "d8+1 comes to 2 to 9, not 1." in text(answer(gm, ogre, prompt, "1"))
        answer(gm, ogre, prompt, "9")
        assert gm.last.dice[-1]["faces"] == [8]
        assert ogre.hp("Ysolde") == [41]

    def test_c3_a_natural_20_doubles_and_a_1_brings_a_mishap(self, gm, ogre):
        put(gm.campaign, naturals="dramatic")
        prompt = asked(gm, ogre, "*20")
        assert "before doubling" in text(prompt)
        answer(gm, ogre, prompt, "5")
        assert ogre.hp("Ysolde") == [40]
        gm.undo()
        answer(gm, ogre, asked(gm, ogre, "*1"), "1")
        assert "drops the weapon" in gm.said

    @pytest.mark.parametrize(
        ("box", "cause"),
        [
            ("15", "d8+1 does 2 to 9 damage, not 15. For the d20, type *15."),
            ("1", "d8+1 does 2 to 9 damage, not 1."),
            ("*21", "A d20 shows 1 to 20, not 21."),
            ("=3", "d20+3 comes to 4 to 23, not 3."),
            ("*15 4", "That is 2 results for 1 attack."),
            ("four", "“four” isn't a result."),
            ("*", "“*” isn't a result."),
            ("-3", "“-3” isn't a result."),
            ("²", "“²” isn't a result."),
            ("9" * 5000, "isn't a result."),
            ("999999", "No blow does more than"),
        ],
    )
    def test_what_is_impossible_is_refused_with_its_cause(self, gm, ogre, box, cause):
        assert cause in refused(gm, ogre, box)

    def test_the_gm_may_overrule(self, gm, ogre):
        assert "Do it anyway" in refused(gm, ogre, "15")
        give(gm, ogre, "15", answer="anyway")
        assert ogre.hp("Ysolde") == [35]


class TestAGroup:
    @pytest.fixture
    def orcs(self, gm, party):
        return melee(gm, "6 orcs hd1", "Orcs", "Ysolde", "Bram")

    @pytest.mark.parametrize(
        ("boxes", "left"),
        [
            (("4 2 6", ""), [38, 50]),
            (("4", "2,6"), [46, 42]),
            (("", "5"), [50, 45]),
            (("4 0 0 2 6", ""), [46, 42]),
        ],
    )
    def test_each_target_has_a_box_and_the_rest_miss(self, gm, orcs, boxes, left):
        give(gm, orcs, *boxes)
        assert orcs.hp("Ysolde", "Bram") == left

    def test_the_log_counts_the_hits_and_shows_no_face_for_a_stated_miss(self, gm, orcs):
        give(gm, orcs, "4 *2", "")
        assert gm.said.startswith("Orcs: 1 of 6 attacks hit.")
        assert gm.said.endswith("The rest miss, as stated: [2]")

    def test_a_row_cannot_run_on_into_a_box_that_is_filled(self, gm, orcs):
        assert "4 results for 3 attacks" in refused(gm, orcs, "1 2 3 4", "5")

    def test_boxes_for_attacks_that_are_gone_are_refused(self, gm, orcs):
        assert "have changed" in refused(gm, orcs, "1", "2", "3", status=409)

    def test_each_attack_of_a_routine_has_its_box_and_its_dice(self, gm, party):
        put(gm.campaign, routines="all")
        block = "Beast (AC 5; HD 3; Att 2 × claw (1d3), 1 × bite (1d8 + poison))"
        fight = melee(gm, block, "Beast", "Ysolde")
        assert "claw at Ysolde ×2 d3" in text(page(gm))
        assert "d3 does 1 to 3 damage, not 7." in refused(gm, fight, "7", "")
        give(gm, fight, "2", "7")
        assert gm.said.count("Poison") == 1
        assert fight.hp("Ysolde") == [41]


class TestAPlayer:
    @pytest.fixture
    def fight(self, gm, party):
        return melee(gm, "Ogre (AC 5 [14]; HD 4; hp 40)", "Ysolde", "Ogre")

    def test_is_not_told_the_number_and_gives_the_d20(self, player, fight):
        assert "needs" not in text(page(player)).replace("needs JavaScript", "")
        prompt = asked(player, fight, "17")
        assert "needs" not in text(prompt)
        answer(player, fight, prompt, "2")
        assert fight.hp("Ogre") == [38]

    def test_cannot_state_a_hit_on_a_secret_number(self, player, fight):
        assert "Only the GM" in refused(player, fight, "+")
        label = "face:Ysolde, Unarmed at Ogre"
        assert "needs a number" in refused(player, fight, **{label: "+"})
        give(player, fight, "2", reading="damage")
        assert player.said.startswith("Ysolde misses Ogre: [2]")

    def test_may_own_to_a_miss(self, player, fight):
        give(player, fight, "", outcome="failure")
        assert player.said.strip() == "Ysolde misses Ogre, as stated."

    def test_with_open_odds_states_the_damage_but_cannot_overrule(self, gm, player, fight):
        put(gm.campaign, open_odds=True)
        assert "needs 14" in text(page(player))
        assert "Do it anyway" not in refused(player, fight, "9", answer="anyway")
        give(player, fight, "2")
        assert fight.hp("Ogre") == [38]


class TestAShotIntoMelee:
    @pytest.fixture
    def fight(self, gm, player, hero, party):
        gm.tap("gain", hero, things="short bow, 20 arrows")
        fight = Tracker(gm, "Ogre (AC 5 [14]; HD 4; hp 40)").start(6, 1)
        fight.declare("Ysolde", "shoot", "Ogre", friend=fight.creature("Bram").pk)
        fight.go_to("Missiles")
        return fight

    def test_p7_the_line_says_which_faces_hit_the_friend(self, gm, fight):
        assert "a d20 of 10–13 hits Bram" in text(page(gm))
        answer(gm, fight, asked(gm, fight, "*12 3"), "4")
        assert fight.hp("Bram", "Ogre") == [46, 37]

    def test_p7_a_player_who_cannot_know_must_give_every_d20(self, player, fight):
        assert "All miss" not in text(page(player))
        for boxes in (("", ""), ("5", ""), ("5", "0")):
            assert "needs its d20" in refused(player, fight, *boxes, outcome="failure")


class TestOtherLines:
    @pytest.fixture
    def shaken(self, gm, party):
        fight = Tracker(gm, "4 orcs hd1 ml7").start(6, 1)
        fight.hurt("Orc 1", 99)
        fight.go_to("Morale")
        return fight

    @pytest.mark.parametrize(
        ("box", "data", "said"),
        [
            ("7", {}, "Orcs: [7] against 7. Holds."),
            ("4 4", {}, "Orcs: [4][4] against 7. Breaks!"),
            ("", {"outcome": "success"}, "Orcs, as stated: Holds."),
            ("-", {}, "Orcs, as stated: Breaks!"),
        ],
    )
    def test_x7_morale(self, gm, shaken, box, data, said):
        assert "needs 7 or less" in gm.read("fight")
        give(gm, shaken, box, **data)
        assert said in gm.said

    def test_x7_an_impossible_total(self, gm, shaken):
        assert "2d6 comes to 2 to 12, not 13." in refused(gm, shaken, "13")

    @pytest.fixture
    def hurt_caster(self, gm, player):
        mage = character(player.member, name="Mage", character_class="magic-user", hp=9, max_hp=9)
        fight = Tracker(gm, "ogre").start(6, 1)
        gm.tap("learn-words", mage, words="Fire")
        for route in ("memorise", "cast"):
            gm.tap(route, mage, word=Word.objects.get().pk)
        fight.go_to("Melee")
        fight.hurt("Mage", 1)
        fight.next()
        return fight

    @pytest.mark.parametrize(
        ("box", "data", "said"),
        [
            ("15", {}, "Mage against Spells: [15], needing 15. Saved."),
            ("", {"outcome": "success"}, "Mage against Spells, as stated. Saved."),
            ("", {"outcome": "failure"}, "as stated. Failed. Mage is interrupted"),
        ],
    )
    def test_p12_a_players_save(self, player, hurt_caster, box, data, said):
        assert "needs 15" in text(page(player))
        give(player, hurt_caster, box, **data)
        assert said in player.said

    def test_a_kind_of_line_can_leave_its_further_dice_to_the_app(
        self, gm, hurt_caster, monkeypatch
    ):
        def perform(self, act, roster, line, *, sure):
            act.dice.roll("Save", 20)
            act.say(str(act.dice.roll("Duration", 4)))

        monkeypatch.setattr(ConcentrateHandler, "perform", perform)
        asked(gm, hurt_caster, "3")
        monkeypatch.setattr(ConcentrateHandler, "asks_for_more_dice", False)
        give(gm, hurt_caster, "3")
        assert [throw["typed"] for throw in gm.last.dice] == [True, False]

    def test_s1_initiative_and_its_tie_break_are_asked_for_in_place(self, gm, party):
        gm.post("use-preset", preset="B/X")
        fight = Tracker(gm, "ogre").start()
        prompt = gm.post("next", fight.pk, seen=fight.roster.token, in_place="yes")
        tie = answer(gm, fight, prompt, "3", "3", route="next")
        answer(gm, fight, tie, "1", "2", route="next")
        assert fight.acting == "Foes"

    @pytest.mark.parametrize("way", ["words", "slots", "dice"])
    def test_m3_a_spells_damage_is_its_total(self, gm, player, way):
        mage, fight = fight_with(gm, player)
        spell = teach(gm, mage, way)
        fight.start(6, 1)
        player.tap("cast", mage, **spell, at=fight.ids("Shaman")[0])
        fight.go_to("Magic")
        if way == "dice":
            answer(gm, fight, asked(gm, fight, "2"), "7")
        else:
            give(gm, fight, "7")
        assert fight.hp("Shaman") == [13]

    def test_m3_a_spells_saves_are_faces_or_outcomes(self, gm, player):
        mage, fight = fight_with(gm, player)
        fight.add("2 bandits")
        gm.edit("edit-book", mage, given="on", way="words")
        spell = word(mage, "Shock", {"amount": "2d6", "save": "spells", "on_a_save": "half"})
        fight.start(6, 1)
        gm.tap("cast", mage, word=spell, at=",".join(map(str, fight.ids("Shaman", "Bandit 1"))))
        fight.go_to("Magic")
        answer(gm, fight, asked(gm, fight, "9"), "+", "1")
        assert "Shaman against Spells, as stated. Saved." in gm.said
        assert fight.hp("Shaman", "Bandit 1") == [16, 0]

    def test_x13_turning_takes_totals(self, gm, player):
        character(player.member, name="Ula", character_class="cleric", level=1)
        fight = Tracker(gm, "6 skeletons").start(6, 1)
        fight.declare("Ula", "turn", "Skeleton 1")
        fight.go_to("Magic")
        assert "needs 7" in gm.read("fight")
        assert "needs a number" in refused(gm, fight, "+")
        answer(gm, fight, asked(gm, fight, "7"), "4")
        assert ["Turned" in fight.conditions(name) for name in fight.names].count(True) == 4

    def test_p11_a_player_gives_only_their_own_side_of_a_grapple(self, gm, player, party):
        fight = Tracker(gm, "ogre").start(6, 1)
        fight.declare("Ysolde", "grapple", "Ogre")
        fight.go_to("Melee")
        line = [each.kind for each in fight.lines].index("grapple")
        assert "result-1" in fields(page(gm))
        assert "result-1" not in fields(page(player))
        give(player, fight, "3", line=line)
        assert [throw["typed"] for throw in gm.last.dice] == [True, False]
