from sheets.models import Effect, Knack
from tests.factories import fresh, put
from tests.fights import Tracker


def test_an_effect_changes_abilities_ac_and_attacks_until_it_ends(gm, player, hero):
    changes = {"ability": "strength", "ability_change": 8, "ac": 2, "attack": 1, "damage": 1}
    player.tap("add-condition", who=hero.pk, name="Might", count=1, unit="hour", **changes)
    page = player.read("sheet", hero)
    assert all(part in page for part in ("18 STR+3", "AC 7 [12]", "Fists +4 to hit, 1d2+4"))
    gm.tap("pass-time", unit="hour")
    assert "Fists +0 to hit" in player.read("sheet", hero)


def test_a_drained_level_takes_what_it_gave_and_gives_it_back(player, hero):
    sheet = hero.adventurer
    put(sheet, level=3, xp=8100, constitution=13)
    player.roll([6], "level-up", hero, level=3)
    player.tap("drain", hero, level=4)
    assert (fresh(hero).max_hp, fresh(sheet).xp) == (8, 4000)
    assert "12 Death" in player.read("sheet", hero)
    player.roll([], "drain", hero, level=3, restore="yes")
    assert (fresh(hero).max_hp, fresh(sheet).level, fresh(sheet).xp) == (15, 4, 8100)


def test_a_sheet_typed_in_loses_and_regains_an_even_share(player, hero):
    put(hero.adventurer, level=4)
    player.tap("drain", hero, level=4)
    assert fresh(hero).max_hp == 6
    player.tap("drain", hero, level=3, restore="yes")
    assert fresh(hero).max_hp == 8


def test_a_counter_counts_within_its_limits_and_refills_on_a_rest(gm, player, hero):
    player.edit("add-skill", hero, name="Magic dice", most=1, refills="on")
    skill = Knack.objects.get()
    player.tap("count-skill", skill, by="-1")
    assert "none left" in player.refused("count-skill", skill, by="-1")
    gm.tap("pass-time", unit="night")
    assert fresh(skill).count == 1


def test_x14_a_thief_rolls_a_skill_and_a_named_roll_can_replace_it(player, hero):
    put(hero.adventurer, character_class="thief")
    player.roll([11], "roll-skill", hero, name="Hide")
    assert player.said == "Ysolde, Hide (10%): [11] Failure."
    player.edit("add-skill", hero, name="Hide", roll="2-in-6")
    player.roll([2], "roll-skill", hero, name="Hide")
    assert player.said.endswith("Success.")


def test_x13_a_cleric_turns_from_the_sheet(player, hero):
    put(hero.adventurer, character_class="cleric")
    player.roll([4, 5, 3, 4], "turn-undead", hero, hit_dice="2")
    assert (
        player.said == "Ysolde turns undead: [4][5] Turned! [3][4] = 7 Hit Dice: up to 3 of 2 HD."
    )


def test_x13_from_the_tracker_the_picked_are_turned_or_destroyed(gm, hero):
    put(hero.adventurer, character_class="cleric", level=4)
    fight = Tracker(gm, "skeleton", "2 zombies").start()
    gm.roll([1, 2], "turn-picked", hero, who=fight.ids("Zombie 1", "Zombie 2", "Skeleton"))
    assert fight.creature("Skeleton").dead
    assert [str(effect) for effect in Effect.objects.all()] == ["Turned on Zombie 1"]
