import pytest

from campaigns.log.lines import plain, spans
from rules.attacks import Blow, Strike
from rules.dice import ScriptedDice, parse
from sheets.actions.rolls import damage_roll
from sheets.stats import load_one
from tests.factories import CreatureFactory, character, fresh, put


def test_dice_are_shown_only_when_there_is_a_sum_to_follow(player, hero):
    player.roll([2], "hit-points", who=hero.pk, amount="d6")
    assert player.said == "Ysolde takes 2 damage (6 of 8)."
    player.roll([2], "hit-points", who=hero.pk, amount="d6+1")
    assert player.said == "Ysolde takes [2]+1 = 3 damage (3 of 8)."
    player.roll([4, 3], "hit-points", who=hero.pk, amount="2d6", heal="yes")
    assert player.said == "Ysolde heals [4][3] = 7 HP, 2 to spare (8 of 8)."


def test_a_hit_die_is_shown_only_when_con_changes_it(player):
    fenn = character(player.member, name="Fenn", character_class="")
    player.roll([3], "choose-class", fenn, character_class="thief")
    assert player.said == "Fenn takes the Thief's path, with 3 HP."
    put(fenn.adventurer, constitution=13)
    player.roll([2], "level-up", fenn, level=1)
    assert player.said == "Fenn reaches level 2, and gains [2]+1 = 3 HP."


def test_a_condition_on_several_is_one_line_with_no_trace_of_the_hidden(gm, player, hero):
    orcs = [
        CreatureFactory(campaign=gm.campaign, kind="monster", name="Orc", number=n, hidden=n == 1)
        for n in (1, 2, 3)
    ]
    gm.tap("add-condition", who=[c.pk for c in (*orcs, hero)], name="Held", count=1, unit="hour")
    assert gm.said == "Orc 2, 3, Ysolde, Orc 1: Held for 1 hour."
    assert player.said == "Orc 2, 3, Ysolde: Held for 1 hour."
    gm.tap("add-condition", who=orcs[0].pk, name="Asleep")
    assert player.last.player_lines is None


def test_a_condition_ends_on_several_in_one_line(gm, player, hero):
    fenn = character(player.member, name="Fenn")
    gm.tap("add-condition", who=[hero.pk, fenn.pk], name="Blessed", count=1, unit="turn")
    gm.tap("pass-time", unit="turn")
    assert list(map(plain, gm.last.lines)) == ["A turn passes.", "Blessed ends on Ysolde, Fenn."]


def test_c9_c10_a_player_is_told_of_dropped_damage_and_of_the_roll_to_come(gm, player, hero):
    put(gm.campaign, at_zero="bleeds")
    gm.tap("hit-points", who=hero.pk, amount=10)
    assert player.said.endswith("Down and bleeding. The 2 damage past 0 HP is dropped.")
    gm.tap("hit-points", who=hero.pk, amount=5)
    assert "Then you roll the Last Breath" in player.read("sheet", hero)


def test_the_cursed_page_shows_ac_as_the_table_does_and_says_what_the_chance_is_of(gm, hero):
    gm.tap("infect", hero, beast="werewolf")
    page = gm.read("curses")
    assert "Wererat 3 HD · AC 7 [12]" in page
    assert "Force it Forced, the chance of keeping control is 0%." in page


def test_retiring_is_offered_by_name_and_above_the_log(player, hero):
    page = player.read("sheet", hero)
    assert page.index("New character or hireling") < page.index("What happened")
    assert "Retire" in player.read("playing", hero).split()
    player.tap("retire", hero)
    assert (player.said, fresh(hero).archived) == ("Ysolde retires from the campaign.", True)


def test_x2_hit_points_that_are_raised_to_the_minimum_say_so(player):
    fenn = character(player.member, name="Fenn", character_class="", constitution=4)
    player.roll([2], "choose-class", fenn, character_class="thief")
    assert player.said.endswith("path, with [2]-2, raised to the minimum of 1 HP.")
    player.roll([1], "level-up", fenn, level=1)
    assert player.said == "Fenn reaches level 2, and gains [1]-2, raised to the minimum of 1 HP."
    player.roll([3], "level-up", fenn, level=2)
    assert player.said == "Fenn reaches level 3, and gains [3]-2 = 1 HP."


@pytest.mark.parametrize(
    ("figures", "face", "doubled", "said"),
    [
        ({"damage_bonus": -2}, 2, False, "[2]-2, raised to the minimum of 1 damage"),
        ({"damage_bonus": -2}, 3, False, "[3]-2 = 1 damage"),
        ({"damage_bonus": -2, "multiplier": 2}, 1, False, "[1]-2, raised to 1, ×2 = 2 damage"),
        ({"damage": "1d6-3"}, 2, False, "[2]-3, raised to the minimum of 1 damage"),
        ({"damage": "1d6+1"}, 2, True, "([2]+1)×2 = 6 damage"),
    ],
)
def test_a_blows_working_comes_to_its_damage(hero, figures, face, doubled, said):
    strike = Strike("Club", 0, **{"damage": "1d6"} | figures)
    rolled = parse(strike.damage).roll(ScriptedDice(face), "Damage")
    damage = strike.damage_for(rolled.total, doubled=doubled)
    blow = Blow(strike, 15, hit=True, doubled=doubled, rolled=rolled, damage=damage)
    shown = spans(damage_roll(load_one(hero, hero.campaign), blow, damage))
    assert "".join(f"[{s.text}]" if s.style == "die" else s.text for s in shown) == said


def test_an_amount_that_comes_to_less_than_nothing_says_so(player, hero):
    player.roll([1], "hit-points", who=hero.pk, amount="1d4-3")
    assert "[1]-3, raised to the minimum of 0" in player.said
